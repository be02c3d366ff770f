import { expect, test } from "./setpoint.js";

/** The visible texts that are set smaller than this. */
function textSmallerThan(page, pixels) {
  return page.evaluate((least) => {
    const hasText = (element) => element.matches("select") || [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const size = (element) => parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    const shown = [...document.body.querySelectorAll("*")].filter((element) => hasText(element) && element.checkVisibility());
    return shown.filter((element) => size(element) < least).map((element) => `${size(element)}px: ${element.textContent}`);
  }, pixels);
}

test("Present folds the editor and terminal away, and all text has 24 px or more", async ({ app, page }) => {
  await app.open();
  await app.press("Present");
  await expect(app.editor).toBeHidden();
  await expect(app.terminal).toBeHidden();
  await app.deletePod();
  await app.press("Step", "Step", "Step");
  expect(await textSmallerThan(page, 24)).toEqual([]);
  await app.expectAllInView();
  await page.keyboard.press("Escape");
  await expect(app.manifest).toContainText("kind: ReplicationController");
});

test("a clicker's PageDown and PageUp are Step and Back", async ({ app, page }) => {
  await app.open("#present");
  await app.deletePod();
  for (const [key, phase] of [["PageDown", "Observe"], ["PageDown", "Diff"], ["PageDown", "Act"], ["PageUp", "Diff"], ["PageUp", "Observe"]]) {
    await page.keyboard.press(key);
    await expect(app.phase.getByRole("heading")).toHaveText(phase);
  }
});

test("? lists the keys, unless it is being typed", async ({ app, page }) => {
  await app.open();
  await page.keyboard.press("?");
  await expect(app.role("dialog", "Keys")).toContainText(/PageDown.*Step.*PageUp.*Back/);
  await page.keyboard.press("Escape");
  await expect(app.dialog).toBeHidden();
  await app.terminal.pressSequentially("p ?");
  await expect(app.terminal).toHaveValue("p ?");
  await expect(app.dialog).toBeHidden();
});

test("the page is light until the dark theme is chosen, which survives a reload", async ({ app, page }) => {
  const brightness = () => page.evaluate(() => Math.max(...getComputedStyle(document.body).backgroundColor.match(/\d+/g).map(Number)));
  await app.open();
  expect(await brightness()).toBeGreaterThan(200);
  await app.press("Menu", "Dark theme");
  await expect.poll(brightness).toBeLessThan(60);
  await app.reload();
  expect(await brightness()).toBeLessThan(60);
  await app.press("Menu", "Light theme");
  await expect.poll(brightness).toBeGreaterThan(200);
});

test("nothing is animated when reduced motion is asked for", async ({ app, page }) => {
  const countMoving = () =>
    page.evaluate(() => {
      const styles = [...document.querySelectorAll("*")].flatMap((element) => [null, "::before", "::after"].map((part) => getComputedStyle(element, part)));
      return styles.filter((style) => style.animationName !== "none" || parseFloat(style.transitionDuration) > 0).length;
    });
  await app.open();
  await app.deletePod();
  await app.press("Step");
  expect(await countMoving()).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await countMoving()).toBe(0);
});
