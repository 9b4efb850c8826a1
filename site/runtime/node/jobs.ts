/**
 * Usage: jobs MANIFEST. Runs each line of stdin as a job, and prints its outcome as a line, in
 * order. A file's name is its path from this script.
 */

import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Package } from "../packages";
import type { Job } from "../protocol";
import { type Manifest, Runner, type Watcher } from "../runner";
import { Threads } from "./threads";

interface Line {
  job: Job;
  offer: Package[];
  timeoutMs: number;
}

/** The clock runs only while the job does, not while an edition starts. */
async function runTimed(python: Runner, { job, offer, timeoutMs }: Line) {
  let output = "";
  let pictures: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  const needs = { full: python === full, packages: [] as string[] };
  const watcher: Watcher = {
    progress() {},
    started() {
      [output, pictures] = ["", []];
      timer = setTimeout(run.stop, timeoutMs);
    },
    output(text) {
      output += text;
    },
    picture: (dataUrl) => pictures.push(dataUrl),
    needs(edition, packages) {
      clearTimeout(timer);
      Object.assign(needs, { full: edition === "full", packages });
      if (needs.full && python === light) run.stop();
    },
  };
  const run = python.run(job, watcher, offer);
  const outcome = await run.outcome;
  clearTimeout(timer);
  return { ...outcome, output, pictures, needs };
}

const beside = (name: string) => resolve(dirname(process.argv[1] as string), name);
const files = async (name: string) => new Response(await readFile(beside(name)));
const hosts = { light: new Threads(), full: new Threads() };
const manifest: Manifest = JSON.parse(process.argv[2] as string);
const light = new Runner(manifest, files, hosts);
const full = new Runner({ ...manifest, opening: [] }, files, hosts);
light.warm().catch(() => {}); // the first job reports a failure
process.stdin.on("end", () => process.exit()); // nobody is left to hear the outcome

// A job that leaves the light edition waits its turn on the full one, while later jobs go on.
let onFull: Promise<unknown> = Promise.resolve();
let printed = Promise.resolve();
for await (const text of createInterface({ input: process.stdin })) {
  const line: Line = JSON.parse(text);
  const tried = await runTimed(light, line);
  if (tried.needs.full) onFull = onFull.then(() => runTimed(full, line));
  const outcome = tried.needs.full ? onFull : tried;
  printed = printed.then(async () => console.log(JSON.stringify(await outcome)));
}
