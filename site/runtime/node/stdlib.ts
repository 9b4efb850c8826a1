/** Usage: stdlib WASM SOURCE_ZIP OUT_ZIP. Compiles the stdlib inside Pyodide, for its bytecode. */

import { readFileSync, writeFileSync } from "node:fs";
import { callHarness } from "../worker/machine";
import { startPyodide } from "../worker/pyodide";

const [wasm, sources, out] = process.argv.slice(2) as [string, string, string];
const module = await WebAssembly.compile(readFileSync(wasm));
const stdlib = new Uint8Array(readFileSync(sources)).buffer;
const python = await startPyodide(
  module,
  stdlib,
  { write() {}, tick() {} },
  // Nobody is shown the stdlib's frames, so its bytecode needs no column numbers.
  { PYTHONNODEBUGRANGES: "1" },
);
const failure = callHarness(python.exports, "run_source", readFileSync(0, "utf8"));
if (failure) throw new Error(failure);
writeFileSync(out, python.readFile("/tmp/bytecode.zip"));
process.exit();
