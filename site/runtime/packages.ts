/** The packages that a page offers, each fetched when code first imports it. */

import type { PackedFile } from "./download";

/** A package, or the second part of a large one, which has the same name and comes after it. */
export interface Package {
  name: string;
  /** What can be imported from it: top-level modules, or a second part's subpackages. */
  modules: string[];
  /** The names of the packages that it depends on. */
  requires: string[];
  file: PackedFile;
}

/** Those that hold these modules, and all that they depend on, in the order of the offer. */
export function packagesFor(modules: string[], offer: Package[]): Package[] {
  const found = new Set(offer.filter((each) => each.modules.some((m) => modules.includes(m))));
  for (const { requires } of found) {
    for (const each of firstParts(requires, offer)) found.add(each);
  }
  return offer.filter((each) => found.has(each));
}

export function firstParts(names: string[], offer: Package[]): Package[] {
  return names.flatMap((name) => offer.find((each) => each.name === name) ?? []);
}

/** What a worker may hold in one version only. */
export function slotOf({ name, modules }: Package): string {
  return `${name} ${modules[0]}`;
}
