/**
 * Usage: compile WASM STDLIB SOURCE_ZIP OUT_ZIP ENVIRONMENT, with compile_zip.py on stdin. Runs that
 * inside Pyodide.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { copyIn, UNHEARD } from "../worker/machine";
import { startPyodide } from "../worker/pyodide";
import { readPyodide } from "./read-pyodide";

type Arguments = [string, string, string, string, string];
const [wasm, stdlib, sources, out, environment] = process.argv.slice(2) as Arguments;
const { exports: python, files } = await startPyodide(
  await readPyodide(wasm, stdlib),
  { ...UNHEARD, write: (bytes) => process.stderr.write(bytes.slice()) },
  JSON.parse(environment),
);
files.write("/tmp/sources.zip", readFileSync(sources));
if (python.PyRun_SimpleString(copyIn(python, readFileSync(0, "utf8"))[0])) process.exit(1);
writeFileSync(out, files.read("/tmp/bytecode.zip"));
process.exit();
