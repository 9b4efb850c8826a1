/** A started CPython, as both editions present it. */

import type { Attempt, Stream } from "../messages";

type Pointer = number;

/** The exports that the worker calls. The light edition is built with these alone. */
export interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __stack_pointer: WebAssembly.Global;
  __stack_low: WebAssembly.Global;
  __stack_high: WebAssembly.Global;
  /** The address of a flag. While it is set, the interpreter asks its host for signals. */
  Py_EMSCRIPTEN_SIGNAL_HANDLING: WebAssembly.Global;
  _PyRuntime: WebAssembly.Global;
  _PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: WebAssembly.Global;
  malloc(size: number): Pointer;
  sbrk(increment: number): Pointer;
  PyImport_ImportModule(name: Pointer): Pointer;
  PyObject_GetAttrString(object: Pointer, name: Pointer): Pointer;
  PyObject_CallOneArg(callable: Pointer, argument: Pointer): Pointer;
  PyUnicode_FromStringAndSize(text: Pointer, size: number): Pointer;
  PyBytes_AsString(bytes: Pointer): Pointer;
  PyBytes_Size(bytes: Pointer): number;
}

export interface Machine {
  exports: Exports;
  /** Do what comes before the attempt's code: compile it, or bring in its packages. */
  prepare(attempt: Attempt): void;
  /** Undo the attempt's changes to the heap, even if it was left in the middle of a call. */
  rewind(): void;
  /** Whether anything outside the heap has changed. */
  touched(): boolean;
}

/** What a running interpreter tells the worker, and asks of it. */
export interface Hooks {
  write(bytes: Uint8Array, stream: Stream): void;
  /** Comes while Python sleeps, and between its instructions. */
  tick(): void;
  /** Whether a sleep should end at once. */
  isHurried(): boolean;
  milliseconds(clock: "date" | "steady"): number;
  random(size: number): Uint8Array;
  /** Answers `request` in host.py. */
  request(kind: string, content: Uint8Array): string | Uint8Array;
}

/** The hooks of an interpreter that nobody listens to. */
export const UNHEARD: Hooks = {
  write() {},
  tick() {},
  isHurried: () => false,
  milliseconds: (clock) => (clock === "date" ? Date.now() : performance.now()),
  random: (size) => crypto.getRandomValues(new Uint8Array(size)),
  request: () => "",
};

/** WebKit cannot end a worker that stays inside WebAssembly, so ticks also let Stop work. */
export function askForTicks(python: Exports): void {
  new Uint8Array(python.memory.buffer)[python.Py_EMSCRIPTEN_SIGNAL_HANDLING.value] = 1;
}

/** Call a function in guest/, such as `harness.prepare`. Nothing is freed: the heap is rewound. */
export function callGuest(python: Exports, path: string, argument = ""): string {
  const [file, name] = path.split(".") as [string, string];
  const module = python.PyImport_ImportModule(copyIn(python, `_${file}`)[0]);
  const callable = module && python.PyObject_GetAttrString(module, copyIn(python, name)[0]);
  const text = python.PyUnicode_FromStringAndSize(...copyIn(python, argument));
  const answer = callable && python.PyObject_CallOneArg(callable, text);
  if (!answer) throw new Error("the code broke the interpreter that ran it");
  const [start, size] = [python.PyBytes_AsString(answer), python.PyBytes_Size(answer)];
  return new TextDecoder().decode(new Uint8Array(python.memory.buffer, start, size));
}

/** Put text on the heap as a C string. */
export function copyIn(python: Exports, text: string): [start: Pointer, size: number] {
  const bytes = new TextEncoder().encode(`${text}\0`);
  const start = python.malloc(bytes.length);
  new Uint8Array(python.memory.buffer).set(bytes, start);
  return [start, bytes.length - 1];
}

/** Copy the heap now. The function that is returned puts it back. */
export function remember(python: Exports): () => void {
  const heap = () => new Uint8Array(python.memory.buffer);
  // The C stack lies between the static data and the allocations, and holds nothing between calls.
  const [low, high] = [python.__stack_low.value, python.__stack_high.value];
  const statics = heap().slice(0, low);
  const allocations = heap().slice(high, python.sbrk(0));
  const stackPointer = python.__stack_pointer.value;
  return () => {
    python.__stack_pointer.value = stackPointer;
    heap().set(statics);
    heap().set(allocations, high);
  };
}
