import AxeBuilder from "@axe-core/playwright";
import { PHONE, asset, catalogue, expect, test } from "./setpoint.js";

const BUSY = [
  "kubectl apply -f deployment.yaml; kubectl expose rc web --port=80; kubectl run stray --image=nginx:missing",
  "kubectl apply -f tracker-crd.yaml; kubectl apply -f tracker.yaml; sim operator load tracker.rhai --for=Tracker",
  "sim run 10s; sim node kill node-2; kubectl get nothing; kubectl scale rc web --replicas=4",
].join("; ");

// Colours are judged at rest, not halfway through a transition.
test.use({ contextOptions: { reducedMotion: "reduce" } });

async function audit(page, view, within = "html") {
  const { violations } = await new AxeBuilder({ page }).include(within).options({ resultTypes: ["violations"], rules: { "label-content-name-mismatch": { enabled: true } } }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect.soft(found, view).toEqual([]);
}

for (const language of asset("i18n/languages.txt").match(/^\w+/gm)) {
  for (const theme of ["light", "dark"]) {
    test(`axe finds no violation in the views and dialogs in ${language}, ${theme}`, async ({ app, page }) => {
      test.slow();
      const words = catalogue(language);
      const press = (...ids) => app.press(...ids.map((id) => (id === "transport.step" ? new RegExp(`^${words[id]}`) : words[id])));
      await app.open(`#lang=${language}&theme=${theme}`);
      await expect(app.role("textbox", words["editor.manifest"])).toBeVisible();
      await audit(page, "the first screen");

      for (const path of [["page.share"], ["page.lessons"], ["page.menu"], ["page.menu", "menu.keys"]]) {
        await press(...path);
        await expect(app.dialog.getByText("…", { exact: true })).toHaveCount(0);
        await audit(page, path.at(-1), "dialog");
        await page.keyboard.press("Escape");
      }

      await page.goto(`#run=${BUSY}`);
      await expect(page.getByRole("log")).toContainText("replicationcontroller/web scaled");
      await app.reachForEditor();
      await app.role("textbox", words["editor.manifest"]).fill("kind: Pod\nmetadata:\n\tname: tabbed\n");
      await expect(app.button(words["mend.tabs"])).toBeVisible();
      await press("transport.step");
      await audit(page, "a busy cluster and a refused manifest");
      await page.locator("[data-pod] button").first().press("Enter");
      await audit(page, "a pod's details", "#details");
      await app.role("region", words["controller.region"]).getByRole("button", { name: words["phase.diff"] }).click();
      await audit(page, "a pass", "#details");
      for (const drawer of ["drawer.trace", "drawer.controllers", "drawer.wiring"]) {
        await press(drawer);
        await audit(page, drawer, ".drawer");
      }
      await press("page.menu", "menu.saved");
      await audit(page, "saved work", "dialog");

      await page.goto("#lesson=thermostat");
      await expect(app.button(words["lesson.show-me"])).toBeVisible();
      await app.stepUntil(app.button(words["lesson.next"]), () => press("transport.step"));
      await audit(page, "a lesson");
    });
  }
}

test("axe finds no violation when presenting, embedded, asked to predict or shown a notice", async ({ app, page }) => {
  for (const [address, shown] of [
    ["#present", app.button("Stop presenting")],
    ["#embed=controller,cluster", app.role("link", "Open in a new tab")],
    ["#lesson=labels-decide", app.role("group", "Predict")],
    ["#s=1.cut", app.notice],
  ]) {
    await app.open(address);
    await expect(shown).toBeVisible();
    await audit(page, address);
  }
});

test("a screen reader hears the names of objects and pods in one piece", async ({ app }) => {
  await app.open();
  await expect.soft(app.card(/^rc\/web/)).toHaveAccessibleName(/^rc\/web/);
  const [name] = await app.podNames();
  await expect(app.pod(name).getByRole("button").first()).toHaveAccessibleName(new RegExp(`^${name}`));
});

test("the board reads as a table of owners and nodes", async ({ app }) => {
  await app.open();
  await expect(app.cluster.getByRole("columnheader")).toHaveText([/Owner/, /No node yet/, /node-1/, /node-2/, /node-3/]);
  await expect(app.cluster.getByRole("rowheader")).toHaveText([/rc\/web/, /No owner/]);
  await expect(app.cluster.getByRole("cell", { name: /^web-\w+ Ready app=web/ })).toHaveCount(3);
});

test("the live region, the stage and the focus stay while other parts come and go", async ({ app }) => {
  await app.open();
  const parts = await Promise.all([app.caption, app.face, app.button("Step"), app.terminal].map((part) => part.elementHandle()));
  await app.run("sim node kill node-2; sim run 2s");
  await app.inspect((await app.podNames())[0]);
  await app.press("Close");
  await app.enter("echo 'open");
  await expect(app.terminal).toBeFocused();
  for (const part of parts) expect(await part.evaluate((element) => element.isConnected)).toBe(true);
});

test("a dialog gives the focus back to the button that opened it", async ({ app, page }) => {
  await app.open();
  await app.button("Share").press("Enter");
  await expect(app.dialog).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(app.button("Share")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("axe finds no violation", async ({ app, page }) => {
    await app.open();
    await audit(page, "the first screen");
    await app.press("YAML");
    await expect(app.manifest).toBeVisible();
    await audit(page, "the editor");
    await app.press("Terminal");
    await audit(page, "the terminal");
  });
});
