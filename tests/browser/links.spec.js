import { deflateRawSync } from "node:zlib";
import { HOME } from "./environment.js";
import { Setpoint, expect, test } from "./setpoint.js";

test("a link opens in a new profile at the same phase, and goes on the same way", async ({ app, visitor }) => {
  await app.open();
  await app.deletePod();
  await app.press("Step", "Step");
  await visitor.open(await app.shareLink());
  await expect(visitor.caption).toContainText("It wants 3 and counted 2");
  await expect(visitor.controller).toHaveText(await app.controller.textContent());
  await app.press("Step");
  await visitor.press("Step");
  await expect(visitor.controller).toContainText("Created");
  expect(await visitor.podNames()).toEqual(await app.podNames());
});

test("a link opens although a sentence's punctuation has stuck to it", async ({ app, visitor }) => {
  await app.open();
  await app.press("Turn up");
  await visitor.open(`${await app.shareLink()}).`);
  await visitor.expectWanted(4);
});

test("the first screen's link has at most 2,000 characters", async ({ app }) => {
  await app.open();
  expect((await app.shareLink()).length).toBeLessThanOrEqual(2000);
});

test("Copy link puts the link on the clipboard", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open();
  await app.press("Share", "Copy link");
  await expect(app.dialog).toContainText("Copied.");
  await expect(app.role("textbox", "Link")).toHaveValue(await page.evaluate(() => navigator.clipboard.readText()));
});

test("a #run= link runs its commands", async ({ app }) => {
  await app.open("#run=kubectl scale rc web --replicas=5 && sim settle; sim node kill node-3");
  await expect(app.button("Revive node-3")).toBeVisible();
  await expect(app.pods).toHaveCount(5);
  await expect(app.output).toContainText("replicationcontroller/web scaled");
});

test("opening a link and working on it keeps the visitor's own work", async ({ app, visitor }) => {
  await app.open();
  await app.press("Turn down");
  const link = await app.shareLink();
  await visitor.open();
  await visitor.press("Turn up");
  await visitor.open(link);
  await visitor.expectWanted(2);
  await visitor.open();
  await visitor.expectWanted(4);

  await visitor.page.goto(link);
  await visitor.expectWanted(2);
  await visitor.press("Turn down", "Menu", "Saved work", "Open");
  await visitor.expectWanted(4);
});

test("a cut-off, oversized or newer link is refused, and the visitor's work stays", async ({ app }) => {
  await app.open();
  const link = await app.shareLink();
  await app.press("Turn up");
  for (const [bad, reason] of [
    [link.slice(0, -25), "Was it cut off when it was copied?"],
    [`#s=1.bbbb.${deflateRawSync(Buffer.alloc(32 << 20, " ")).toString("base64url")}`, "more than the limit of 8 MiB"],
    [link.replace(/#s=\d+/, "#s=99"), "from a newer Setpoint"],
  ]) {
    await app.open(bad);
    await expect(app.notice).toContainText("Cannot open the link.");
    await expect(app.notice).toContainText(reason);
    await app.expectWanted(4);
  }
});

/** Shows `html` as another page of the same site, and returns its frames. */
async function embed(page, html) {
  await page.route(`${HOME}blog`, (route) => route.fulfill({ contentType: "text/html", body: `<!doctype html>${html}` }));
  await page.goto("blog");
  return (await page.locator("iframe").all()).map((frame) => new Setpoint(page, frame.contentFrame()));
}

test("embeds made from the snippet are usable at 720x480 and independent", async ({ app, page }) => {
  await page.setViewportSize({ width: 1500, height: 800 });
  await app.open();
  await app.press("Share");
  const snippet = await app.role("textbox", "Embed code").inputValue();
  expect(snippet).toContain('width="720" height="480"');
  const [first, second] = await embed(page, snippet.repeat(2));

  await first.deletePod();
  await first.press("Step", "Step", "Step");
  await expect(first.controller).toContainText("Created");
  await first.expectAllInView();
  await expect(first.editor).toBeHidden();
  await expect(second.caption).toContainText("A thermostat for pods, set to 3.");
  await second.press("Turn up");
  await second.expectWanted(4);
  await first.expectWanted(3);

  await app.open();
  await expect(app.caption).toContainText("A thermostat for pods, set to 3.");
});

test("an embed shows the panels that were chosen", async ({ app, page }) => {
  await app.open();
  await app.press("Share");
  await app.role("checkbox", "Controller").uncheck();
  await app.role("checkbox", "Terminal").check();
  const [frame] = await embed(page, await app.role("textbox", "Embed code").inputValue());
  await frame.run("kubectl scale rc web --replicas=2; sim settle");
  await expect(frame.pods).toHaveCount(2);
  await expect(frame.controller).toBeHidden();
});

test("a lesson can be embedded", async ({ app, page }) => {
  await app.open("#lesson=thermostat");
  await expect(app.lesson).toBeVisible();
  await app.press("Share");
  const [frame] = await embed(page, await app.role("textbox", "Embed code").inputValue());
  await expect(frame.lesson).toContainText("This room is at 29°.");
  await frame.stepUntil(frame.button("Next"));
});

test("a link wins over a rewound tab, and the browser's Back returns to what was there", async ({ app, page }) => {
  await app.open();
  await app.press("Turn up", "Step", "Step", "Back");
  await page.goto("#run=kubectl scale rc web --replicas=7");
  await app.expectWanted(7);
  await page.goBack();
  await app.expectWanted(4);
  await expect(app.phase).toContainText("Observe");
  await app.open("#run=kubectl scale rc web --replicas=8");
  await app.expectWanted(8);
  await expect(app.notice).toBeHidden();
});

test("saving takes the link out of the address, and leaves the settings in", async ({ app, page }) => {
  await app.open("#present&theme=dark&lang=en&run=kubectl scale rc web --replicas=5");
  await app.press("Turn up");
  await expect(page).toHaveURL(`${HOME}#present&theme=dark&lang=en`);
  await app.reload();
  await app.expectWanted(6);
  await app.press("Stop presenting");
  await expect(page).toHaveURL(`${HOME}#theme=dark&lang=en`);
});

test("Share pauses Play, and warns of a long link", async ({ app }) => {
  await app.open();
  await app.press("Play", "Share");
  await expect(app.dialog).not.toContainText("This link is long");
  await app.press("Close");
  await expect(app.button("Play")).toBeVisible();
  await app.run("kubectl scale rc web --replicas=100; sim settle");
  await app.press("Share");
  await expect(app.dialog).toContainText("This link is long");
  expect((await app.download("Export a save file")).text).toContain('"replicas":100');
});

test("a frame opens its own cluster in a new tab, not the visitor's", async ({ app, page, context }) => {
  await app.open();
  await app.press("Turn down");
  const [frame] = await embed(page, `<iframe src="${HOME}#embed" width="720" height="480"></iframe>`);
  await frame.press("Turn up");
  const [tab] = await Promise.all([context.waitForEvent("page"), frame.role("link", "Open in a new tab").click()]);
  await new Setpoint(tab).expectWanted(4);

  // A busy page takes the click before it has drawn again, and a screen reader sends no pointer event first.
  await frame.press("Turn up");
  const clickAtOnce = () => frame.role("link", "Open in a new tab").evaluate((link) => link.click());
  const [nextTab] = await Promise.all([context.waitForEvent("page"), clickAtOnce()]);
  await new Setpoint(nextTab).expectWanted(5);
});
