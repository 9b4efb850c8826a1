/** The two kinds of answer to a task: a choice among values, or code. */

import { CodeField } from "../box/code-field";
import type { Session } from "../box/session";

export interface Answer {
  /** What is saved and restored. */
  text: string;
  /** The Python that gives this answer, unless none is chosen yet. */
  source(): string | undefined;
  onChange(listener: () => void): void;
  markLine(line: number | undefined): void;
}

export function answerIn(card: HTMLElement, session: Session): Answer {
  if (!card.querySelector("textarea")) return new ChosenAnswer(card);
  const answer = new WrittenAnswer(card, session);
  session.settled.then(() => answer.upgrade());
  return answer;
}

class WrittenAnswer extends CodeField implements Answer {
  source(): string {
    return this.text;
  }
}

class ChosenAnswer implements Answer {
  readonly #radios: HTMLInputElement[];

  constructor(card: HTMLElement) {
    this.#radios = [...card.querySelectorAll("input")];
  }

  get text(): string {
    return this.#radios.find((radio) => radio.checked)?.value ?? "";
  }

  set text(literal: string) {
    for (const radio of this.#radios) radio.checked = radio.value === literal;
  }

  source(): string | undefined {
    return this.#radios.find((radio) => radio.checked)?.dataset.answer;
  }

  onChange(listener: () => void): void {
    for (const radio of this.#radios) radio.addEventListener("change", listener);
  }

  markLine(): void {}
}
