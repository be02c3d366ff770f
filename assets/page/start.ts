// Loads the page's wasm while the splash screen is up, and says so if that fails.
import { XzReadableStream } from "xz-decompress";

import { type Bindings, fetchFile, importModule, reasonOf } from "./files";

declare global {
  interface Window {
    /** For `scripts/bench`, which times the engine and weighs its memory. */
    wasmBindings?: Bindings;
    wasmMemory?: WebAssembly.Memory;
  }
}

const element = (id: string): HTMLElement | null => document.getElementById(id);

function storedSetting(name: string): string | null {
  try {
    return localStorage.getItem(`setpoint.${name}`);
  } catch {
    return null;
  }
}

/** The splash screen has its translations in `data-` attributes, since no catalogue can be read yet. */
function dressSplash(): void {
  const address = new URLSearchParams(location.hash.slice(1));
  const wishes = [address.get("lang"), storedSetting("language"), ...navigator.languages].map((tag) => tag?.split("-")[0] ?? "");
  const splash = element("splash");
  const language = wishes.find((code) => code === "en" || splash?.querySelector("h2")?.dataset[code] !== undefined) ?? "en";
  splash?.setAttribute("lang", language);
  for (const part of Array.from(splash?.querySelectorAll<HTMLElement>("*") ?? [])) {
    const translation = part.dataset[language];
    if (translation !== undefined) part.textContent = translation;
  }
  document.documentElement.dataset.theme = address.get("theme") ?? storedSetting("theme") ?? "light";
}

/** `state` is the id of one of the splash screen's hidden sentences. */
function show(state: "is-loading" | "has-failed" | "lacks-wasm" | "is-too-old", reason = ""): void {
  element("splash")?.setAttribute("data-state", state);
  element("loading")?.replaceChildren(`${element(state)?.textContent ?? ""}${reason && ` (${reason})`}`);
}

/** A release build has its wasm packed, by scripts/pack-wasm.js. It is still compiled as it arrives. */
function unpacked(path: string, response: Response): Response {
  if (!path.endsWith(".xz") || !response.body) return response;
  return new Response(new XzReadableStream(response.body), { headers: { "content-type": "application/wasm" } });
}

export async function start(glue: string, wasm: string): Promise<void> {
  if (typeof WebAssembly !== "object") return show("lacks-wasm");
  // Without nested rules and :has(), the panels would have no layout.
  if (!CSS.supports("selector(&:has(a))")) return show("is-too-old");
  show("is-loading");
  try {
    const [bindings, response] = await Promise.all([importModule<Bindings>(glue), fetchFile(wasm)]);
    window.wasmBindings = bindings;
    window.wasmMemory = (await bindings.default({ module_or_path: unpacked(wasm, response) })).memory;
  } catch (error) {
    show("has-failed", reasonOf(error));
    element("load-again")?.addEventListener("click", () => void start(glue, wasm), { once: true });
  }
}

dressSplash();
