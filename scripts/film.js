// Films the built site's first loop as docs/first-loop.gif.
import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";

import { chromium } from "@playwright/test";
import sharp from "sharp";

import { onPath } from "../tests/browser/environment.js";

const PORT = "4175";
const FRAME_MILLISECONDS = 40;
const MOTION_MILLISECONDS = 600;
const READING_MILLISECONDS = 1700;
const STEPS = 5;

const server = spawn("node", ["tests/browser/server.js", "dist", PORT]);
await pause(500);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || onPath("chromium", "google-chrome"), args: ["--disable-background-networking"] });
const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US" });

/** @type {{ picture: Buffer, delay: number }[]} */
const frames = [];

/**
 * Presses a button, then holds what it sets in motion at each frame's time. A busy machine gives the same film.
 * @param {import("@playwright/test").Locator} button
 */
async function film(button) {
  const motion = await button.evaluateHandle(async (element) => {
    /** @type {HTMLElement} */ (element).click();
    do await new Promise(requestAnimationFrame);
    while (document.querySelector("main[aria-busy]"));
    const animations = document.getAnimations();
    animations.forEach((animation) => animation.pause());
    return animations;
  });
  for (let time = 0; time < MOTION_MILLISECONDS; time += FRAME_MILLISECONDS) {
    await motion.evaluate((animations, now) => animations.forEach((animation) => (animation.currentTime = now)), time);
    frames.push({ picture: await page.screenshot(), delay: FRAME_MILLISECONDS });
  }
  await hold();
}

async function hold() {
  frames.push({ picture: await page.screenshot({ animations: "disabled" }), delay: READING_MILLISECONDS });
}

try {
  await page.goto(`http://127.0.0.1:${PORT}/some/where/`, { waitUntil: "networkidle" });
  // A click from a script counts as a key press, and would leave a focus ring.
  await page.addStyleTag({ content: ":focus-visible { outline: none }" });
  await hold();
  await film(page.getByRole("button", { name: /^Delete pod/ }).first());
  for (let step = 0; step < STEPS; step++) await film(page.getByRole("button", { name: /^Step/ }));
  const pictures = frames.map((frame) => frame.picture);
  const options = { delay: frames.map((frame) => frame.delay), dither: 0, interFrameMaxError: 4 };
  await sharp(pictures, { join: { animated: true } }).gif(options).toFile("docs/first-loop.gif");
} finally {
  await browser.close();
  server.kill();
}
