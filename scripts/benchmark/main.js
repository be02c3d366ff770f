// Measures the built site in Chromium. `docs/performance.md` has the method.
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { onPath } from "../../tests/browser/environment.js";
import { watchSteps } from "./steps.js";

/** @typedef {import("@playwright/test").Page} Page */

const PORT = "4174";
const SITE = `http://127.0.0.1:${PORT}/some/where/`;
const PEER = "@ngrok/webernetes@0.3.5";
/** Gzipped bytes, for all that the first screen loads. */
const BUDGET = 1_200_000;

const server = spawn("node", ["tests/browser/server.js", "dist", PORT]);
await pause(500);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || onPath("chromium", "google-chrome"), args: ["--disable-background-networking"] });

/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];
/** @type {(count: number) => string} */
const addNodes = (count) => `sim node add ${Array.from({ length: count - 3 }, (_, index) => `node-${index + 4}`).join(" ")}; sim settle`;

/** @type {<T>(work: (page: Page) => Promise<T>) => Promise<T>} */
async function inNewPage(work) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(120_000);
  await page.goto(SITE, { waitUntil: "networkidle" });
  return work(page).finally(() => page.close());
}

/** @type {(work: (page: Page) => Promise<number[]>) => Promise<number[]>} */
async function mediansOfThreePages(work) {
  const runs = [await inNewPage(work), await inNewPage(work), await inNewPage(work)];
  return runs[0].map((_, figure) => median(runs.map((run) => run[figure])));
}

/** @type {(page: Page) => Promise<number>} */
const megabytes = (page) => page.evaluate("wasmMemory.buffer.byteLength / 1e6");
/** @type {(page: Page, setup: string, commands: string) => Promise<number>} */
const timeCommands = (page, setup, commands) => page.evaluate(`wasmBindings.timeCommands(${JSON.stringify(setup)}, ${JSON.stringify(commands)})`);

/** @type {(page: Page, commands: string) => Promise<void>} */
async function type(page, commands) {
  await page.getByRole("textbox", { name: "Terminal" }).fill(commands);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Stop command" }).waitFor({ state: "hidden" });
}

/** Counts every request of the first screen, through the replacement of a pod. */
async function size() {
  const page = await browser.newPage();
  /** @type {Map<string, number>} */
  const sizes = new Map();
  page.on("request", (request) => {
    const path = request.url().slice(SITE.length) || "index.html";
    sizes.set(path, gzipSync(readFileSync(join("dist", path)), { level: 9 }).length);
  });
  await page.goto(SITE);
  await page.getByRole("button", { name: /^Delete pod/ }).first().click();
  for (let phase = 0; phase < 3; phase++) await page.getByRole("button", { name: /^Step/ }).click();
  await page.getByText("for 1 new pod").waitFor();
  await page.getByRole("textbox", { name: "Manifest" }).waitFor();
  await page.waitForLoadState("networkidle");
  await page.close();
  const total = [...sizes.values()].reduce((sum, bytes) => sum + bytes);
  /** @type {(bytes: number) => string} */
  const kilobytes = (bytes) => `${(bytes / 1e3).toFixed(0)} kB`;
  const parts = [...sizes].map(([path, bytes]) => `${path} ${kilobytes(bytes)}`);
  console.log(`The first load, gzipped: ${kilobytes(total)} (${parts.join(", ")})`);
  if (total > BUDGET) throw new Error(`over the budget of ${kilobytes(BUDGET)}`);
}

