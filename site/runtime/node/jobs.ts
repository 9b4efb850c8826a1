/** Runs each line of stdin as a job as soon as it comes, and ends by printing the outcomes. */

import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { setFlagsFromString } from "node:v8";
import type { Job, Python } from "../protocol";
import { type Manifest, Runner } from "../runner";
import { Threads } from "./threads";

interface Settings {
  manifest: Manifest;
  paths: Record<string, string>;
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

// Boxes end before an optimising compiler would pay for itself.
setFlagsFromString("--liftoff-only");

const { manifest, paths, timeoutMs }: Settings = JSON.parse(process.argv[2] as string);
const files = async (name: string) => new Response(await readFile(paths[name] as string));
const python = new Runner(manifest, files, new Threads());
python.warm().catch(() => {}); // the first job reports a failure
const outcomes = [];
for await (const line of createInterface({ input: process.stdin })) {
  outcomes.push(await runTimed(python, JSON.parse(line), timeoutMs));
}
process.stdout.write(JSON.stringify(outcomes), () => process.exit());
