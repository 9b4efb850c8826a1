/** Reads a batch of jobs as JSON on stdin, and prints their outcomes as JSON. */

import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import type { Job, Python } from "../protocol";
import { type Manifest, Runner } from "../runner";
import { Threads } from "./threads";

interface Batch {
  manifest: Manifest;
  paths: Record<string, string>;
  jobs: Job[];
  timeoutMs: number;
}

/** The clock runs only while the job does, not while an edition starts. */
async function runTimed(python: Python, job: Job, timeoutMs: number) {
  let output = "";
  let attempts = 0;
  let timer: NodeJS.Timeout | undefined;
  const run = python.run(job, {
    progress: () => clearTimeout(timer),
    started() {
      output = "";
      attempts += 1;
      clearTimeout(timer);
      timer = setTimeout(run.stop, timeoutMs);
    },
    output(text) {
      output += text;
    },
  });
  const outcome = await run.outcome;
  clearTimeout(timer);
  return { ...outcome, output, attempts };
}

const { manifest, paths, jobs, timeoutMs } = (await json(process.stdin)) as Batch;
const files = async (name: string) => new Response(await readFile(paths[name] as string));
const python = new Runner(manifest, files, new Threads());
const outcomes = [];
for (const job of jobs) outcomes.push(await runTimed(python, job, timeoutMs));
process.stdout.write(JSON.stringify(outcomes), () => process.exit());