async function peer() {
  const folder = "target/peer";
  mkdirSync(folder, { recursive: true });
  execFileSync("npm", ["install", "--silent", "--no-save", "--prefix", folder, PEER]);
  copyFileSync("scripts/benchmark/peer.js", join(folder, "peer.js"));
  const bundle = execFileSync("esbuild", [join(folder, "peer.js"), "--bundle", "--minify", "--global-name=peer"], { encoding: "utf8", maxBuffer: 1 << 26 });
  /** @type {number[][]} */
  const [cold, warm, theirs] = [[], [], []];
  const commands = "sed 's/replicas: 2/replicas: 300/' rs.yaml | kubectl apply -f -; sim settle; kubectl wait rs/api --for=jsonpath={.status.readyReplicas}=300";
  for (let round = 0; round < 3; round++) {
    await inNewPage(async (page) => {
      for (let run = 0; run < 10; run++) (run === 0 ? cold : warm).push(await timeCommands(page, addNodes(10), commands));
    });
    theirs.push(await inNewPage((page) => page.addScriptTag({ content: bundle }).then(() => page.evaluate("peer.scaleUp(300, 10)"))));
  }
  /** @type {(times: number[]) => string} */
  const against = (times) => `${median(times).toFixed(0)} ms (${(median(theirs) / median(times)).toFixed(0)} times as fast)`;
  console.log(`300 pods on 10 nodes: webernetes ${median(theirs).toFixed(0)} ms; first run ${against(cold)}; later runs ${against(warm)}`);
}

async function scaling() {
  /** @type {(nodes: number) => Record<string, string[]>} */
  const jobs = (nodes) => {
    const up = `kubectl create deployment big --image=big:v1 --replicas=${nodes * 100}; sim run 30s`;
    const ready = `${addNodes(nodes)}; ${up}`;
    const tenth = Array.from({ length: nodes / 10 }, (_, index) => `node-${index + 1}`).join(" ");
    return {
      "scale-up": [addNodes(nodes), up],
      "rolling update": [ready, "kubectl set image deployment/big big=big:v2; sim run 2m; kubectl rollout status deployment/big"],
      "a tenth of the nodes killed": [ready, `sim node kill ${tenth}; sim run 10m`],
      "an idle day": [ready, "sim run 24h"],
    };
  };
  for (const name of Object.keys(jobs(10))) {
    /** @type {(nodes: number, warmUps: number) => Promise<number[]>} */
    const measure = (nodes, warmUps) =>
      mediansOfThreePages(async (page) => {
        for (let run = 0; run < warmUps; run++) await timeCommands(page, jobs(10)[name][0], jobs(10)[name][1]);
        return [await timeCommands(page, jobs(nodes)[name][0], jobs(nodes)[name][1]), await megabytes(page)];
      });
    const [[smallCold, smallMemory], [smallWarm], [large, largeMemory]] = [await measure(10, 0), await measure(10, 1), await measure(100, 0)];
    /** @type {(small: number, large: number) => string} */
    const compare = (small, large) => `${small.toFixed(1)} → ${large.toFixed(1)}${small > 1 ? ` (×${(large / small).toFixed(1)})` : ""}`;
    console.log(`1,000 → 10,000 pods, ${name}: ms ${compare(smallCold, large)}, warmed up ${compare(smallWarm, large)}; MB ${compare(smallMemory, largeMemory)}`);
  }
}

/** Controllers that make a pass for each pod or Job, and read all of them in every pass. */
async function growing() {
  /** @type {Record<string, (tenths: number) => string>} */
  const shapes = {
    "A StatefulSet of 200 → 2,000": (tenths) =>
      `sed 's/replicas: 3/replicas: ${200 * tenths}/' statefulset.yaml | kubectl apply -f -; sim run 3h; kubectl rollout status statefulset/db`,
    "A Job of 200 → 2,000 completions": (tenths) =>
      `sed 's/completions: 3/completions: ${200 * tenths}/' job.yaml | kubectl apply -f -; sim run 6h; kubectl wait job/report --for=condition=Complete`,
    "A CronJob stuck for 4 → 40 hours": (tenths) => `sed 's/task:v1/task:missing/' cronjob.yaml | kubectl apply -f -; sim run ${4 * tenths}h`,
  };
  for (const [name, commands] of Object.entries(shapes)) {
    const [small, large] = await mediansOfThreePages(async (page) => {
      const times = [];
      for (const tenths of [1, 1, 10]) times.push(await timeCommands(page, addNodes(30), commands(tenths)));
      return times.slice(1);
    });
    console.log(`${name}, warmed up: ms ${small.toFixed(0)} → ${large.toFixed(0)} (×${(large / small).toFixed(0)})`);
  }
}

/** @type {(from: number, to: number) => string} */
const rescale = (from, to) => `kubectl scale rc web --replicas=${from}; sim settle; kubectl scale rc web --replicas=${to}`;

