/**
 * Usage: convert WASM STDLIB GIVEN MADE ENVIRONMENT, with Python on stdin. Runs that inside Pyodide,
 * to make one file from another.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { runAlone, startAlone } from "./alone";

type Arguments = [string, string, string, string, string];
const [wasm, stdlib, given, made, environment] = process.argv.slice(2) as Arguments;
const { exports, files } = await startAlone(wasm, stdlib, undefined, JSON.parse(environment));
files.write("/tmp/given.zip", readFileSync(given));
runAlone(exports, readFileSync(0, "utf8"));
writeFileSync(made, files.read("/tmp/made"));
process.exit();
