/** Whose code a field holds: the author's, the learner's draft, or someone else's from a link. */

import { differingSpan } from "./changes";
import type { CodeField } from "./code-field";
import { onShortcut } from "./dom";
import { NoticeSlot } from "./notices";
import { changedValues, withoutValues, withValues } from "./parameters";
import type { Desk, Draft, Shelf } from "./shelf";
import type { BoxSpec, Values } from "./spec";
import { allTabs } from "./storage";
import { VersionList } from "./version-list";

/** Deleting more characters than this at once, or half of the code, leaves a version behind. */
const LARGE_DELETION = 40;
/** So does deleting across lines, or all that was typed, unless that was no more than a slip. */
const SLIP = 3;

export type Original = Pick<BoxSpec, "source" | "digest" | "parameters">;

export class Drafts {
  /** The field holds someone else's code, which the learner has not yet chosen to run. */
  awaitsConsent = false;
  readonly #code: CodeField;
  readonly #shelf: Shelf;
  readonly #original: Original;
  readonly #notice: NoticeSlot;
  readonly #list: VersionList;
  #desk: Desk = {};
  #text = "";
  #onSwitch = () => {};

  constructor(root: HTMLElement, code: CodeField, shelf: Shelf, original: Original) {
    this.#code = code;
    this.#shelf = shelf;
    this.#original = original;
    this.#notice = new NoticeSlot(root, ".draft-notice");
    this.#list = new VersionList(root, original.source, (draft) => this.#putAside(draft));
    const typedEarly = code.text;
    this.#show(shelf.desk);
    code.onChange(() => code.text !== this.#text && this.#edited());
    if (typedEarly !== original.source) code.edit(typedEarly);
    shelf.watch(
      () => this.#explain(),
      () => this.#show(shelf.desk),
    );
    onShortcut(root, "z", () => !this.draft && this.#goBack());
  }

  get draft(): Draft | undefined {
    return this.#desk.draft;
  }

  /** Called when the field's code was replaced, rather than edited. */
  onSwitch(listener: () => void): void {
    this.#onSwitch = listener;
  }

  /** A control sets these. What it writes over, if that was typed, stays as a version. */
  set(values: Values): void {
    const text = withValues(this.#text, values, this.#original.parameters);
    if (!this.#isSameCode(text, this.#text)) this.#shelf.seal();
    this.#code.edit(text);
  }

  reset(): void {
    const { draft, before } = this.#desk;
    if (!draft && this.#text === this.#original.source) this.#onSwitch();
    else this.#switchTo({ before: draft ? this.#desk : (before ?? this.#desk) });
  }

  borrow(text: string): void {
    this.#putAside({ text, base: this.#original.digest, borrowed: true });
  }

  /** Changes what is known about the draft, and leaves its code alone. */
  amend(facts: Partial<Draft>): void {
    if (!this.draft) return;
    const draft = { ...this.draft, ...facts };
    this.#shelf.write(draft);
    this.#shelf.seal();
    this.#hold({ draft }, true);
  }

  #putAside(draft: Draft): void {
    const own = this.draft?.borrowed ? this.#desk.before : { ...this.#desk, before: undefined };
    this.#switchTo({ draft, before: draft.borrowed ? own : undefined });
  }

  #goBack(): boolean {
    const { draft, before = draft?.borrowed ? this.#shelf.commonDesk : undefined } = this.#desk;
    if (before) this.#switchTo(before);
    return before !== undefined;
  }

  #switchTo(desk: Desk): void {
    const left = this.draft;
    // Another tab may have pruned the version that this one went on showing.
    const isKept = this.#shelf.versions.some(({ text }) => this.#isSameCode(text, this.#text));
    if (left && !left.borrowed && !isKept) this.#shelf.write(left);
    this.#hold(desk, desk.draft !== undefined);
    this.#show(desk);
  }

  #show(desk: Desk): void {
    const { draft, values = {} } = desk;
    const { source, parameters } = this.#original;
    this.#shelf.seal();
    this.#text = draft?.text ?? withValues(source, values, parameters);
    this.#desk = draft && this.#isSetting(draft) ? this.#setting() : desk;
    this.awaitsConsent = draft?.borrowed === true;
    this.#code.load(this.#text);
    this.#explain();
    this.#onSwitch();
  }

  #edited(): void {
    const [was, text] = [this.#text, this.#code.text];
    const { draft: { base = this.#original.digest, borrowed = false } = {}, before } = this.#desk;
    const draft = { text, base, borrowed };
    const isTyped = !this.#isSameCode(was, text);
    const isSetting = this.#isSetting(draft);
    const { from, to } = differingSpan(was, text);
    const deleted = was.slice(from, to).trimStart();
    const isSweeping = isSetting || deleted.includes("\n");
    const mayGo = isSweeping ? SLIP : Math.min(LARGE_DELETION, was.length / 2);
    if (isTyped && deleted.length > mayGo) this.#shelf.seal();
    this.#text = text;
    if (isSetting) {
      this.#shelf.discard();
      this.#hold({ ...this.#setting(), before: isTyped ? undefined : before }, false);
    } else {
      if (isTyped) this.#shelf.write(draft);
      this.#hold({ draft, before: borrowed ? before : undefined }, isTyped);
    }
  }

  /** New tabs follow this one if it has new work to show, or if they were following it already. */
  #hold(desk: Desk, isNewWork: boolean): void {
    const codeOn = ({ draft }: Desk) => draft?.text ?? this.#original.source;
    const isFollowed = this.#isSameCode(codeOn(this.#shelf.commonDesk), codeOn(this.#desk));
    if (!desk.draft?.borrowed && (isNewWork || isFollowed)) this.#shelf.commonDesk = desk;
    this.#shelf.desk = this.#desk = desk;
    this.#explain();
  }

  #explain(): void {
    const { draft, before } = this.#desk;
    const back = () => this.#goBack();
    const adopt = () => this.amend({ base: this.#original.digest, borrowed: false });
    this.awaitsConsent &&= draft?.borrowed === true;
    if (draft?.borrowed) this.#notice.keep("shared", { adopt, leave: back });
    else if (draft?.base && draft.base !== this.#original.digest)
      this.#notice.keep("changed", { keep: adopt, renew: () => this.reset() });
    else if (before) this.#notice.keep("reset", { undo: back });
    else if (draft && allTabs.hasRefused) this.#notice.keep("unsaved");
    else this.#notice.clear();
    this.#list.show(this.#otherVersions());
  }

  /** The newest version of each code that is neither the field's nor the author's. */
  #otherVersions(): Draft[] {
    const seen = new Set([this.#plain(this.#text), this.#plain(this.#original.source)]);
    return this.#shelf.versions.filter(({ text }) => {
      const code = this.#plain(text);
      return !seen.has(code) && seen.add(code);
    });
  }

  /** The author's code with other values on offer is no draft. */
  #isSetting({ text, borrowed }: Draft): boolean {
    return !borrowed && this.#isSameCode(text, this.#original.source);
  }

  #setting(): Desk {
    return { values: changedValues(this.#text, this.#original) };
  }

  #isSameCode(one: string, other: string): boolean {
    return this.#plain(one) === this.#plain(other);
  }

  #plain(text: string): string {
    return withoutValues(text, this.#original.parameters);
  }
}