/** @type {(title: string, commands: string, pages: number, rest?: number) => Promise<void>} */
async function reportSteps(title, commands, pages, rest) {
  /** @type {import("./steps.js").Step[][]} */
  const runs = [];
  for (let run = 0; run < pages; run++) runs.push(await inNewPage((page) => type(page, commands).then(() => watchSteps(page, rest))));
  console.log(`${title}, in ${pages} pages:`);
  /** @type {(name: string, figure: "first" | "whole") => void} */
  const report = (name, figure) => {
    const medians = runs[0].map((_, step) => median(runs.map((steps) => steps[step][figure])).toFixed(0));
    const all = runs.flat().map((step) => step[figure]);
    const slow = all.filter((time) => time > 50).length;
    console.log(`  ${name}: medians of ${medians.join(", ")} ms, ${Math.max(...all).toFixed(0)} ms at worst, ${slow} of ${all.length} over 50 ms`);
  };
  report("First frame on the screen", "first");
  report("Whole result painted", "whole");
  const frames = runs.flat().flatMap((step) => step.frames);
  const rate = (1000 * frames.length) / frames.reduce((sum, time) => sum + time);
  console.log(`  Motion: ${rate.toFixed(1)} frames a second, ${frames.filter((time) => time > 25).length} of ${frames.length} late`);
}

