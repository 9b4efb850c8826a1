/** The two kinds of answer to a task: a choice among values, or code. Each keeps itself stored. */

import { CodeField } from "../box/code-field";
import { onAction } from "../box/dom";
import { Drafts, type Original } from "../box/drafts";
import type { Session } from "../box/session";
import type { Draft, Shelf } from "../box/shelf";

export interface Answer {
  /** Nothing until the learner has chosen or typed something. */
  readonly draft: Draft | undefined;
  /** The Python that gives this answer, unless none is chosen yet. */
  source(): string | undefined;
  /** Notes the digest of the task that the answer has passed, or that it has passed none. */
  setPassed(digest: string | undefined): void;
  onChange(listener: () => void): void;
  markLine(line: number | undefined): void;
}

export class WrittenAnswer extends CodeField implements Answer {
  readonly #drafts: Drafts;

  constructor(
    card: HTMLElement,
    shelf: Shelf,
    starter: Original,
    session: Session,
    earlier: string[],
  ) {
    super(card, session, () => earlier);
    this.#drafts = new Drafts(card, this, shelf, starter);
    onAction(card, "restart", () => this.#drafts.reset());
    session.settled.then(() => this.upgrade());
  }

  get draft(): Draft | undefined {
    return this.#drafts.draft;
  }

  source(): string {
    return this.text;
  }

  setPassed(passed: string | undefined): void {
    this.#drafts.amend({ passed });
  }
}

export class ChosenAnswer implements Answer {
  draft: Draft | undefined;
  readonly #radios: HTMLInputElement[];
  readonly #shelf: Shelf;

  constructor(card: HTMLElement, shelf: Shelf) {
    this.#radios = [...card.querySelectorAll<HTMLInputElement>(".answers input")];
    this.#shelf = shelf;
    this.draft = shelf.commonDesk.draft;
    for (const radio of this.#radios) radio.checked = radio.value === this.draft?.text;
    this.onChange(() => this.setPassed(undefined));
  }

  source(): string | undefined {
    return this.#chosen()?.dataset.answer;
  }

  setPassed(passed: string | undefined): void {
    this.draft = { text: this.#chosen()?.value ?? "", base: "", passed };
    this.#shelf.commonDesk = { draft: this.draft };
  }

  onChange(listener: () => void): void {
    for (const radio of this.#radios) radio.addEventListener("change", listener);
  }

  markLine(): void {}

  #chosen(): HTMLInputElement | undefined {
    return this.#radios.find((radio) => radio.checked);
  }
}
