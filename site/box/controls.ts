/** The sliders, choices and switches. They hold no state of their own: the code does. */

import { find } from "./dom";
import { isAssigned, readValues } from "./parameters";
import type { Parameter } from "./spec";

export class Controls {
  readonly #root: ParentNode;
  readonly #parameters: Parameter[];

  constructor(
    root: ParentNode,
    parameters: Parameter[],
    choose: (name: string, literal: string) => void,
  ) {
    this.#root = root;
    this.#parameters = parameters;
    for (const parameter of parameters) {
      this.#group(parameter).addEventListener("input", ({ target }) => {
        choose(parameter.name, chosenLiteral(target as HTMLInputElement, parameter));
      });
    }
  }

  follow(source: string): void {
    const values = readValues(source, this.#parameters);
    for (const parameter of this.#parameters) {
      const group = this.#group(parameter);
      const literal = values[parameter.name];
      group.toggleAttribute("data-unset", literal === undefined);
      for (const input of group.querySelectorAll("input")) {
        input.disabled = !isAssigned(source, parameter.name);
        if (input.type === "range") moveSlider(group, input, parameter.literals, literal);
        else input.checked = input.value === literal;
      }
    }
  }

  #group({ name }: Parameter): HTMLElement {
    return find(this.#root, `[data-parameter="${name}"]`);
  }
}

function chosenLiteral(input: HTMLInputElement, { literals }: Parameter): string {
  if (input.type === "range") return literals[input.valueAsNumber] ?? "";
  return input.checked ? input.value : "False";
}

function moveSlider(group: Element, slider: HTMLInputElement, literals: string[], literal = "") {
  const step = literals.indexOf(literal);
  const label = group.querySelectorAll<HTMLElement>("[data-label]")[step]?.dataset.label ?? "other";
  if (step >= 0) slider.valueAsNumber = step;
  slider.setAttribute("aria-valuetext", label);
  find(group, ".value").textContent = label;
}
