/** The sliders, choices and switches. They hold no state of their own: the code does. */

import { find } from "./dom";
import { isAssigned, readValues } from "./parameters";
import type { Parameter, Values } from "./spec";

const NO_STEP = "other";

export class Controls {
  readonly #root: ParentNode;
  readonly #parameters: Parameter[];

  /** `isFurtherStep` is true for each step of a drag but its first. */
  constructor(
    root: ParentNode,
    parameters: Parameter[],
    choose: (values: Values, isFurtherStep: boolean) => void,
  ) {
    this.#root = root;
    this.#parameters = parameters;
    for (const parameter of parameters) {
      const group = this.#group(parameter);
      const longest = Math.max(...[NO_STEP, ...labelsOf(group)].map(({ length }) => length));
      group.style.setProperty("--longest", String(longest));
      let steps = 0;
      // A drag that ends where it began gives no "change".
      for (const type of ["change", "pointerdown", "keydown"]) {
        group.addEventListener(type, () => {
          steps = 0;
        });
      }
      group.addEventListener("input", ({ target }) => {
        const literal = chosenLiteral(target as HTMLInputElement, parameter);
        choose({ [parameter.name]: literal }, steps++ > 0);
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

function labelsOf(group: Element): string[] {
  const steps = group.querySelectorAll<HTMLElement>("[data-label]");
  return Array.from(steps, ({ dataset }) => dataset.label ?? "");
}

function moveSlider(group: Element, slider: HTMLInputElement, literals: string[], literal = "") {
  const step = literals.indexOf(literal);
  const label = labelsOf(group)[step] ?? NO_STEP;
  if (step >= 0) slider.valueAsNumber = step;
  slider.setAttribute("aria-valuetext", label);
  find(group, ".value").textContent = label;
}
