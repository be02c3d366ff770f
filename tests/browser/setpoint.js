// The page as its user knows it, and the fixtures that every spec shares.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { HOME, ROOT } from "./environment.js";
import { layoutFaults } from "./layout.js";

export { expect };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const MAX_STEPS = 120;

export const asset = (path) => readFileSync(join(ROOT, "assets", path), "utf8");

/** A language's messages by id. */
export function catalogue(language) {
  return Object.fromEntries(Array.from(asset(`i18n/${language}.txt`).matchAll(/^([\w.-]+) = (.*)$/gm), ([, id, text]) => [id, text]));
}

export class Setpoint {
  /** `root` is the page itself, or a frame in it. */
  constructor(page, root = page) {
    this.page = page;
    this.root = root;
    this.cluster = this.role("region", "Cluster");
    this.controller = this.role("region", "Controller");
    this.editor = this.role("region", "Editor");
    this.lesson = this.role("region", "Lesson");
    this.manifest = this.role("textbox", "Manifest");
    this.terminal = this.role("textbox", "Terminal");
    this.output = this.role("log", "Terminal output");
    this.dial = this.role("slider", "Setpoint");
    this.dialog = root.getByRole("dialog");
    this.notice = root.getByRole("alert");
    this.caption = root.getByRole("main").getByRole("status");
    this.phase = root.locator('[aria-current="step"]');
    this.pods = this.cluster.locator("[data-pod]");
    this.face = this.controller.locator(".face");
    this.readyPods = this.pods.and(root.locator(".is-ready"));
  }

  role(role, name) {
    return this.root.getByRole(role, { name, exact: true });
  }

  /** Step's name goes on to say what comes next. */
  button(name) {
    return this.role("button", name === "Step" ? /^Step/ : name);
  }

  /** Presses these buttons, one after another. A step may take several frames, and is seen to its end. */
  async press(...names) {
    for (const name of names) {
      await this.button(name).click();
      if (name === "Step") await this.drawn();
    }
  }

  /** Loads the page afresh, even if only the fragment differs. */
  async open(address = "") {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(address || "./");
    await this.started();
    await this.drawn();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  started() {
    return expect(this.root.getByRole("timer")).toBeVisible();
  }

  /** Types commands, and does not wait for them. */
  async enter(commands) {
    await this.terminal.fill(commands);
    await this.terminal.press("Enter");
  }

  async run(commands) {
    await this.enter(commands);
    await expect(this.terminal).toHaveValue("");
    await expect(this.button("Stop command")).toBeHidden();
  }

  /** The first screen has only a listing, until the focus comes to it. */
  async reachForEditor() {
    await this.page.locator("#code").getByRole("textbox").focus();
    await expect(this.page.locator("#code").getByRole("textbox")).toBeEditable();
  }

  /** Replaces the text in the editor, as a paste would. */
  async write(text) {
    await this.reachForEditor();
    await this.manifest.press("ControlOrMeta+a");
    await this.manifest.evaluate((editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Presses Step until something is on show. */
  async stepUntil(locator, step = () => this.press("Step")) {
    for (let steps = 0; steps < MAX_STEPS && !(await locator.first().isVisible()); steps++) {
      await step();
      await this.drawn();
    }
    await expect(locator.first()).toBeVisible();
  }

  /** Waits until the page shows what the last press has led to. A long step, a link's commands and a lesson's set-up take several frames. */
  async drawn() {
    await this.root.locator("html").evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    await expect(this.root.locator("main[aria-busy]")).toHaveCount(0);
  }

  saying(text) {
    return this.caption.filter({ hasText: text });
  }

  /** The button of an object other than a pod: a row's name, a Service's bar, or something on the shelf. */
  card(text) {
    return this.cluster.getByRole("button").filter({ hasText: text });
  }

  pod(name) {
    return this.cluster.locator(`[data-pod="${name}"]`);
  }

  /** Those that are not being deleted. */
  async podNames() {
    await expect(this.pods.first()).toBeVisible();
    await this.drawn();
    const names = await this.cluster.locator("[data-pod]:not(.is-deleting)").evaluateAll((pods) => pods.map((pod) => pod.dataset.pod));
    return names.sort();
  }

  /** The names of the pod's row and column, as a screen reader finds them. */
  async placeOf(name) {
    await this.drawn();
    return this.pod(name).evaluate((pod) => {
      const cell = document.querySelector(`[role=cell][aria-owns~="${pod.id}"]`);
      const row = cell.parentElement;
      const column = document.querySelectorAll("[role=columnheader]")[[...row.children].indexOf(cell)];
      return [row.querySelector("b").textContent, column.querySelector(".name").textContent];
    });
  }

  /** Waits until nothing moves. */
  stillness() {
    return this.root.locator("html").evaluate(() => Promise.allSettled(document.getAnimations().map((animation) => animation.finished)));
  }

  /** Deletes a pod with its button, and returns its name. */
  async deletePod() {
    const [name] = await this.podNames();
    await this.press(`Delete pod ${name}`);
    return name;
  }

  /** Opens a pod's details, and returns them. */
  async inspect(name) {
    await this.pod(name).getByRole("button").first().click({ position: { x: 8, y: 8 } });
    return this.role("group", `pod/${name}`);
  }

  /** Every pod, the loop and Step can be seen whole, and nothing overlaps or is cut off. */
  async expectAllInView(context = "") {
    const faults = () => this.stillness().then(() => this.root.locator("html").evaluate(layoutFaults));
    await expect.configure({ soft: true }).poll(faults, { message: context, timeout: 3000 }).toEqual([]);
  }

  /** Colours are judged once nothing fades any more. */
  async expectAccessible() {
    await this.drawn();
    await this.stillness();
    expect((await new AxeBuilder({ page: this.page }).setLegacyMode().analyze()).violations).toEqual([]);
  }

  expectWanted(replicas) {
    return expect(this.dial).toHaveAttribute("aria-valuenow", String(replicas));
  }

  async shareLink() {
    await this.press("Share");
    const link = await this.role("textbox", "Link").inputValue();
    await this.dialog.getByRole("button", { name: "Close" }).click();
    return link;
  }

  /** Presses buttons, the last of which downloads a file. */
  async download(...buttons) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(...buttons)]);
    if (await this.dialog.isVisible()) await this.page.keyboard.press("Escape");
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  async openFile(name, contents, buttons = ["Menu", "Open a file, save or lesson"]) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(...buttons)]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  }
}

/** Collects what no test may cause: an uncaught error, or a request that leaves the site. */
function watch(context, faults) {
  context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
  context.on("request", (request) => {
    if (/^(http|ws)/.test(request.url()) && !request.url().startsWith(HOME)) faults.push(`request: ${request.url()}`);
  });
}

export const test = base.extend({
  faults: [
    async ({ context }, use) => {
      const faults = [];
      watch(context, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  /** Not opened yet. */
  app: ({ page }, use) => use(new Setpoint(page)),

  /** Someone else, whose browser profile is new. */
  visitor: async ({ browser, faults }, use) => {
    const context = await browser.newContext();
    watch(context, faults);
    await use(new Setpoint(await context.newPage()));
    await context.close();
  },
});
