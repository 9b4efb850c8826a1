/** The heap as a job's preludes left it, kept for the next jobs that build on the same code. */

import { type Machine, remember } from "./machine";

export class Preludes {
  private kept?: { codes: string[]; startedFrom: Machine["rewind"]; restore(): void };

  constructor(private readonly machine: Machine) {}

  /** Brings the heap as far through these as it can. Returns those that have still to run. */
  resume(codes: string[]): string[] {
    const { kept, machine } = this;
    if (kept?.startedFrom !== machine.rewind) return codes;
    if (!kept.codes.every((code, index) => code === codes[index])) return codes;
    kept.restore();
    return codes.slice(kept.codes.length);
  }

  /** These have run, have read nothing that varies, and have left the worker fit for more. */
  keep(codes: string[]): void {
    const { rewind, exports } = this.machine;
    this.kept = { codes, startedFrom: rewind, restore: remember(exports) };
  }
}
