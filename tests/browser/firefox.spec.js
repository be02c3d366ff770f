// Playwright drives only its own build of Firefox, so this uses WebDriver BiDi on the installed one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { HOME, ROOT, SITE, onPath } from "./environment.js";

const executablePath = onPath("firefox-esr", "firefox");

function inFirefox(title, journey) {
  test(`${title} in Firefox`, async () => {
    test.skip(!executablePath, "Neither firefox-esr nor firefox is on PATH.");
    test.slow();
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000, defaultViewport: { width: 1366, height: 768 } });
    try {
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      const control = (role, name) => page.locator(`::-p-aria([name="${name}"][role="${role}"])`);
      const press = (name) => control("button", name).click();
      const shows = (text) => expect.poll(() => page.evaluate(() => document.body.innerText), { timeout: 30_000 }).toContain(text);
      const run = async (commands) => {
        await control("textbox", "Terminal").click();
        await page.keyboard.type(`${commands}\n`);
      };
      await journey({ page, press, shows, run });
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
    }
  });
}

inFirefox("the main journey works", async ({ page, press, shows, run }) => {
  await page.goto(HOME);
  await shows("Delete one and see what happens.");
  await page.locator('button[aria-label^="Delete pod "]').click();
  await shows("The news is waiting");
  for (const [button, said] of [["Step: observe", "labels match: 2"], ["Step: diff", "1 is missing"], ["Step: act", "1 new pod"]]) {
    await press(button);
    await shows(said);
  }
  await press("Back");
  await page.reload();
  await shows("1 is missing");
  await press("Play");
  await shows("3 = 3. Now change");
  await press("Pause");

  await page.locator(".listing").hover();
  await page.locator(".cm-content .cm-line:nth-child(6)").click();
  await page.keyboard.press("Home");
  await page.keyboard.down("Shift");
  await page.keyboard.press("End");
  await page.keyboard.up("Shift");
  await page.keyboard.type("replicas: 4");
  await press("Apply");
  await shows("The dial now says 4.");

  await press("Kill node-2");
  await shows("API: Ready");
  await run("sim run 7m; kubectl get rc -o jsonpath='ready={.items[0].status.readyReplicas}'");
  await shows("Terminating");
  await shows("ready=4");
});

inFirefox("the single file opens a save, runs its operator and keeps the work", async ({ page, shows, run }) => {
  await page.goto(pathToFileURL(join(SITE, "setpoint.html")).href);
  await shows("Delete one and see what happens.");
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "save.json"));
    document.body.dispatchEvent(Object.defineProperty(new DragEvent("drop", { bubbles: true, cancelable: true }), "dataTransfer", { value: dataTransfer }));
  }, readFileSync(join(ROOT, "tests/formats/save-1.json"), "utf8"));
  await shows("certificate/www");
  await run("sim run 10m; kubectl get cert www -o jsonpath='serial={.status.serial}'");
  await shows("serial=13");
  await page.reload();
  await shows("serial=13");
});
