// The first screen's manifest, drawn as CodeMirror would draw it. CodeMirror loads when someone reaches for the editor.

import type { Start } from "./editor";

const KEY_AND_VALUE = /^([ -]*)([^:#]+:)?([^#]*)(.*)$/;

function span(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent });
}

export class Listing {
  private readonly element = Object.assign(document.createElement("div"), { className: "listing", tabIndex: 0 });
  private text = "";
  /** What was done to it while the editor was on its way. */
  private readonly start: Start = { line: 1, column: 0, keys: [] };

  constructor() {
    Object.assign(this.element, { role: "textbox", ariaReadOnly: "true", ariaMultiLine: "true" });
    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || !/^(.|Enter|Backspace)$/u.test(event.key)) return;
      this.start.keys.push(event.key);
      event.preventDefault();
    });
  }

  show(parent: HTMLElement, label: string, text: string, litLines: number[]): void {
    const { element } = this;
    element.ariaLabel = label;
    if (text !== this.text) element.replaceChildren(...text.split("\n").map((line, index) => this.line(line, index + 1)));
    this.text = text;
    if (element.parentElement !== parent) parent.replaceChildren(element);
    [...element.children].forEach((line, index) => line.classList.toggle("cm-in-use", litLines.includes(index + 1)));
  }

  /** Undefined unless it has the focus. */
  handOver(): Start | undefined {
    return document.activeElement === this.element ? this.start : undefined;
  }

  private line(text: string, number: number): HTMLElement {
    const [, indent = "", key = "", value = "", comment = ""] = KEY_AND_VALUE.exec(text) ?? [];
    const line = Object.assign(document.createElement("div"), { className: "cm-line" });
    line.append(span("tok-meta", indent), span("tok-propertyName", key), value, span("tok-comment", comment));
    line.addEventListener("pointerdown", ({ clientX }) => {
      const letters = new Range();
      letters.selectNodeContents(line);
      const { left, width } = letters.getBoundingClientRect();
      Object.assign(this.start, { line: number, column: Math.round(((clientX - left) / (width || 1)) * text.length) });
    });
    return line;
  }
}
