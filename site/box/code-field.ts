/** A place to edit code: a plain textarea at first, and CodeMirror once that has arrived. */

import { find } from "./dom";
import type { Editor } from "./editor/editor";
import type { Session } from "./session";

export class CodeField {
  /** The code that the page came with. */
  readonly original: string;
  readonly #textarea: HTMLTextAreaElement;
  readonly #session: Session;
  readonly #listeners: (() => void)[] = [];
  #editor: Editor | undefined;
  #markedLine: number | undefined;
  #composing = false;

  constructor(root: ParentNode, session: Session) {
    this.#textarea = find<HTMLTextAreaElement>(root, "textarea");
    this.#session = session;
    this.original = this.#textarea.defaultValue;
    // A host page sees keys from a shadow root as pressed on no field, and takes them as shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) {
      find(root, ".code").addEventListener(type, (event) => event.stopPropagation());
    }
    this.#textarea.addEventListener("input", () => this.#changed());
    this.#textarea.addEventListener("focus", () => this.upgrade());
    this.#textarea.addEventListener("compositionstart", () => {
      this.#composing = true;
    });
    this.#textarea.addEventListener("compositionend", () => {
      this.#composing = false;
      this.upgrade();
    });
  }

  get text(): string {
    return this.#editor?.text() ?? this.#textarea.value;
  }

  set text(text: string) {
    if (text === this.text) return;
    if (this.#editor) {
      this.#editor.setText(text);
    } else {
      this.#textarea.value = text;
      this.#textarea.setSelectionRange(0, 0);
      this.#changed();
    }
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
    this.#editor = module.replaceTextarea(this.#textarea, () => this.#changed());
    this.#editor.markLine(this.#markedLine);
  }

  #changed(): void {
    this.#markedLine = undefined;
    for (const listener of this.#listeners) listener();
  }
}
