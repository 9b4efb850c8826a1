/**
 * Direct start: Pyodide's Emscripten module, without the JavaScript bridge and the package loader.
 * This file holds all that the worker knows of that module's internals.
 */

import createModule from "pyodide/pyodide.asm.mjs";
import type { Exports, Hooks, Machine } from "./machine";
import { systemCalls } from "./system";

const STDLIB = "/lib/python314.zip";
const HOME = "/home/web_user";
const FILES_LIMIT = 128 * 2 ** 20;
const ENOSPC = 51;
const ENVIRONMENT = {
  PYTHONHOME: "/",
  PYTHONUNBUFFERED: "1",
  PYTHONUTF8: "1",
  PYTHONHASHSEED: "0", // the light edition's seed is fixed when it is built, and the two must agree
  PYTHON_FROZEN_MODULES: "off", // the zip has them too, without docstrings
  LANG: "C.UTF-8",
  NO_COLOR: "1",
};

// biome-ignore lint/suspicious/noExplicitAny: Pyodide publishes no types for these internals
type Emscripten = any;

export interface Pyodide extends Machine {
  readFile(path: string): Uint8Array;
}

export async function startPyodide(
  module: WebAssembly.Module,
  stdlib: ArrayBuffer,
  hooks: Hooks,
  environment: Record<string, string> = {},
): Promise<Pyodide> {
  let exports!: Exports;
  const emscripten: Emscripten = {
    noInitialRun: true,
    API: {
      config: { indexURL: "", packages: [] },
      runtimeEnv: { IN_BROWSER: true, IN_BROWSER_WEB_WORKER: true },
      lockFilePromise: new Promise(() => {}),
    },
    // These make the standard streams plain devices, not terminals. Writes are taken over below.
    stdin: () => null,
    stdout() {},
    stderr() {},
    printErr() {},
    preRun: [() => prepare(emscripten, stdlib, environment)],
    instantiateWasm(imports: Emscripten, done: Emscripten) {
      const calls = systemCalls(() => exports, hooks);
      Object.assign(imports.env, calls, {
        Jsv_GetError_import: () => null,
        JsvError_Check: () => 0,
        _mktime_js: imports.env._timegm_js,
        emscripten_resize_heap(size: number) {
          const grown = calls.emscripten_resize_heap(size);
          emscripten.growMemory(exports.memory.buffer.byteLength); // renews its views of the heap
          return grown;
        },
      });
      const instance = new WebAssembly.Instance(module, imports);
      exports = instance.exports as unknown as Exports;
      done(instance, module);
    },
  };
  await createModule(emscripten);
  const { FS } = emscripten;
  redirect(FS.getStream(1), (bytes) => hooks.write(bytes, "stdout"));
  redirect(FS.getStream(2), (bytes) => hooks.write(bytes, "stderr"));
  limitFiles(emscripten);
  emscripten._Py_Initialize();
  const pristine = fileState(FS);
  return {
    exports,
    touched: () => fileState(FS) !== pristine,
    readFile: (path) => FS.readFile(path),
  };
}

function prepare({ FS, ENV }: Emscripten, stdlib: ArrayBuffer, environment: object): void {
  Object.assign(ENV, ENVIRONMENT, environment);
  FS.mkdirTree("/lib/python3.14/lib-dynload");
  FS.writeFile(STDLIB, new Uint8Array(stdlib), { canOwn: true });
  FS.chdir(HOME);
}

function redirect(stream: Emscripten, write: (bytes: Uint8Array) => void): void {
  stream.stream_ops.write = (_: unknown, heap: Int8Array, start: number, size: number) => {
    write(new Uint8Array(heap.buffer, heap.byteOffset + start, size));
    return size;
  };
}

/** Files live in JavaScript's memory, out of reach of the heap's limit. */
function limitFiles({ FS, MEMFS }: Emscripten): void {
  let used = 0;
  for (const name of ["expandFileStorage", "resizeFileStorage"]) {
    const resize = MEMFS[name];
    MEMFS[name] = (node: Emscripten, size: number) => {
      const before = node.contents.length;
      if (size > before && used + size - before > FILES_LIMIT) throw new FS.ErrnoError(ENOSPC);
      resize(node, size);
      used += node.contents.length - before;
    };
  }
}

/** Text that changes with any file, folder or open descriptor, none of which a rewind restores. */
function fileState(FS: Emscripten): string {
  const describe = (node: Emscripten): unknown => [
    node.name,
    node.mode,
    node.mtime,
    FS.isDir(node.mode) && Object.values(node.contents ?? {}).map(describe),
  ];
  const streams = FS.streams.filter(Boolean).map((s: Emscripten) => [s.fd, s.path, s.flags]);
  return JSON.stringify([FS.nextInode, FS.cwd(), streams, describe(FS.root)]);
}
