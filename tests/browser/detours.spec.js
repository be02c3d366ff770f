// A lesson that is not followed to the letter.
import { expect, test } from "./setpoint.js";

const choice = (app, name) => app.role("group", "Predict").getByRole("button", { name, exact: true });

test("a detour gets its own outcome and the commands that led there, and the part can be replayed as meant", async ({ app }) => {
  await app.open("#lesson=be-the-controller&part=2");
  await choice(app, "2").click();
  for (const pod of await app.podNames()) await app.press(`Delete pod ${pod}`);
  await app.press("Run");
  await expect(app.lesson).toContainText(/Your cluster went another way.*You said2Your cluster0As meant2.*differently:kubectl delete pod/);
  await expect(app.lesson).not.toContainText(/You were right|only in your head/);
  await app.reload();
  await app.press("Replay as meant");
  await expect(app.lesson).toContainText(/You were right: 2.*only in your head/);
  await expect(app.pods).toHaveCount(2);
});

test("the instructions stay when the goals are met, and the explanation has the learner's own number", async ({ app }) => {
  await app.open("#lesson=thermostat&part=3");
  await choice(app, "3").click();
  for (const pod of (await app.podNames()).slice(0, 2)) await app.press(`Delete pod ${pod}`);
  await app.stepUntil(app.button("Next"));
  await expect(app.lesson).toContainText(/Delete a pod with its ×.*wanted 3, and made 2\./);
  await app.press("Back");
  await expect(app.lesson).toContainText("You are looking at an earlier one.");
});

test("a broken rule says so, and the part can be tried again", async ({ app }) => {
  await app.open("#lesson=rolling-update-by-hand&part=3");
  await expect(app.role("img", "A rule, kept so far")).toBeVisible();
  await app.press("Share");
  await app.role("checkbox", "Open at part 3").check();
  await expect(app.role("textbox", "Link")).toHaveValue(/#lesson=rolling-update-by-hand&part=3$/);
  await app.page.keyboard.press("Escape");
  await app.deletePod();
  await expect(app.role("img", "A rule, broken")).toBeVisible();
  await expect(app.lesson).toContainText("it came to 2");
  await app.press("Try again");
  await expect(app.role("img", "A rule, kept so far")).toBeVisible();
  await expect(app.readyPods).toHaveCount(3);
});

test("a part that would not work from the learner's cluster starts from the lesson's own", async ({ app }) => {
  await app.open("#lesson=rolling-update-by-hand&part=2");
  await choice(app, "1").click();
  await app.press("Show me");
  await expect(app.button("Next")).toBeVisible();
  await app.press("Back");
  await app.run("kubectl delete rc web-v2");
  await app.press("Next");
  await expect(app.lesson).toContainText("starts from the lesson's own cluster");
  await app.press("Show me");
  await expect(app.lesson).toContainText("Lesson finished");
});
