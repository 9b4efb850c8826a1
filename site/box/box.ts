/** Gives a box's markup its behaviour. */

import { CodeField } from "./code-field";
import { Controls } from "./controls";
import { find, onAction, onPrinting, onShortcut } from "./dom";
import { Drafts } from "./drafts";
import { fromFragment } from "./link";
import { NoticeSlot } from "./notices";
import type { Earlier } from "./program";
import { Runs } from "./runs";
import type { Session } from "./session";
import type { Shelf } from "./shelf";
import { type BoxSpec, isSnippet } from "./spec";
import { offerTakeaways } from "./takeaway";

/** What a box needs of its lesson. */
export interface Surroundings {
  session: Session;
  /** Where a shared link opens. */
  address: string;
  shelf: Shelf;
  earlier(): Earlier;
  /** The code that later boxes build on may have changed. */
  changed(): void;
}

export class Box {
  readonly spec: BoxSpec;
  readonly code: CodeField;
  readonly #root: ShadowRoot;
  readonly #session: Session;
  readonly #drafts: Drafts;
  readonly #runs: Runs;

  constructor(root: ShadowRoot, spec: BoxSpec, lesson: Surroundings) {
    const { session, earlier } = lesson;
    const frame = find(root, ".box");
    const code = new CodeField(root, session, () => earlier().current);
    const drafts = new Drafts(frame, code, lesson.shelf, spec);
    const runs = new Runs(root, spec, code, session, earlier);
    const controls = new Controls(root, spec.parameters, (values, isFurtherStep) => {
      // Even a first move has an output to differ from.
      if (!drafts.awaitsConsent) runs.showStored();
      drafts.set(values);
      if (!drafts.awaitsConsent) runs.start(isFurtherStep ? "further step" : "control");
    });
    controls.follow(code.text);
    runs.clear();
    drafts.onSwitch(() => runs.clear());
    code.onChange(() => {
      controls.follow(code.text);
      runs.refresh();
      runs.foresee();
      lesson.changed();
    });

    const run = () => {
      drafts.awaitsConsent = false;
      lesson.changed();
      runs.start();
    };
    onAction(root, "run", run);
    onShortcut(frame, "Enter", run);
    onAction(root, "stop", () => runs.stop());
    onAction(root, "reset", () => drafts.reset());
    onPrinting((isPrinting) => isPrinting && runs.showStored());
    offerTakeaways(root, code, spec, lesson.address);
    if (/Mac|iP/.test(navigator.platform)) root.querySelector(".modifier")?.replaceChildren("⌘");

    this.spec = spec;
    this.code = code;
    this.#root = root;
    this.#session = session;
    this.#drafts = drafts;
    this.#runs = runs;
  }

  get host(): Element {
    return this.#root.host;
  }

  /** What later boxes build on. It is never someone else's code that the learner has not run. */
  get trustedCode(): string {
    return this.#drafts.awaitsConsent ? this.spec.source : this.code.text;
  }

  /** The code of a box that runs first has changed. */
  refresh(): void {
    this.#runs.refresh();
  }

  /** Shows the code in a link's fragment. Returns whether it could be read. */
  async openLink(fragment: string): Promise<boolean> {
    const notice = new NoticeSlot(this.#root, ".takeaway-notice");
    try {
      this.#drafts.borrow(await fromFragment(fragment));
      notice.clear();
      return true;
    } catch (error) {
      notice.show("bad-link", {}, (error as Error).message);
      return false;
    }
  }

  /** Starts Python. The editor follows once that leaves the link free. */
  async wake(): Promise<void> {
    try {
      await this.#session.warm();
      await this.#session.settled;
      if (!isSnippet(this.spec)) this.#runs.foresee();
    } catch (error) {
      this.#runs.showLoadFailure(error as Error);
    }
    await this.code.upgrade();
  }
}
