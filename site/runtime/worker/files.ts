/** The full edition's files. They live in JavaScript's memory, where no rewind reaches them. */

// biome-ignore lint/suspicious/noExplicitAny: Pyodide publishes no types for these internals
export type Emscripten = any;

const LIMIT = 128 * 2 ** 20;
const ENOSPC = 51;
const NEWLINE = 10;

export class Files {
  private room = Number.POSITIVE_INFINITY;
  private settled = "";

  constructor(private readonly emscripten: Emscripten) {
    const { FS, MEMFS } = emscripten;
    for (const name of ["expandFileStorage", "resizeFileStorage"]) {
      const resize = MEMFS[name];
      MEMFS[name] = (node: Emscripten, size: number) => {
        const before = node.contents.length;
        if (size > before && size - before > this.room) throw new FS.ErrnoError(ENOSPC);
        resize(node, size);
        this.room -= node.contents.length - before;
      };
    }
  }

  read(path: string): Uint8Array {
    return this.emscripten.FS.readFile(path);
  }

  write(path: string, content: Uint8Array): void {
    this.emscripten.FS.writeFile(path, content, { canOwn: true });
  }

  /** Writes out an archive that archives.py made. Returns the paths of its files. */
  unpack(archive: Uint8Array, folder: string): string[] {
    let end = archive.indexOf(NEWLINE) + 1;
    const sizes: [string, number][] = JSON.parse(
      new TextDecoder().decode(archive.subarray(0, end)),
    );
    return sizes.map(([name, size]) => {
      const path = `${folder}/${name}`;
      this.emscripten.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      end += size;
      this.write(path, archive.subarray(end - size, end));
      return path;
    });
  }

  /** Make changes that count neither against the limit nor as touches. */
  setUp(change: () => void): void {
    this.room = Number.POSITIVE_INFINITY;
    change();
    this.room = LIMIT;
    this.settled = this.state();
  }

  touched(): boolean {
    return this.state() !== this.settled;
  }

  /** Text that changes with any file, folder, open descriptor or linked library. */
  private state(): string {
    const { FS, LDSO } = this.emscripten;
    const describe = (node: Emscripten): unknown => [
      node.name,
      node.mode,
      node.mtime,
      FS.isDir(node.mode) && Object.values(node.contents ?? {}).map(describe),
    ];
    const streams = FS.streams.filter(Boolean).map((s: Emscripten) => [s.fd, s.path, s.flags]);
    const libraries = Object.keys(LDSO.loadedLibsByName);
    return JSON.stringify([FS.nextInode, FS.cwd(), streams, libraries, describe(FS.root)]);
  }
}
