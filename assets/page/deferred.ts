// Loads the second part of a build that `scripts/split.js` has split.

type Callable = (...values: unknown[]) => unknown;

export class Deferred {
  isLinked = false;
  private isRequested = false;

  constructor(
    private readonly url: string,
    private readonly primary: () => WebAssembly.Exports,
    private readonly onLinked: () => void,
  ) {}

  /** The first part calls these in place of the functions that it lacks. Each is named after its slot in the table. */
  withPlaceholders(imports: WebAssembly.Imports): WebAssembly.Imports {
    const standIn = (slot: number): Callable => (...values) => {
      if (!this.isLinked) this.link(new WebAssembly.Module(this.fetchAtOnce()));
      const tables = Object.values(this.primary()).filter((exported) => exported instanceof WebAssembly.Table);
      return (tables[tables.length - 1].get(slot) as Callable)(...values);
    };
    const placeholders = new Proxy({}, { get: (_, slot) => standIn(Number(slot)) });
    return new Proxy(imports, { get: (known, name: string) => (name.startsWith("placeholder") ? placeholders : known[name]) });
  }

  /** If this fails, the first call of a placeholder tries again. */
  prefetch(): void {
    if (this.isLinked || this.isRequested) return;
    this.isRequested = true;
    fetch(this.url)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes))
      .then((module) => this.isLinked || this.link(module))
      .catch(() => undefined);
  }

  private link(module: WebAssembly.Module): void {
    new WebAssembly.Instance(module, { primary: this.primary() });
    this.isLinked = true;
    setTimeout(this.onLinked);
  }

  /** Wasm cannot be suspended in mid-call, so one that comes before the prefetch is over has to block. */
  private fetchAtOnce(): ArrayBuffer {
    const request = new XMLHttpRequest();
    request.open("GET", this.url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    return Uint8Array.from(request.responseText, (char) => char.charCodeAt(0) & 0xff).buffer;
  }
}
