/** The packages that a page offers, each fetched when code first imports it. */

import type { Downloads, PackedFile } from "./download";
import { read } from "./unpack";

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

/** Unpacked packages, kept for the workers to come. */
export class Archives {
  private readonly known = new Map<string, Promise<ArrayBuffer>>();

  constructor(private readonly downloads: Downloads) {}

  of({ file }: Package): Promise<ArrayBuffer> {
    const archive = this.known.get(file.name) ?? this.fetch(file);
    this.known.set(file.name, archive);
    return archive;
  }

  private async fetch(file: PackedFile): Promise<ArrayBuffer> {
    const download = this.downloads.of(file);
    try {
      await download.done;
      return await read(download, (response) => response.arrayBuffer());
    } catch (error) {
      this.known.delete(file.name);
      this.downloads.forget(file);
      throw error;
    }
  }
}
