// CodeMirror, in a bundle of its own that loads after the page works.
import { deleteCharBackward, history, historyKeymap, indentLess, indentMore, standardKeymap } from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export interface Remark {
  line: number;
  severity: Diagnostic["severity"];
  message: string;
}

/** Where the user clicked before the editor was there, and what they have typed since. */
export interface Start {
  line: number;
  column: number;
  keys: string[];
}

/** Marks a change that came from the wasm, which therefore need not hear of it. */
const fromPage = Annotation.define<boolean>();
const labelling = new Compartment();

/** Enough for Rhai, and for the Go and Rust beside it. */
const codeTokens = new MatchDecorator({
  regexp: /(\/\/.*)|("[^"]*"|`[^`]*`)|\b(?:fn|let|const|if|else|for|in|while|loop|return|continue|break|throw|try|catch|func|var|range|package|import|async|await|match|struct|use)\b/g,
  decoration: ([, comment, text]) => Decoration.mark({ class: comment ? "tok-comment" : text ? "tok-string" : "tok-propertyName" }),
});

const code = ViewPlugin.define(
  (view) => ({
    marks: codeTokens.createDeco(view),
    update(update: ViewUpdate): void {
      this.marks = codeTokens.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

const setLitLines = StateEffect.define<DecorationSet>();
const litLine = Decoration.line({ class: "cm-in-use" });

/** The lines that the phase on show rests on. Any edit puts them out, since they no longer say what is live. */
const litLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lines, { effects, docChanged }) => effects.find((effect) => effect.is(setLitLines))?.value ?? (docChanged ? Decoration.none : lines),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view = new EditorView();
  /** Each file keeps its own undo history. */
  private readonly states = new Map<string, EditorState>();
  private name = "";

  constructor(
    private readonly onEdit: (name: string, text: string) => void,
    private readonly onApply: () => void,
  ) {}

  show(parent: HTMLElement, label: string, name: string, text: string | undefined, remarks: Remark[]): void {
    const { view } = this;
    if (name !== this.name) {
      this.states.set(this.name, view.state);
      this.name = name;
      view.setState(this.states.get(name) ?? EditorState.create({ doc: text, extensions: this.extensions() }));
    }
    if (view.dom.parentElement !== parent) parent.replaceChildren(view.dom);
    if (text !== undefined && text !== view.state.doc.toString()) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: fromPage.of(true) });
    }
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    view.dispatch(setDiagnostics(view.state, remarks.map((remark) => this.underline(remark))), { effects: labelling.reconfigure(attributes) });
  }

  /** Undo must not bring one piece of work's text into another's file of the same name. */
  forgetFiles(): void {
    this.states.clear();
    this.name = "";
  }

  light(numbers: number[]): void {
    const { view } = this;
    const { doc } = view.state;
    const starts = numbers.filter((number) => number >= 1 && number <= doc.lines).map((number) => doc.line(number).from);
    view.dispatch({ effects: setLitLines.of(Decoration.set(starts.map((start) => litLine.range(start)), true)) });
    if (starts.length === 0 || view.hasFocus) return;
    // CodeMirror's own scrolling would also move the page around a frame.
    const top = view.lineBlockAt(Math.min(...starts)).top;
    const bottom = view.lineBlockAt(Math.max(...starts)).bottom + view.defaultLineHeight / 2;
    const scroller = view.scrollDOM;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, bottom - scroller.clientHeight));
  }

  goToLine(number: number): void {
    const { doc } = this.view.state;
    this.view.dispatch({ selection: { anchor: doc.line(Math.min(number, doc.lines)).to }, scrollIntoView: true });
    this.view.focus();
  }

  takeOver({ line, column, keys }: Start): void {
    const { view } = this;
    const { from, length } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    view.dispatch({ selection: { anchor: from + Math.max(0, Math.min(column, length)) } });
    view.focus();
    // The wasm is in the middle of drawing, and must be out of that before it hears of an edit.
    queueMicrotask(() => {
      for (const key of keys.splice(0)) {
        if (key === "Backspace") deleteCharBackward(view);
        else view.dispatch(view.state.replaceSelection(key === "Enter" ? "\n" : key));
      }
    });
  }

  private underline({ line, severity, message }: Remark): Diagnostic {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    return { from: from + Math.max(0, text.search(/[^ ]/)), to, severity, message };
  }

  /** Tab is not bound, so it moves on to the next control. */
  private extensions(): Extension {
    const apply = (): boolean => (this.onApply(), true);
    const ownKeys = [
      { key: "Mod-Enter", run: apply },
      { key: "Mod-]", run: indentMore },
      { key: "Mod-[", run: indentLess },
    ];
    return [
      lineNumbers(),
      history(),
      litLines,
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u3000]/ }),
      keymap.of([...ownKeys, ...standardKeymap, ...historyKeymap]),
      /\.(rhai|go|rs)$/.test(this.name) ? code : [yamlLanguage, syntaxHighlighting(classHighlighter)],
      labelling.of([]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromPage))) this.onEdit(this.name, state.doc.toString());
      }),
    ];
  }
}
