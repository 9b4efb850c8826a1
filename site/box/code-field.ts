/** A place to edit code: a plain textarea at first, and CodeMirror once that has arrived. */

import { find, keepKeys, onPrinting } from "./dom";
import type { Editor } from "./editor/editor";
import { REGION } from "./region";
import type { Session } from "./session";

export class CodeField {
  readonly #frame: HTMLElement;
  readonly #textarea: HTMLTextAreaElement;
  readonly #session: Session;
  readonly #earlier: () => string[];
  readonly #listeners: (() => void)[] = [];
  #editor: Editor | undefined;
  #markedLine: number | undefined;
  #composing = false;
  #mostLines = 0;

  /** `earlier` gives the code that runs before this. */
  constructor(root: ParentNode, session: Session, earlier: () => string[]) {
    this.#frame = find(root, ".code");
    this.#textarea = find<HTMLTextAreaElement>(root, "textarea");
    this.#session = session;
    this.#earlier = earlier;
    keepKeys(this.#frame);
    this.#textarea.addEventListener("input", () => this.#changed());
    this.#textarea.addEventListener("focus", () => this.upgrade());
    this.#textarea.addEventListener("compositionstart", () => {
      this.#composing = true;
    });
    this.#textarea.addEventListener("compositionend", () => {
      this.#composing = false;
      this.upgrade();
    });
    // Neither kind of field prints what is folded or scrolled out of sight.
    onPrinting((isPrinting) => {
      find(this.#frame, ".for-print").textContent = isPrinting ? this.text : "";
    });
  }

  get text(): string {
    return this.#editor?.text() ?? this.#textarea.value;
  }

  /** A change that Ctrl+Z takes back. */
  edit(text: string): void {
    if (text === this.text) return;
    if (this.#editor) this.#editor.edit(text);
    else this.load(text);
  }

  /** Other code altogether, from which Ctrl+Z does not lead back. */
  load(text: string): void {
    if (this.#editor) {
      this.#editor.load(text);
    } else {
      this.#textarea.value = text;
      this.#textarea.setSelectionRange(0, 0);
    }
    this.#changed();
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Marks the line at fault until the next edit. */
  markLine(line: number | undefined): void {
    this.#markedLine = line;
    this.#editor?.markLine(line);
  }

  async upgrade(): Promise<void> {
    // Should the editor never arrive, the textarea still works.
    const module = await this.#session.loadEditor().catch(() => undefined);
    // Swapping in the middle of a composed character would drop it.
    if (!module || this.#editor || this.#composing) return;
    this.#editor = module.replaceTextarea(this.#textarea, () => this.#changed(), this.#earlier);
    this.#editor.markLine(this.#markedLine);
  }

  /** The styles size the field by the lines that show once its regions are folded. */
  #fit(): void {
    const lines = this.text.replace(REGION, "").split("\n").length;
    this.#mostLines = Math.max(this.#mostLines, lines);
    this.#frame.style.setProperty("--most-lines", String(this.#mostLines));
    this.#textarea.rows = lines;
  }

  #changed(): void {
    this.#markedLine = undefined;
    this.#fit();
    for (const listener of this.#listeners) listener();
  }
}
