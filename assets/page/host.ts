// What the wasm asks of the browser. `src/web/host.rs` is the other half.
import { Deferred } from "./deferred";
import type { Editor, Remark } from "./editor";

type Send = (event: string, name: string, value: string | Uint8Array) => void;
type Ask = (call: string) => string;
interface Interpreter {
  default(options: { module_or_path: string }): Promise<unknown>;
  interpret(request: string, ask: Ask): string;
}

declare global {
  interface Window {
    setpointHost: typeof host;
    /** In the single-file build, a blob URL for each file that would otherwise be fetched. */
    setpointFiles?: Record<string, string>;
  }
}

const MAX_FILE_BYTES = 96 << 20;
/** The interpreter counts operations, but one operation on a huge value can take long. */
const SCRIPT_MILLISECONDS = 500;
/** Each of these leaves the wasm in the middle of a call. */
const FATAL_ERRORS = ["RuntimeError", "RangeError", "CompileError", "NetworkError"];
const KEYS = ["PageDown", "PageUp", "ArrowRight", "ArrowLeft", " ", "p", "?", "Escape"];

let send: Send = () => undefined;
let editor: Promise<Editor> | undefined;
let interpreter: Interpreter | undefined;
let deferred: Deferred | undefined;
let lastSave = "";

const element = (id: string): HTMLElement | null => document.getElementById(id);
const urlOf = (path: string): string => window.setpointFiles?.[path] ?? new URL(path, document.baseURI).href;

function readFiles(files: FileList | null | undefined): void {
  for (const file of Array.from(files ?? [])) {
    const bytes = file.size > MAX_FILE_BYTES ? Promise.reject(new Error("over 96 MiB")) : file.arrayBuffer();
    bytes.then(
      (buffer) => send("file", file.name, new Uint8Array(buffer)),
      (error: unknown) => send("failed", file.name, String(error)),
    );
  }
}

/** Keys that the focused control has a use for are left to it. */
function onKey(event: KeyboardEvent): void {
  const isIn = (selector: string): boolean => event.target instanceof Element && event.target.closest(selector) !== null;
  const isTaken =
    isIn("dialog, textarea, input[type=text], [contenteditable]") ||
    (event.key === " " && isIn("button, summary, a, input, select")) ||
    (event.key !== "?" && !event.key.startsWith("Page") && isIn("select, input[type=range], [role=slider]"));
  if (KEYS.includes(event.key) && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    send("key", event.key, "");
  }
}

function onDrop(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") readFiles(event.dataTransfer.files);
}

const host = {
  /** Only a split build calls this. */
  defer(imports: WebAssembly.Imports, path: string, primary: () => WebAssembly.Exports): WebAssembly.Imports {
    deferred = new Deferred(urlOf(path), primary, () => send("whole", "", ""));
    return deferred.withPlaceholders(imports);
  },

  isWhole(): boolean {
    return deferred?.isLinked ?? true;
  },

  start(receiver: Send): void {
    send = receiver;
    // The editor is on screen already, so it has the network first.
    setTimeout(() => void Promise.allSettled([editor]).then(() => deferred?.prefetch()));
    addEventListener("keydown", onKey);
    addEventListener("dragover", onDrop, true);
    addEventListener("drop", onDrop, true);
    addEventListener("hashchange", () => send("address", "", ""));
    addEventListener("pagehide", () => send("leaving", "", ""));
    document.addEventListener("visibilitychange", () => document.hidden && send("leaving", "", ""));
  },

  fetchText(path: string): void {
    fetch(urlOf(path))
      .then((response) => (response.ok ? response.text() : Promise.reject(new Error(`HTTP ${response.status}`))))
      .then(
        (text) => send("fetched", path, text),
        (error: unknown) => send("failed", path, String(error)),
      );
  },

  loadInterpreter(name: string): void {
    const load = async (): Promise<void> => {
      const module = (await import(urlOf("setpoint-script.js"))) as Interpreter;
      await module.default({ module_or_path: urlOf("setpoint-script_bg.wasm") });
      interpreter = module;
    };
    load().then(
      () => send("fetched", name, ""),
      (error: unknown) => send("failed", name, String(error)),
    );
  },

  interpret(request: string, ask: Ask): string {
    const deadline = performance.now() + SCRIPT_MILLISECONDS;
    const answer: Ask = (call) => (call !== "{}" ? ask(call) : performance.now() > deadline ? '{"error":""}' : "{}");
    try {
      return interpreter?.interpret(request, answer) ?? "";
    } catch {
      // It ran out of memory or stack, which the caller reports as a limit.
      return "";
    }
  },

  /** `text` is undefined when the editor already has it. */
  showInEditor(parent: HTMLElement, label: string, name: string, text: string | undefined, remarks: string): void {
    editor ??= (import(urlOf("editor.js")) as Promise<typeof import("./editor")>).then(
      ({ Editor }) =>
        new Editor(
          (file, edited) => send("edited", file, edited),
          () => send("apply", "", ""),
        ),
    );
    editor.then(
      (ready) => ready.show(parent, label, name, text, JSON.parse(remarks) as Remark[]),
      (error: unknown) => send("failed", "editor.js", String(error)),
    );
  },

  goToLine(line: number): void {
    void editor?.then((ready) => ready.goToLine(line));
  },

  /** Scrolls the controller's column alone, never the page. */
  revealCurrentCard(): void {
    requestAnimationFrame(() => {
      const [column, card] = [".loop", ".card[aria-current]"].map((selector) => document.querySelector(selector));
      if (!column) return;
      const overhang = card ? card.getBoundingClientRect().bottom + 4 - column.getBoundingClientRect().bottom : -Infinity;
      column.scrollTop = Math.max(0, column.scrollTop + overhang);
    });
  },

  pickFiles(): void {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.addEventListener("change", () => readFiles(input.files));
    input.click();
  },

  download(name: string, text: string): void {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  copy(text: string): void {
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => send("copied", "", "yes"),
        () => send("copied", "", ""),
      );
  },

  /** Kept on this side, where it outlives a crash of the wasm. */
  keepForRescue(save: string): void {
    lastSave = save;
  },

  crashed(cause: string): void {
    const notice = element("crash");
    if (!notice?.hidden) return;
    send = () => undefined;
    notice.hidden = false;
    element("app")?.setAttribute("hidden", "");
    element("crash-cause")?.append(cause);
    element("crash-reload")?.addEventListener("click", () => location.reload());
    element("crash-download")?.toggleAttribute("hidden", lastSave === "");
    element("crash-download")?.addEventListener("click", () => host.download("setpoint.json", lastSave));
  },
};

/** Until the page has started, any failure is a failure to load it. */
function onError(error: unknown): void {
  const loading = element("loading");
  if (loading && typeof WebAssembly === "object") loading.textContent = `Setpoint could not start: ${String(error)}`;
  else if (!loading && FATAL_ERRORS.includes((error as Error | null)?.name ?? "")) host.crashed(String(error));
}

window.setpointHost = host;
addEventListener("error", (event) => onError(event.error));
addEventListener("unhandledrejection", (event) => onError(event.reason));
if (typeof WebAssembly !== "object") {
  element("loading")?.replaceChildren("Setpoint needs WebAssembly, which this browser lacks or has switched off.");
}
