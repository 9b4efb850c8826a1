/** Pyodide for the steps of the build, with no worker around it. */

import { readFileSync } from "node:fs";
import { copyIn, type Hooks, UNHEARD } from "../worker/machine";
import { type Pyodide, startPyodide } from "../worker/pyodide";

const TO_STDERR: Hooks = { ...UNHEARD, write: (bytes) => process.stderr.write(bytes.slice()) };

export async function startAlone(
  wasm: string,
  stdlib: string,
  hooks = TO_STDERR,
  environment = {},
) {
  const module = await WebAssembly.compile(readFileSync(wasm));
  const files = { module, stdlib: new Uint8Array(readFileSync(stdlib)).buffer };
  // The trampoline's address would land on the heap.
  return startPyodide({ ...files, avoidTrampoline: true }, hooks, environment);
}

export function runAlone(python: Pyodide["exports"], code: string): void {
  if (python.PyRun_SimpleString(copyIn(python, code)[0])) process.exit(1);
}
