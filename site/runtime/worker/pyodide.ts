/**
 * Direct start: Pyodide's Emscripten module, without the JavaScript bridge and the package loader.
 * This file and files.ts hold all that the worker knows of that module's internals.
 */

import createModule from "pyodide/pyodide.asm.mjs";
import type { Start } from "../messages";
import { withChannel } from "./channel";
import { type Emscripten, Files } from "./files";
import type { Exports, Hooks } from "./machine";
import { systemCalls } from "./system";

const STDLIB = "/lib/python314.zip";
const HOME = "/home/web_user";
const ENVIRONMENT = {
  PYTHONHOME: "/",
  PYTHONUNBUFFERED: "1",
  PYTHONUTF8: "1",
  PYTHONHASHSEED: "0", // the light edition's seed is fixed when it is built, and the two must agree
  PYTHON_FROZEN_MODULES: "off", // the zip has them too, without docstrings
  LANG: "C.UTF-8",
  NO_COLOR: "1",
};

export interface Pyodide {
  exports: Exports & {
    [list: `_PyImport_Frozen${string}`]: WebAssembly.Global;
    Py_NoSiteFlag: WebAssembly.Global;
    dlopen(path: number, flags: number): number;
    PyRun_SimpleString(code: number): number;
  };
  files: Files;
}

export async function startPyodide(
  { module, stdlib, avoidTrampoline }: Omit<Start, "type">,
  hooks: Hooks,
  environment: Record<string, string> = {},
): Promise<Pyodide> {
  let exports!: Pyodide["exports"];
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
    preRun: [() => prepare(emscripten, stdlib as ArrayBuffer, environment)],
    instantiateWasm(imports: Emscripten, done: Emscripten) {
      const calls = systemCalls(() => exports, hooks);
      const channel = withChannel(() => exports, hooks, { ...imports.env });
      Object.assign(imports.env, calls, channel, {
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
      exports = instance.exports as unknown as Pyodide["exports"];
      done(instance, module);
    },
  };
  const allowTrampoline = avoidTrampoline ? refuseTrampoline() : undefined;
  await createModule(emscripten);
  allowTrampoline?.();
  const { FS } = emscripten;
  redirect(FS.getStream(1), (bytes) => hooks.write(bytes, "stdout"));
  redirect(FS.getStream(2), (bytes) => hooks.write(bytes, "stderr"));
  // `site` has nothing to find here, and would bring `os` into every first download.
  new Uint8Array(exports.memory.buffer)[exports.Py_NoSiteFlag.value] = 1;
  emscripten._Py_Initialize();
  return { exports, files: new Files(emscripten) };
}

/** Pyodide has no setting for this, but does without when the engine refuses to compile it. */
function refuseTrampoline(): () => void {
  const { Module } = WebAssembly;
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [code]) {
      if (new TextDecoder().decode(code).includes("trampoline_call")) throw new Error("refused");
      return new Module(code);
    },
  });
  return () => {
    WebAssembly.Module = Module;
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
