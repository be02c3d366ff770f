// Plays the first 30 seconds on an instrumented build, without a browser, to learn which functions they need.
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { GlobalRegistrator } from "@happy-dom/global-registrator";

/** Long enough for the timers that follow a click. */
const SETTLING_MILLISECONDS = 600;

/**
 * @param {string} glue
 * @param {string} instrumented
 * @returns {Promise<Uint8Array>} a profile for wasm-split
 */
export async function profileFirstJourney(glue, instrumented) {
  GlobalRegistrator.register({ url: "http://127.0.0.1/" });
  // web-sys asks whether the global object is a Window.
  Object.defineProperty(Window, Symbol.hasInstance, { value: (/** @type {unknown} */ object) => object === globalThis });
  document.body.innerHTML = '<div id="app"></div>';
  const crashed = (/** @type {string} */ cause) => {
    throw new Error(cause);
  };
  Object.assign(globalThis, { setpointHost: new Proxy({}, { get: (_, name) => (name === "crashed" ? crashed : () => undefined) }) });
  const wasm = (await import(pathToFileURL(glue).href)).initSync({ module: readFileSync(instrumented) });
  for (const selector of [".pod > .bare", "#step", "#step", "#step", "#step"]) {
    await pause(SETTLING_MILLISECONDS);
    document.querySelector("#dial")?.dispatchEvent(new PointerEvent("pointermove", { bubbles: true }));
    const control = document.querySelector(selector);
    if (!(control instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
    control.click();
  }
  await pause(SETTLING_MILLISECONDS);
  const start = wasm.memory.grow(1) << 16;
  const profile = new Uint8Array(wasm.memory.buffer, start, wasm.__write_profile(start, 1 << 16)).slice();
  await GlobalRegistrator.unregister();
  return profile;
}
