/**
 * Usage: compile WASM STDLIB SOURCE_ZIP OUT_ZIP ENVIRONMENT, with compile_zip.py on stdin. Runs that
 * inside Pyodide.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { runAlone, startAlone } from "./alone";

type Arguments = [string, string, string, string, string];
const [wasm, stdlib, sources, out, environment] = process.argv.slice(2) as Arguments;
const { exports, files } = await startAlone(wasm, stdlib, undefined, JSON.parse(environment));
files.write("/tmp/sources.zip", readFileSync(sources));
runAlone(exports, readFileSync(0, "utf8"));
writeFileSync(out, files.read("/tmp/bytecode.zip"));
process.exit();
