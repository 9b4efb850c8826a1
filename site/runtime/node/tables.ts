/**
 * Usage: tables WATCHED_WASM STDLIB OUT, with read_tables.py on stdin. Writes, as JSON, where each
 * table begins and ends that the watched functions read. See tables.py.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { runAlone, startAlone } from "./alone";

/** What they read of other files' objects, such as a string that they were given, is shorter. */
const SHORTEST_TABLE = 1024;

const [wasm, stdlib, out] = process.argv.slice(2) as [string, string, string];
const { exports: python } = await startAlone(wasm, stdlib);
const statics = python.__stack_low.value;
const marks = () => new Uint8Array(python.memory.buffer, statics, statics);
marks().fill(0);
runAlone(python, readFileSync(0, "utf8"));

// Data that is not static has an export, which holds its address.
const shared = Object.values(python).flatMap((value) =>
  value instanceof WebAssembly.Global ? [value.value] : [],
);
const tables = [];
for (let start = marks().indexOf(1); start >= 0; ) {
  const end = marks().indexOf(0, start);
  const isLong = end - start >= SHORTEST_TABLE;
  if (isLong && !shared.some((at) => start <= at && at < end)) tables.push([start, end]);
  start = marks().indexOf(1, end);
}
writeFileSync(out, JSON.stringify(tables));
process.exit();
