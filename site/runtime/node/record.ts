/**
 * Usage: record MARKING_WASM STDLIB FOLDER, with the tour as JSON on stdin. Writes what the light
 * edition is made from: `marks`, set for each function that the tour called; `memory`; and
 * `everyday`, the bytecode of the modules that the tour imported.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ended } from "../worker/ending";
import { askForTicks, callGuest, remember, UNHEARD } from "../worker/machine";
import { MEMORY_LIMIT_MB } from "../worker/system";
import { startAlone } from "./alone";

const [wasm, stdlib, folder] = process.argv.slice(2) as [string, string, string];
const tour: { script: string; jobs: string[] } = JSON.parse(readFileSync(0, "utf8"));

// With no clock and no chance, every build makes the same bytes, and so the same file names.
let ticks = 0;
Date.now = () => 1e12;
performance.now = () => ticks++;
crypto.getRandomValues = (bytes) => bytes;
// Python would note the user agent, which differs between versions of Node.
Object.defineProperty(globalThis, "navigator", { value: { userAgent: "Proofbox" } });

let printed = "";
let asked = 0;
const { exports: python, files } = await startAlone(wasm, stdlib, {
  ...UNHEARD,
  write(bytes) {
    printed += new TextDecoder().decode(bytes);
  },
  // Every other call of `input` gets no line.
  request: (kind) => (kind === "line" && ++asked % 2 ? "a line\n" : ""),
});
const heap = () => new Uint8Array(python.memory.buffer);
/** The marks go to the far end of the C stack, which neither calls nor rewinds reach. */
const stack = () => heap().subarray(python.__stack_low.value, python.__stack_high.value);

callGuest(python, "harness.prepare", String(MEMORY_LIMIT_MB));
stack().fill(0);
const modules = takeTour();
writeFileSync(join(folder, "marks"), stack());

run(`__import__("_carry").carry(${JSON.stringify(modules)}, "/tmp/everyday")`);
writeFileSync(join(folder, "everyday"), files.read("/tmp/everyday"));
dropFrozenModules();
stack().fill(0);
writeFileSync(join(folder, "memory"), heap().subarray(0, python.sbrk(0)));
process.exit();

/** Returns the files of the modules that the tour imported. */
function takeTour(): string[] {
  const rewind = remember(python);
  run(tour.script);
  rewind();
  const loaded = tour.jobs.flatMap((job) => {
    askForTicks(python);
    try {
      callGuest(python, "harness.run_cell", job); // many are mistakes, and fail
    } catch (thrown) {
      if (!(thrown instanceof Ended)) throw thrown;
    }
    const listed = run("import _carry; print(*_carry.loaded_files())");
    rewind();
    return listed.trim().split(" ");
  });
  return [...new Set(loaded)];
}

function run(code: string): string {
  printed = "";
  const failure = callGuest(python, "harness.run_prelude", code);
  if (failure) throw new Error(failure);
  return printed;
}

/** Those that are needed are loaded. A read of any other now lies outside memory, and traps. */
function dropFrozenModules(): void {
  const view = new DataView(python.memory.buffer);
  const word = (address: number) => view.getUint32(address, true);
  for (const list of ["Bootstrap", "Stdlib", "Test"] as const) {
    // Each entry is four words: a name, where the bytecode lies, its size and a flag.
    for (let entry = word(python[`_PyImport_Frozen${list}`]?.value); word(entry); entry += 16) {
      heap().fill(0, word(entry + 4), word(entry + 4) + word(entry + 8));
      view.setUint32(entry + 4, 2 * MEMORY_LIMIT_MB * 2 ** 20, true);
    }
  }
}
