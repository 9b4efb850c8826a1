/** The packages that a page offers, each fetched when code first imports it. */

import type { PackedFile } from "./download";

export interface Package {
  name: string;
  /** What can be imported from it, at the top level. */
  modules: string[];
  /** The names of the packages that it depends on. */
  requires: string[];
  file: PackedFile;
}

/** The packages that hold those modules, and all that they depend on. */
export function packagesFor(modules: string[], offer: Package[]): Package[] {
  const found = new Set(offer.filter((each) => each.modules.some((m) => modules.includes(m))));
  for (const { requires } of found) {
    for (const each of offer) if (requires.includes(each.name)) found.add(each);
  }
  return [...found];
}
