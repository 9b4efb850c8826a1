/**
 * Where the work on one box or task is kept. A desk says what the field holds, and may be
 * overwritten. A version is typed code: only the tab that began it writes to it, so none is lost.
 */

import type { Values } from "./spec";
import { allTabs, thisTab } from "./storage";

const MOST_VERSIONS = 20;
const ALWAYS_KEPT = 10;

export interface Draft {
  text: string;
  /** The digest of the author's code that it began as, or nothing if that is unknown. */
  base: string;
  /** It came from a shared link, and the learner has not adopted it. */
  borrowed?: boolean;
  /** The digest of the task that it has passed. */
  passed?: string;
}

export interface Desk {
  /** Without one, the field holds the author's code at `values`. */
  draft?: Draft;
  values?: Values;
  /** What a Reset or a shared link has put aside. */
  before?: Desk;
}

export interface Version extends Draft {
  /** When it was last written, in milliseconds. */
  at: number;
  /** How the author's code opened, by which an heir is found once the box has gone. */
  opening: string;
}

export interface Place {
  /** The start of every key of this shelf. */
  prefix: string;
  opening: string;
  /** Tells apart the fields that share the shelf: copies of a box, and a host page's routes. */
  spot(): string;
  /** The prefixes of boxes that have gone, whose versions are listed here. */
  kin: string[];
  /** The one of them that this box seems to be a new form of. */
  predecessor?: string;
  /** What format 1 kept for this field. It is read, and never written. */
  released: Draft[];
}

export class Shelf {
  readonly #place: Place;
  #spot: string;
  /** The key of the version that this tab is typing into. */
  #open: string | undefined;

  constructor(place: Place) {
    this.#place = place;
    this.#spot = place.spot();
  }

  /** What this tab held last, or else what a new tab gets. */
  get desk(): Desk {
    return whole(thisTab.read<Desk>(this.#deskKey())) ?? this.commonDesk;
  }

  set desk(desk: Desk) {
    thisTab.write(this.#deskKey(), desk);
  }

  get commonDesk(): Desk {
    const { prefix, predecessor = prefix, released } = this.#place;
    const at = (start: string) => whole(allTabs.read<Desk>(this.#deskKey(start)));
    return at(prefix) ?? at(predecessor) ?? { draft: released.find((each) => !each.borrowed) };
  }

  set commonDesk({ draft, values }: Desk) {
    allTabs.write(this.#deskKey(), { draft, values });
  }

  /** Newest first. */
  get versions(): (Draft & { at?: number })[] {
    const { prefix, kin, released } = this.#place;
    return [...versionsAt(prefix, ...kin).values(), ...released];
  }

  /** Keeps the draft in the open version, which it begins if there is none. */
  write(draft: Draft): void {
    const { prefix, opening } = this.#place;
    const isNew = !this.#open;
    this.#open ??= `${prefix}version:${Math.random().toString(36).slice(2)}`;
    allTabs.write(this.#open, { ...draft, at: Date.now(), opening } satisfies Version);
    if (isNew) prune(versionsAt(prefix));
  }

  /** The open version stays as it is for good. */
  seal(): void {
    this.#open = undefined;
  }

  /** The learner has taken back all that the open version held. */
  discard(): void {
    if (this.#open) allTabs.remove(this.#open);
    this.seal();
  }

  /** Calls back when another tab has changed the versions, and when the host's route has changed. */
  watch(onVersions: () => void, onMove: () => void): void {
    addEventListener("storage", ({ key }) => key?.startsWith(this.#place.prefix) && onVersions());
    addEventListener("hashchange", () => {
      const left = this.#spot;
      this.#spot = this.#place.spot();
      if (this.#spot !== left) onMove();
    });
  }

  #deskKey(prefix = this.#place.prefix): string {
    return `${prefix}desk:${this.#spot}`;
  }
}

/** By key, newest first. */
export function versionsAt(...prefixes: string[]): Map<string, Version> {
  const found = prefixes
    .flatMap((prefix) => allTabs.keys(`${prefix}version:`))
    .map((key) => [key, allTabs.read<Version>(key) as Version] as const)
    .filter(([, version]) => typeof version?.text === "string");
  return new Map(found.sort(([, one], [, other]) => other.at - one.at));
}

function whole(desk: Desk | undefined): Desk | undefined {
  return !desk?.draft || typeof desk.draft.text === "string" ? desk : undefined;
}

/** Past the limit, drops the older version with the fewest lines that no newer one has. */
function prune(versions: Map<string, Version>): void {
  if (versions.size <= MOST_VERSIONS) return;
  const seen = new Set<string>();
  const worths = [...versions].map(([key, { text }]) => {
    const known = seen.size;
    for (const line of text.split("\n")) seen.add(line);
    return { key, worth: seen.size - known };
  });
  const older = worths.slice(ALWAYS_KEPT);
  allTabs.remove(older.reduce((least, each) => (each.worth <= least.worth ? each : least)).key);
}
