/** Whose code the editor holds: the original, the learner's draft, or an edit from a link. */

import type { CodeField } from "./code-field";
import { fromFragment, holdsCode } from "./link";
import { NoticeSlot } from "./notices";
import { Saved } from "./storage";

export class Drafts {
  /** The editor holds someone else's code, which the learner has not yet chosen to run. */
  awaitsConsent = false;
  readonly #code: CodeField;
  readonly #digest: string;
  readonly #notice: NoticeSlot;
  readonly #clearOutput: () => void;
  readonly #own: Saved<"base" | "source">;
  /** Edits to a link's code are saved apart, so that they never replace the learner's draft. */
  readonly #borrowed: Saved<"base" | "source">;
  /** The digest of the box that the draft was made from. */
  #base: string;
  #visit: { fragment: string; ownSource: string } | undefined;
  #offersUndo = false;

  constructor(root: ParentNode, name: string, digest: string, code: CodeField, clear: () => void) {
    this.#code = code;
    this.#digest = digest;
    this.#clearOutput = clear;
    this.#notice = new NoticeSlot(root, ".draft-notice");
    this.#own = new Saved(name, ["base", "source"]);
    this.#borrowed = new Saved(`${name}:link`, ["base", "source"]);
    const draft = this.#own.read();
    if (draft) code.text = draft.source;
    this.#base = draft && draft.source !== code.original ? draft.base : digest;
    this.#explain();
    code.onChange(() => {
      this.#save();
      if (this.#offersUndo) this.#explain();
    });
  }

  reset(): void {
    const [source, base] = [this.#code.text, this.#base];
    this.#clearOutput();
    if (source === this.#code.original) return;
    if (!this.#visit) this.#base = this.#digest;
    this.#code.text = this.#code.original;
    const undo = () => {
      this.#base = base;
      this.#clearOutput();
      this.#code.text = source;
    };
    this.#notice.show("reset", { undo });
    this.#offersUndo = true;
  }

  /** Shows the code in the address's fragment, if it holds any. */
  async followLink(fragment: string): Promise<void> {
    if (!holdsCode(fragment)) return;
    try {
      const source = await fromFragment(fragment);
      const edited = this.#borrowed.read();
      this.#visit = { fragment, ownSource: this.#visit?.ownSource ?? this.#code.text };
      this.awaitsConsent = true;
      this.#clearOutput();
      this.#code.text = edited?.base === fragment ? edited.source : source;
      this.#explain();
    } catch (error) {
      this.#notice.show("bad-link", { dismiss: () => this.#explain() }, (error as Error).message);
    }
  }

  #leaveLink(): void {
    this.#code.text = this.#visit?.ownSource ?? this.#code.text;
    this.#visit = undefined;
    this.awaitsConsent = false;
    this.#borrowed.write(undefined);
    history.replaceState(null, "", location.pathname + location.search);
    this.#clearOutput();
    this.#explain();
  }

  #keepOldDraft(): void {
    this.#base = this.#digest;
    this.#save();
    this.#explain();
  }

  #explain(): void {
    this.#offersUndo = false;
    if (this.#visit) {
      this.#notice.show("shared", { leave: () => this.#leaveLink() });
    } else if (this.#base !== this.#digest) {
      this.#notice.show("changed", { keep: () => this.#keepOldDraft(), renew: () => this.reset() });
    } else {
      this.#notice.clear();
    }
  }

  #save(): void {
    const source = this.#code.text;
    if (this.#visit) this.#borrowed.write({ base: this.#visit.fragment, source });
    else this.#own.write(source === this.#code.original ? undefined : { base: this.#base, source });
  }
}
