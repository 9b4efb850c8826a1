/**
 * The light edition's worker. Its module holds a Python that has already started, so there is no
 * Emscripten code and no file system. Any call for more than is answered here, like any call of a
 * function that was cut from the module, throws, and the job moves to the full edition.
 */

import type { Start } from "../messages";
import { transfer, withChannel } from "./channel";
import { lightMachine } from "./light-machine";
import type { Exports, Hooks } from "./machine";
import { serve } from "./serve";
import { systemCalls } from "./system";

const O_CREAT = 64;
const ENOENT = 44;

function missing(): never {
  throw new Error("not in the light edition");
}

function instantiate({ module, avoidTrampoline }: Start, hooks: Hooks): Exports {
  const calls: WebAssembly.ModuleImports = {
    ...systemCalls(() => python, hooks),
    _PyEM_TrampolineCall_JS: (pointer: number, a: number, b: number, c: number) =>
      python.__indirect_function_table.get(pointer)(a, b, c),
    /** To quote a syntax error, Python first tries to read a file named like the code: `<...>`. */
    __syscall_openat(_folder: number, path: number, flags: number): number {
      const isCodeName = new Uint8Array(python.memory.buffer)[path] === "<".charCodeAt(0);
      return isCodeName && !(flags & O_CREAT) ? -ENOENT : missing();
    },
    ...withChannel(() => python, hooks, {
      fd_read: missing,
      fd_write(descriptor, parts, count, written) {
        const stream = descriptor === 1 ? "stdout" : descriptor === 2 ? "stderr" : missing();
        return transfer(python, parts, count, written, (bytes) => {
          hooks.write(bytes, stream);
          return bytes.length;
        });
      },
    }),
  };
  const functions = new Proxy(calls, { get: (_, name: string) => calls[name] ?? missing });
  const nowhere = new WebAssembly.Global({ value: "i32", mutable: true });
  const python = new WebAssembly.Instance(module, {
    env: functions,
    wasi_snapshot_preview1: functions,
    "GOT.func": new Proxy({}, { get: () => nowhere }), // the addresses of WebGL's functions
  }).exports as unknown as Exports;
  const trampoline = WebAssembly.Module.customSections(module, "trampoline")[0] as ArrayBuffer;
  installTrampoline(python, avoidTrampoline ? undefined : trampoline);
  return python;
}

/**
 * CPython calls C functions through a trampoline. Pyodide's is faster than the JavaScript one above
 * and takes less stack, but older engines reject it. Address 0 selects the JavaScript one.
 */
function installTrampoline(python: Exports, code?: ArrayBuffer): void {
  const { memory, __indirect_function_table: table } = python;
  let address = 0;
  if (code && WebAssembly.validate(code)) {
    const env = { memory, __indirect_function_table: table };
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), { env });
    address = table.grow(1); // WebKit cannot call a function that `grow` itself puts there
    table.set(address, exports.trampoline_call);
  }
  const heap = new DataView(memory.buffer);
  const offset = heap.getUint32(python._PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET.value, true);
  heap.setUint32(python._PyRuntime.value + offset, address, true);
}

serve(async (start, hooks) => lightMachine(instantiate(start, hooks), hooks), {
  type: "needs-full",
});
