/** The element that holds what the code printed, its pictures and its error. Text stays text. */

import { changes } from "./changes";
import { keepKeys, textElement } from "./dom";
import { type Styled, Terminal } from "./terminal";

/** This close to the end, in pixels, the learner has not scrolled away from it. */
const NEAR_END = 24;
const FRAME_MS = 16;

export class Log {
  readonly #element: HTMLElement;
  #terminal = new Terminal();
  /** The last line, which the code may yet rewrite. */
  #openLine: HTMLElement | undefined;
  #isDrawn = true;

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  get text(): string {
    this.#draw();
    return this.#element.textContent ?? "";
  }

  /** While held, it does not shrink, so that a re-run does not move the page twice. */
  holdHeight(isHeld: boolean): void {
    this.#element.style.minHeight = isHeld ? `${this.#element.offsetHeight}px` : "";
  }

  clear(): void {
    this.#terminal = new Terminal();
    this.#openLine = undefined;
    this.#element.replaceChildren();
  }

  /** Drawing lays the page out, so the writes of one frame are drawn together. */
  write(text: string, stream: "stdout" | "stderr" = "stdout"): void {
    this.#terminal.write(text, stream);
    if (this.#isDrawn) setTimeout(() => this.#draw(), FRAME_MS);
    this.#isDrawn = false;
  }

  /** Shows a whole output in place of the last, and stays where the learner had scrolled to. */
  replace(text: string): void {
    if (this.#element.querySelector(".failure")) this.#element.scrollTo(0, 0);
    this.clear();
    this.#terminal.write(text, "stdout");
    this.#paint();
  }

  /** Marks the words that `before` did not have. Colours and pictures are left to speak alone. */
  markChanges(before: string | undefined): void {
    const { text } = this;
    if (this.#element.querySelector("[class]")) return;
    if ((before ?? text) === text && !this.#element.querySelector("mark")) return;
    const content = document.createDocumentFragment();
    let mark: HTMLElement | undefined;
    for (const piece of changes(before ?? text, text).filter((piece) => piece.text)) {
      mark = piece.changed ? (mark ?? content.appendChild(textElement("mark", ""))) : undefined;
      (mark ?? content).append(piece.text);
    }
    content.normalize();
    this.#element.replaceChildren(content);
  }

  /** Scrolls the log alone, and only if no change is in sight. */
  revealChange(): void {
    const { top, bottom, height } = this.#element.getBoundingClientRect();
    const marks = [...this.#element.querySelectorAll("mark")];
    const places = marks.map((mark) => mark.getBoundingClientRect());
    if (!places[0] || places.some((place) => top <= place.top && place.bottom <= bottom)) return;
    this.#element.scrollTop += places[0].top - top - height / 3;
  }

  /** In an <img>, an SVG can neither run a script nor reach the network. */
  showPicture(src: string): void {
    const alt = "A picture that the code made";
    this.#append(Object.assign(new Image(), { src, alt, className: "picture" }));
  }

  showFailure(message: string): void {
    if (/[^\n]$/.test(this.text)) this.write("\n");
    this.#append(textElement("span", message, "failure"));
    this.#element.scrollTo(0, this.#element.scrollHeight);
  }

  /** A field at the prompt. It gives its line at Enter, and goes at that or at `settle`. */
  ask(takesFocus: boolean): Promise<string> {
    const field = Object.assign(document.createElement("input"), {
      className: "reply",
      ariaLabel: `Your input: ${this.text.trimEnd().split("\n").at(-1)}`,
      autocapitalize: "off",
      autocomplete: "off",
      enterKeyHint: "send",
      spellcheck: false,
    });
    this.#append(field);
    if (takesFocus) field.focus();
    keepKeys(field);
    return new Promise((resolve) => {
      field.addEventListener("keydown", ({ key, isComposing }) => {
        if (key !== "Enter" || isComposing) return;
        this.settle();
        resolve(field.value);
      });
    });
  }

  /** The run is over, or its line has been typed: draws what is due, and takes the field away. */
  settle(): void {
    this.#draw();
    const field = this.#element.querySelector(".reply");
    if (field?.matches(":focus")) this.#element.focus({ preventScroll: true });
    field?.remove();
  }

  #append(element: Element): void {
    this.#terminal.endLine("");
    this.#isDrawn = false;
    this.#draw(element);
  }

  /** Keeps the end in sight, unless the learner has scrolled away from it. */
  #draw(...last: Element[]): void {
    if (this.#isDrawn) return;
    const log = this.#element;
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
    this.#paint();
    log.append(...last);
    if (follows) log.scrollTop = log.scrollHeight;
  }

  /** Measures nothing, so a page of snippets is laid out once and not once for each. */
  #paint(): void {
    const { wasCleared, ended, line } = this.#terminal.take();
    this.#isDrawn = true;
    if (wasCleared) this.#element.replaceChildren();
    this.#openLine?.remove();
    this.#openLine = textElement("span", "");
    this.#openLine.append(nodes(line));
    this.#element.append(nodes(ended), ...(line.length ? [this.#openLine] : []));
  }
}

function nodes(runs: Styled[]): DocumentFragment {
  const fragment = document.createDocumentFragment();
  for (const { text, style } of runs)
    fragment.append(style ? textElement("span", text, style) : text);
  return fragment;
}
