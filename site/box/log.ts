/** The element with role="log". It holds what the code printed and its error, as text only. */

import { changes } from "./changes";
import { textElement } from "./dom";

export class Log {
  readonly #element: HTMLElement;
  /** The last complete output, against which the next one is highlighted. */
  #previous: string | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  get text(): string {
    return this.#element.textContent ?? "";
  }

  clear(): void {
    this.#element.replaceChildren();
  }

  forget(): void {
    this.clear();
    this.#previous = undefined;
  }

  append(text: string, stream: "stdout" | "stderr"): void {
    this.#element.append(stream === "stderr" ? textElement("span", text, "stderr") : text);
  }

  /** Shows a complete output, with what changed since the last one marked. */
  showComplete(text: string): void {
    if (this.#element.querySelector(".failure")) this.#element.scrollTo(0, 0);
    const pieces = changes(this.#previous ?? text, text);
    this.#previous = text;
    const content = document.createDocumentFragment();
    let mark: HTMLElement | undefined;
    for (const piece of pieces.filter((piece) => piece.text)) {
      mark = piece.changed ? (mark ?? content.appendChild(textElement("mark", ""))) : undefined;
      (mark ?? content).append(piece.text);
    }
    content.normalize();
    // Writing the same text again would make a screen reader repeat it.
    const isPlain = !content.firstElementChild && !this.#element.firstElementChild;
    if (!isPlain || text !== this.text) this.#element.replaceChildren(content);
  }

  showFailure(message: string): void {
    if (/[^\n]$/.test(this.text)) this.#element.append("\n");
    this.#element.append(textElement("span", message, "failure"));
    this.#element.scrollTo(0, this.#element.scrollHeight);
  }
}
