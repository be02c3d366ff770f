// Presses Step with the mouse, and times what follows in the page.
import { setTimeout as pause } from "node:timers/promises";

/**
 * @typedef {object} Step
 * @property {number} first From the click until the step's first frame is on the screen, by the browser's Event Timing.
 * @property {number} whole From the click until the page has painted all of the result.
 * @property {number[]} frames The time between frames, from then until nothing moves or Step is pressed again.
 */

const STEPS = 5;
/** Event Timing rounds to 8 ms, and does not report what took less than this. */
const SHORTEST_REPORTED = 16;
/** Long enough for a step's motion to end. */
const USUAL_REST = 1000;
/** As long as a finger takes. */
const BUTTON_HELD = 80;

const WATCH = `(() => {
  const watched = { steps: [], clicks: [] };
  new PerformanceObserver((list) => watched.clicks.push(...list.getEntriesByName("click")))
    .observe({ type: "event", durationThreshold: ${SHORTEST_REPORTED} });

  async function watch(click) {
    const step = { at: click.timeStamp, frames: [] };
    watched.steps.push(step);
    do await new Promise(requestAnimationFrame);
    while (document.querySelector("main[aria-busy]"));

    // Asking for the animations in every frame would itself take a tenth of the frame.
    let isMoving = true;
    setTimeout(async () => {
      step.whole = performance.now() - step.at;
      watched.onWhole();
      for (let all; (all = document.getAnimations()).length > 0; ) await Promise.allSettled(all.map((one) => one.finished));
      isMoving = false;
    });
    let last = await new Promise(requestAnimationFrame);
    while (isMoving && step === watched.steps.at(-1)) {
      const now = await new Promise(requestAnimationFrame);
      step.frames.push(now - last);
      last = now;
    }
  }
  document.getElementById("step").addEventListener("click", watch);
  window.watched = watched;
})()`;

const REPORT = `watched.steps.map(({ at, ...step }) => {
  const click = watched.clicks.find((one) => Math.abs(one.startTime - at) < 1);
  return { ...step, first: click?.duration ?? ${SHORTEST_REPORTED} };
})`;

/**
 * `rest` is the time from a step's whole result to the next press.
 * @type {(page: import("@playwright/test").Page, rest?: number) => Promise<Step[]>}
 */
export async function watchSteps(page, rest = USUAL_REST) {
  await page.evaluate(WATCH);
  await page.locator("#step").hover();
  await pause(USUAL_REST);
  for (let step = 0; step < STEPS; step++) {
    // Asked before the click, because asking takes the page's time too.
    const isWhole = page.evaluate("new Promise((resolve) => (watched.onWhole = resolve))");
    await page.mouse.down();
    await pause(BUTTON_HELD);
    await page.mouse.up();
    await isWhole;
    await pause(rest);
  }
  await pause(USUAL_REST);
  return page.evaluate(REPORT);
}
