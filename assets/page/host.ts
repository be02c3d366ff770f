// What the wasm asks of the browser. `src/web/host.rs` is the other half.
import type { Editor, Remark } from "./editor";
import { type Bindings, fetchFile, importModule, reasonOf } from "./files";
import { Listing } from "./listing";
import { finishMotion, flyIn, nextPaint, reveal } from "./motion";
import { holdSlot } from "./slots";
import { start } from "./start";

type Ask = (call: string) => string;
interface Interpreter extends Bindings {
  interpret(request: string, ask: Ask): string;
}

interface MarkdownParser extends Bindings {
  parse(source: string): string;
}

declare global {
  interface Window {
    setpointHost: typeof host;
  }
}

/** A script's own limits stop it well before this. It is there for whatever they do not count. */
const SCRIPT_MILLISECONDS = 3000;
/** Each of these leaves the wasm in the middle of a call. */
const FATAL_ERRORS = ["RuntimeError", "RangeError"];

const listing = new Listing();
let editor: Editor | undefined;
let editorListeners: ConstructorParameters<typeof Editor> = [() => undefined, () => undefined];
let interpreter: Interpreter | undefined;
let markdownParser: MarkdownParser | undefined;
let lastSave = "";

const element = (id: string): HTMLElement | null => document.getElementById(id);

/** `name` is that of a program in `src/bin/`. */
async function loadWasm<Module extends Bindings>(name: string): Promise<Module> {
  const [module, wasm] = await Promise.all([importModule<Module>(`${name}.js`), fetchFile(`${name}_bg.wasm`)]);
  await module.default({ module_or_path: wasm });
  return module;
}

/** Runs the programs that load on demand, and gives the text of any other file. */
async function load(path: string): Promise<string> {
  if (path === "editor.js") {
    const { Editor } = await importModule<typeof import("./editor")>(path);
    editor = new Editor(...editorListeners);
  } else if (path === "interpreter") {
    interpreter = await loadWasm<Interpreter>("setpoint-script");
  } else if (path === "markdown") {
    markdownParser = await loadWasm<MarkdownParser>("setpoint-markdown");
  } else {
    return (await fetchFile(path)).text();
  }
  return "";
}

const askBeforeLeaving = (event: BeforeUnloadEvent): void => event.preventDefault();

const host = {
  start,
  load,
  reasonOf,
  holdSlot,
  flyIn,
  finishMotion,
  nextPaint,
  reveal,

  rootFontSize(): number {
    return parseFloat(getComputedStyle(document.documentElement).fontSize);
  },

  /** The browser may say no, or have no such request. The work is saved either way. */
  askForPersistence(): void {
    navigator.storage?.persist?.().catch(() => undefined);
  },

  warnBeforeLeaving(holds: boolean): void {
    if (holds) addEventListener("beforeunload", askBeforeLeaving);
    else removeEventListener("beforeunload", askBeforeLeaving);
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

  parseMarkdown(source: string): string {
    return markdownParser?.parse(source) ?? "";
  },

  listenToEditor(...listeners: typeof editorListeners): void {
    editorListeners = listeners;
  },

  /** `text` is undefined when the editor already has it. */
  showInEditor(parent: HTMLElement, label: string, name: string, text: string | undefined, remarks: string): void {
    const start = listing.handOver();
    editor?.show(parent, label, name, text, JSON.parse(remarks) as Remark[]);
    if (start) editor?.takeOver(start);
  },

  showListing(parent: HTMLElement, label: string, text: string, litLines: Uint32Array): void {
    listing.show(parent, label, text, Array.from(litLines));
  },

  lightLines(lines: Uint32Array): void {
    editor?.light(Array.from(lines));
  },

  goToLine(line: number): void {
    editor?.goToLine(line);
  },

  forgetUndoHistory(): void {
    editor?.forgetFiles();
  },

  /** Never settles if the user picks nothing. */
  pickFiles(): Promise<FileList | null> {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.click();
    return new Promise((picked) => input.addEventListener("change", () => picked(input.files)));
  },

  download(name: string, text: string): void {
    const href = URL.createObjectURL(new Blob([text]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  async copy(text: string): Promise<void> {
    await navigator.clipboard.writeText(text);
  },

  /** Kept on this side, where it outlives a crash of the wasm. */
  keepForRescue(save: string): void {
    lastSave = save;
  },

  crashed(cause: string): void {
    const notice = element("crash");
    if (!notice?.hidden) return;
    notice.hidden = false;
    element("app")?.setAttribute("hidden", "");
    element("crash-cause")?.append(cause);
    element("crash-reload")?.addEventListener("click", () => location.reload());
    element("crash-download")?.toggleAttribute("hidden", lastSave === "");
    element("crash-download")?.addEventListener("click", () => host.download("setpoint.json", lastSave));
  },
};

function onError(error: unknown): void {
  if (error instanceof Error && FATAL_ERRORS.includes(error.name)) host.crashed(String(error));
}

window.setpointHost = host;
addEventListener("error", (event) => onError(event.error));
addEventListener("unhandledrejection", (event) => onError(event.reason));
