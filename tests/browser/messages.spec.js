import { HOME } from "./environment.js";
import { Setpoint, expect, test } from "./setpoint.js";

const EXAMPLE = "embedding/example.html";
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("the example page drives its frame, and hears of steps, goals and the end", async ({ page }) => {
  await page.goto(EXAMPLE);
  const [frame, heard] = [new Setpoint(page, page.frameLocator("iframe")), page.getByRole("list", { name: "Messages from the frame" })];
  await press(page, "Ask for five pods");
  await frame.expectWanted(5);
  await expect(heard).toContainText('"output":"replicationcontroller/web scaled\\n"');
  await press(page, "Take a step");
  await expect(heard).toContainText('"phase":"observe"');
  await press(page, "Let it finish");
  await expect(heard).toContainText(/"finished".*"met".*"goal"/);
  await press(page, "Start again");
  await frame.expectWanted(3);
});

for (const [fragment, answers] of [["embed", false], ["embed&messages=https://example.org", false], [`embed&messages=${new URL(HOME).origin}`, true]]) {
  test(`a frame at #${fragment.split("//")[0]} ${answers ? "obeys" : "ignores"} the page around it`, async ({ page }) => {
    await page.goto(EXAMPLE);
    await page.locator("iframe").evaluate((old, source) => {
      old.replaceWith(Object.assign(document.createElement("iframe"), { src: source }));
      window.heard = [];
      window.addEventListener("message", ({ data }) => window.heard.push(data.setpoint));
    }, `../#${fragment}`);
    const frame = new Setpoint(page, page.frameLocator("iframe"));
    await frame.started();
    await page.locator("iframe").evaluate((it) => it.contentWindow.postMessage({ setpoint: "run", commands: "kubectl scale rc web --replicas=5" }, "*"));
    // The press comes after the message, so its result shows that the message has had its turn.
    await frame.drawn();
    await frame.press("Turn up");
    await frame.expectWanted(answers ? 6 : 4);
    expect((await page.evaluate(() => window.heard)).includes("done")).toBe(answers);
  });
}
