/** Gives a box's markup its behaviour. */

import { CodeField } from "./code-field";
import { Controls } from "./controls";
import { find, onAction, onRunKey, readSpec } from "./dom";
import { Drafts } from "./drafts";
import { readValues, withValue } from "./parameters";
import { Runs } from "./runs";
import type { Session } from "./session";
import type { BoxSpec, Values } from "./spec";
import { offerTakeaways } from "./takeaway";

export class Box {
  readonly code: CodeField;
  readonly drafts: Drafts;
  readonly #spec: BoxSpec;
  readonly #session: Session;
  readonly #runs: Runs;

  /** `page` is the address at which a shared link opens. */
  constructor(root: ShadowRoot, session: Session, page: string) {
    const spec = readSpec<BoxSpec>(root);
    const code = new CodeField(root, session);
    const runs = new Runs(root, spec, code, session);
    const name = draftName(root.host, spec.slug);
    const drafts = new Drafts(root, name, spec.digest, code, () => runs.clear());
    const controls = new Controls(root, spec.parameters, (parameter, literal) => {
      code.text = withValue(code.text, parameter, literal);
      if (!drafts.awaitsConsent) runs.start();
    });
    controls.follow(code.text);
    code.onChange(() => controls.follow(code.text));

    const run = () => {
      drafts.awaitsConsent = false;
      runs.start();
    };
    onAction(root, "run", run);
    onRunKey(find(root, ".box"), run);
    onAction(root, "stop", () => runs.stop());
    onAction(root, "reset", () => drafts.reset());
    offerTakeaways(root, code, spec.fileName, page);
    if (/Mac|iP/.test(navigator.platform)) find(root, ".modifier").textContent = "⌘";

    this.code = code;
    this.drafts = drafts;
    this.#spec = spec;
    this.#session = session;
    this.#runs = runs;
  }

  get values(): Values {
    return readValues(this.code.text, this.#spec.parameters);
  }

  /** Starts Python. The editor follows once that leaves the link free. */
  async wake(): Promise<void> {
    try {
      await this.#session.warm();
      await this.#session.settled;
    } catch (error) {
      this.#runs.showLoadFailure(error as Error);
    }
    await this.code.upgrade();
  }
}

/** Each copy of a box on a page keeps a draft of its own. */
function draftName(host: Element, slug: string): string {
  const boxes = [...document.querySelectorAll("proof-box")];
  const lesson = host.getAttribute("lesson");
  const copy = boxes.filter((box) => box.getAttribute("lesson") === lesson).indexOf(host) + 1;
  return copy > 1 ? `${slug}:${copy}` : slug;
}
