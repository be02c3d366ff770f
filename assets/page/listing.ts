// The first screen's manifest, drawn as CodeMirror would draw it. CodeMirror loads when someone reaches for the editor.

const KEY_AND_VALUE = /^([ -]*)([^:#]+:)?([^#]*)(.*)$/;

function span(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent });
}

export class Listing {
  private readonly element = Object.assign(document.createElement("div"), { className: "listing", tabIndex: 0 });
  private text = "";
  /** Where the cursor is to go, if it has the focus when the editor takes over. */
  private chosenLine = 1;

  constructor() {
    Object.assign(this.element, { role: "textbox", ariaReadOnly: "true", ariaMultiLine: "true" });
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
  focusedLine(): number | undefined {
    return document.activeElement === this.element ? this.chosenLine : undefined;
  }

  private line(text: string, number: number): HTMLElement {
    const [, indent = "", key = "", value = "", comment = ""] = KEY_AND_VALUE.exec(text) ?? [];
    const line = Object.assign(document.createElement("div"), { className: "cm-line" });
    line.append(span("tok-meta", indent), span("tok-propertyName", key), value, span("tok-comment", comment));
    line.addEventListener("pointerdown", () => (this.chosenLine = number));
    return line;
  }
}
