/** Gives each box and task of a lesson its shelf, with the work of those that have gone. */

import { type Draft, Shelf, versionsAt } from "./shelf";
import type { LessonSpec } from "./spec";
import { allTabs } from "./storage";

const FORMAT = 2;
/** The share of words that two openings have in common, when one is an edit of the other. */
const ALIKE = 0.5;

export class Shelves {
  readonly #lesson: LessonSpec;
  readonly #path: string;
  readonly #isEmbedded: boolean;
  readonly #prefix: string;

  /** `page` shows the lesson, whose own page is `home`. Other sites may share the origin. */
  constructor(lesson: LessonSpec, home: string, page = location.href) {
    this.#lesson = lesson;
    this.#path = pathOf(page);
    this.#isEmbedded = this.#path !== pathOf(home);
    this.#prefix = `proofbox:${FORMAT}:${segments(this.#path, lesson.slug)}`;
  }

  /** `formerName` is what format 1 called the field. `copy` counts a box's copies on the page. */
  for(key: string, formerName?: string, copy = 1): Shelf {
    const prefix = this.#prefix + segments(key);
    const isListed = Object.hasOwn(this.#lesson.openings, key);
    const opening = this.#lesson.openings[key] ?? key;
    const isAlike = (stray: Stray) => likeness(stray.opening, opening) >= ALIKE;
    // Code that a host page brings has no lesson to say which other boxes there are.
    const kin = this.#strays().filter((stray) =>
      isListed ? this.heirOf(stray.opening) === key : stray.prefix !== prefix && isAlike(stray),
    );
    return new Shelf({
      prefix,
      opening,
      spot: () => `${copy}${this.#isEmbedded ? route() : ""}`,
      kin: kin.map((stray) => stray.prefix),
      predecessor: isListed ? kin.find(isAlike)?.prefix : undefined,
      released: formerName ? this.#released(copy > 1 ? `${formerName}:${copy}` : formerName) : [],
    });
  }

  /** Of these keys, the one whose code opens most like `text`. */
  heirOf(text: string, keys = Object.keys(this.#lesson.openings)): string | undefined {
    const score = (key: string) => likeness(this.#lesson.openings[key] ?? "", text);
    return [...keys].sort((one, other) => score(other) - score(one))[0];
  }

  /** The shelves that belong to nothing in the lesson, most recently used first. */
  #strays(): Stray[] {
    const listed = Object.keys(this.#lesson.openings).map((key) => this.#prefix + segments(key));
    const stored = allTabs.keys(this.#prefix).map((key) => `${key.split(":", 5).join(":")}:`);
    return [...new Set(stored)]
      .filter((prefix) => !listed.includes(prefix))
      .flatMap((prefix) => {
        const [newest] = versionsAt(prefix).values();
        return newest ? [{ ...newest, prefix }] : [];
      })
      .sort((one, other) => other.at - one.at);
  }

  #released(name: string): Draft[] {
    const read = (key: string, borrowed: boolean): Draft[] => {
      const record = allTabs.read<Format1>(key);
      const text = record?.format === 1 ? (record.source ?? record.answer) : undefined;
      if (typeof text !== "string") return [];
      return [{ text, base: record?.base ?? "", passed: record?.passed, borrowed }];
    };
    const keys = ["/", ""].map((slash) => `proofbox:${this.#path}${slash}:${name}`);
    return keys.flatMap((key) => [...read(key, false), ...read(`${key}:link`, true)]);
  }
}

interface Stray {
  prefix: string;
  opening: string;
}

interface Format1 {
  format: number;
  base: string;
  source: string;
  answer: string;
  passed: string;
}

function segments(...names: string[]): string {
  return names.map((name) => `${encodeURIComponent(name)}:`).join("");
}

function pathOf(address: string): string {
  return new URL(address, location.href).pathname.replace(/\/(index\.html)?$/, "");
}

/** What tells a host's pages apart, beside the path. A plain anchor does not. */
function route(): string {
  return location.search + (/^#[/!][^?#]*/.exec(location.hash)?.[0] ?? "");
}

function likeness(first: string, second: string): number {
  const words = (text: string) => new Set(String(text).match(/[\p{L}\d_]+/gu));
  const [one, other] = [words(first), words(second)];
  return [...one].filter((word) => other.has(word)).length / Math.max(one.size, other.size, 1);
}
