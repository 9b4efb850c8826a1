/** The full edition, with two copies of its heap: a bare one, and one with packages imported. */

import type { Attempt } from "../messages";
import { callGuest, copyIn, type Hooks, type Machine, remember, UNHEARD } from "./machine";
import type { Pyodide } from "./pyodide";
import { MEMORY_LIMIT_MB } from "./system";

const FOLDER = "/packages"; // as in packages.py
const RTLD_NOW = 2;

export class FullMachine implements Machine {
  readonly exports: Pyodide["exports"];
  rewind: () => void;
  private bare: () => void;
  private imported?: { key: string; rewind: () => void };

  constructor(
    private readonly pyodide: Pyodide,
    private readonly hooks: Hooks,
  ) {
    this.exports = pyodide.exports;
    pyodide.files.setUp(() => callGuest(this.exports, "harness.prepare", String(MEMORY_LIMIT_MB)));
    this.rewind = this.bare = remember(this.exports);
  }

  prepare(attempt: Attempt): void {
    for (const { name, archive } of attempt.packages) if (archive) this.install(name, archive);
    const wanted = attempt.imports.length ? this.withImports(attempt) : this.bare;
    if (wanted !== this.rewind) wanted();
    this.rewind = wanted;
  }

  touched(): boolean {
    return this.pyodide.files.touched();
  }

  /** No rewind can unlink a library, so all are linked now, and become part of the bare heap. */
  private install(name: string, archive: ArrayBuffer): void {
    const { exports: python, files } = this.pyodide;
    files.setUp(() => {
      const paths = files.unpack(new Uint8Array(archive), `${FOLDER}/${name}`);
      const libraries = paths.filter((path) => path.endsWith(".so"));
      this.bare();
      // If one cannot be linked, the code that imports it is told why.
      for (const path of libraries) python.dlopen(copyIn(python, path)[0], RTLD_NOW);
    });
    this.rewind = this.bare = remember(python);
    this.imported = undefined;
  }

  private withImports({ offered, imports, packages }: Attempt): () => void {
    const names = [...new Set(packages.map(({ name }) => name))].join(" ");
    const topLevel = imports.filter((module) => !module.includes("."));
    const key = JSON.stringify([offered, topLevel, names]);
    if (this.imported?.key !== key) {
      const findPackages = () => {
        this.bare();
        callGuest(this.exports, "packages.put_on_path", names);
      };
      findPackages();
      if (!this.importsQuietly(topLevel, offered)) findPackages();
      this.imported = { key, rewind: remember(this.exports) };
    }
    return this.imported.rewind;
  }

  /** An import that prints, fails or draws random numbers is left for each run to do itself. */
  private importsQuietly(imports: string[], offered: string[]): boolean {
    let isQuiet = true;
    Object.assign(this.hooks, UNHEARD, {
      write() {
        isQuiet = false;
      },
      random(size) {
        isQuiet = false;
        return UNHEARD.random(size);
      },
      request(kind, content) {
        isQuiet &&= kind === "import" && !offered.includes(new TextDecoder().decode(content));
        return "";
      },
    } satisfies Partial<Hooks>);
    return !callGuest(this.exports, "packages.import_all", imports.join(" ")) && isQuiet;
  }
}
