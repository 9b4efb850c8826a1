/** One lesson's boxes on a page, which is its own or one that embeds them. */

import { Box } from "./box";
import { find, readSpec } from "./dom";
import { attachFrame } from "./frame";
import { fromFragment, linkedKey } from "./link";
import type { Session } from "./session";
import { Shelves } from "./shelves";
import { type BoxSpec, type LessonSpec, MAIN_BOX } from "./spec";

/** As in publish/specs.py. */
const OPENING_LENGTH = 200;

export class Lesson {
  readonly slug: string;
  readonly shelves: Shelves;
  readonly #markup: ParentNode;
  readonly #specs = new Map<string, BoxSpec>();
  /** The boxes of one key are its copies, in the order of their numbers. */
  readonly #copies = new Map<string, Box[]>();

  /** `markup` holds what the templates wrote for the lesson, whose own page is at `address`. */
  constructor(
    markup: ParentNode,
    readonly session: Session,
    readonly address: string,
  ) {
    const spec = readSpec<LessonSpec>(find(markup, "[data-lesson]"));
    this.#markup = markup;
    this.slug = spec.slug;
    this.shelves = new Shelves(spec, address);
  }

  get names(): string[] {
    const elements = [...this.#markup.querySelectorAll("proof-box[data-kind]")];
    return elements.map((element) => element.id);
  }

  original(name: string): string {
    return this.#spec(name).source;
  }

  openBox(host: HTMLElement, name = this.names.includes(MAIN_BOX) ? MAIN_BOX : this.names[0]): Box {
    if (!name) throw new Error("This lesson has no box.");
    if (!this.names.includes(name))
      throw new Error(`Set its box to one of: ${this.names.join(", ")}.`);
    const controls = this.#element(name).querySelector("template")?.content;
    return this.#open(host, this.#spec(name), controls);
  }

  /** Code that the build never saw. */
  openCode(host: HTMLElement, source: string): Box {
    const key = source.slice(0, OPENING_LENGTH).replace(/\p{Cs}/u, "");
    const bare = { after: [], raises: false, parameters: [], variants: [] };
    return this.#open(host, {
      ...bare,
      name: "",
      key,
      fileName: "code.py",
      source,
      digest: source,
    });
  }

  /** The box that a shared link is for, if it is open. */
  linkedBox(fragment: string): Box | undefined {
    return this.#copies.get(linkedKey(fragment))?.[0];
  }

  /** The box whose code is most like a link's. The author may have edited the link's own box. */
  async nearestBox(fragment: string): Promise<Box | undefined> {
    const source = await fromFragment(fragment).catch(() => "");
    const key = this.shelves.heirOf(source.slice(0, OPENING_LENGTH), [...this.#copies.keys()]);
    return this.#copies.get(key ?? "")?.[0];
  }

  #open(host: HTMLElement, spec: BoxSpec, controls?: Node): Box {
    const copies = this.#copies.get(spec.key) ?? [];
    // A host that redraws its page makes new elements, which take over from the old ones.
    const free = copies.findIndex((box) => !box.host.isConnected);
    const index = free < 0 ? copies.length : free;
    const formerName = spec.name === MAIN_BOX ? this.slug : undefined;
    const box = new Box(attachFrame(host, this.#markup, spec, controls), spec, {
      session: this.session,
      address: this.address,
      shelf: this.shelves.for(spec.key, formerName, index + 1),
      earlier: () => ({
        original: spec.after.map((name) => this.original(name)),
        current: spec.after.map((name) => this.#current(name)),
      }),
      changed: () => this.#refreshAfter(spec.name),
    });
    copies[index] = box;
    this.#copies.set(spec.key, copies);
    this.#refreshAfter(spec.name);
    return box;
  }

  #current(name: string): string {
    const { key, source } = this.#spec(name);
    const box = this.#copies.get(key)?.find(({ host }) => host.isConnected);
    return box?.trustedCode ?? source;
  }

  #refreshAfter(name: string): void {
    for (const box of [...this.#copies.values()].flat()) {
      if (box.spec.after.includes(name)) box.refresh();
    }
  }

  /** Read once, since a lesson's page empties each element that it has opened. */
  #spec(name: string): BoxSpec {
    const element = this.#element(name);
    const spec = this.#specs.get(name) ?? {
      ...readSpec<BoxSpec>(element),
      source: find(element, ".source").textContent ?? "",
    };
    this.#specs.set(name, spec);
    return spec;
  }

  #element(name: string): HTMLElement {
    return find(this.#markup, `proof-box[data-kind][id="${CSS.escape(name)}"]`);
  }
}
