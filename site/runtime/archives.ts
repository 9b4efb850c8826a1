/** Files that workers are sent whole: unpacked once, and kept for the workers to come. */

import type { Downloads, PackedFile } from "./download";
import { read } from "./unpack";

export class Archives {
  private readonly coming = new Map<string, Promise<unknown>>();
  private readonly here = new Map<string, ArrayBuffer>();

  constructor(private readonly downloads: Downloads) {}

  /** After a failure, the next call tries again. */
  fetch(file: PackedFile): Promise<unknown> {
    const coming = this.coming.get(file.name) ?? this.unpack(file);
    this.coming.set(file.name, coming);
    return coming;
  }

  /** Nothing until it has arrived. */
  content(file: PackedFile): ArrayBuffer | undefined {
    return this.here.get(file.name);
  }

  private async unpack(file: PackedFile): Promise<void> {
    const download = this.downloads.of(file);
    try {
      await download.done;
      this.here.set(file.name, await read(download, (response) => response.arrayBuffer()));
    } catch (error) {
      this.coming.delete(file.name);
      this.downloads.forget(file);
      throw error;
    }
  }
}