async function motion() {
  await reportSteps("One pod is replaced", "kubectl delete $(kubectl get pods -o name | head -1) --wait=false", 15);
  await reportSteps("50 pods are made", rescale(0, 50), 15);
  await reportSteps("The same, with each press in the middle of the last one's motion", rescale(0, 50), 5, 150);
  await reportSteps("50 pods are removed", rescale(50, 0), 5);
  await reportSteps("300 pods are made", rescale(0, 300), 5);
  await reportSteps("The same, with each press in the middle of the last one's motion", rescale(0, 300), 5, 150);
  await reportSteps("9,000 pods become 10,000", `${addNodes(100)}; ${rescale(9000, 10_000)}`, 3);

  await inNewPage(async (page) => {
    await type(page, rescale(0, 50));
    await watchSteps(page);
    await page.getByRole("button", { name: /^Step/ }).focus();
    await pause(2000);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    /** @type {() => Promise<Record<string, number>>} */
    const metrics = async () => Object.fromEntries((await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
    const before = await metrics();
    const after = await pause(5000).then(metrics);
    /** @type {(name: string) => number} */
    const spent = (name) => after[name] - before[name];
    console.log(`Five seconds at rest: ${(spent("ScriptDuration") * 1000).toFixed(0)} ms of script, ${spent("RecalcStyleCount")} restyles, ${spent("LayoutCount")} layouts`);
  });
}

async function page() {
  await inNewPage(async (page) => {
    await type(page, `${addNodes(100)}; kubectl scale rc web --replicas=10000`);
    await page.getByRole("combobox", { name: "Speed" }).selectOption("30×");
    await page.evaluate(`{ window.gaps = []; let last = performance.now(); setInterval(() => { gaps.push(performance.now() - last); last = performance.now(); }, 0); }`);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.getByText("Ready 10000").waitFor();
    const gaps = /** @type {number[]} */ (await page.evaluate("gaps")).filter((gap) => gap > 10).toSorted((left, right) => left - right);
    const [usual, rare, worst] = [0.5, 0.99, 1].map((share) => gaps[Math.ceil(share * gaps.length) - 1].toFixed(0));
    console.log(`Playing up to 10,000 pods: input waits ${usual} ms at the median, ${rare} ms at the 99th percentile, ${worst} ms at worst; ${(await megabytes(page)).toFixed(0)} MB`);
  });
  await inNewPage(async (page) => {
    await type(page, "kubectl apply -f cronjob.yaml; kubectl run bad --image=web:crash");
    const sizes = [];
    for (const span of ["1h", "1h", "22h", "24h"]) sizes.push(await type(page, `sim run ${span}`).then(() => megabytes(page)));
    console.log(`A CronJob and a crash loop, after 1, 2, 24 and 48 hours: ${sizes.map((size) => size.toFixed(1)).join(", ")} MB`);
  });
}

const seek = () =>
  inNewPage(async (page) => {
    const round = "kubectl scale rc web --replicas=12; sim settle; kubectl scale rc web --replicas=6; sim settle;";
    await type(page, round.repeat(100));
    const scrub = `async () => {
      const [range, times] = [document.querySelector("input[type=range]"), []];
      for (let turn = 1; turn <= 200; turn++) {
        const start = performance.now();
        range.value = Number(range.min) + ((turn * 7919) % (range.max - range.min));
        range.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => { const { port1, port2 } = new MessageChannel(); port1.onmessage = resolve; port2.postMessage(0); });
        document.body.offsetHeight;
        times.push(performance.now() - start);
      }
      return [range.max - range.min, times];
    }`;
    const [length, times] = /** @type {[number, number[]]} */ (await page.evaluate(`(${scrub})()`));
    console.log(`A seek in ${length} steps, with drawing: ${median(times).toFixed(1)} ms at the median, ${times.filter((time) => time >= 50).length} of ${times.length} over 50 ms, ${Math.max(...times).toFixed(1)} ms at worst`);
  });

/** From the end of the command to the last write, which is the one that holds all of it. */
const save = () =>
  inNewPage(async (page) => {
    await page.evaluate(`{
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, value) {
        setItem.call(this, key, value);
        if (key.startsWith("setpoint.save.")) window.lastWrite = [Date.now(), value.length];
      };
    }`);
    await type(page, `${addNodes(100)}; kubectl scale rc web --replicas=10000; sim settle`);
    const changedAt = Date.now();
    await pause(30_000);
    const [savedAt, length] = /** @type {[number, number]} */ (await page.evaluate("lastWrite"));
    console.log(`10,000 pods are saved ${((savedAt - changedAt) / 1000).toFixed(1)} s after a change, in ${(length / 1e3).toFixed(0)} kB`);
  });

/** Goes through two lessons with Show me, timing each Next, and grades thirty submissions of each. */
async function homework() {
  for (const lesson of ["deployment", "write-the-controller"]) {
    await inNewPage(async (page) => {
      /** @type {(name: string) => import("@playwright/test").Locator} */
      const button = (name) => page.getByRole("button", { name, exact: true });
      const choices = page.getByRole("group", { name: "Predict" }).getByRole("button");
      const waits = [];
      await page.goto(`${SITE}#lesson=${lesson}`);
      for (;;) {
        await choices.or(button("Show me")).first().waitFor();
        if (await choices.first().isVisible()) await choices.first().click();
        await button("Show me").click();
        await button("Next").or(page.getByText("Lesson finished")).waitFor();
        if (!(await button("Next").isVisible())) break;
        const timeNext = async (/** @type {HTMLElement} */ next) => {
          const start = performance.now();
          next.click();
          do await new Promise(requestAnimationFrame);
          while (document.querySelector("main[aria-busy]"));
          return performance.now() - start;
        };
        waits.push(await button("Next").evaluate(timeNext));
      }
      for (const name of ["Menu", "Hand in this lesson"]) await button(name).click();
      await page.getByRole("textbox", { name: "Your name" }).fill("Ana");
      const [download] = await Promise.all([page.waitForEvent("download"), button("Download your work").click()]);
      const buffer = readFileSync(await download.path());
      await page.keyboard.press("Escape");
      for (const name of ["Menu", "Grade homework"]) await button(name).click();
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Add files").click()]);
      const start = Date.now();
      await chooser.setFiles(Array.from({ length: 30 }, (_, index) => ({ name: `${index}.json`, mimeType: "application/json", buffer })));
      await page.getByRole("row").nth(30).getByRole("button").first().waitFor();
      await button("Download CSV").waitFor();
      console.log(`${lesson}: Next takes ${Math.max(...waits).toFixed(0)} ms at worst, and 30 submissions are graded in ${((Date.now() - start) / 1000).toFixed(1)} s`);
    });
  }
}

const all = { size, peer, scaling, growing, motion, page, seek, save, homework };
const wanted = process.argv.slice(2);
try {
  console.log(`Chromium ${browser.version()}`);
  for (const [name, measure] of Object.entries(all)) if (wanted.length === 0 || wanted.includes(name)) await measure();
} finally {
  await browser.close();
  server.kill();
}
