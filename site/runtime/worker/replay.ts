/**
 * A worker cannot wait for the page without special headers. So `input()` ends the attempt, and the
 * next one is given the same times and random bytes, which bring it to the same place.
 */

import type { Turn } from "../messages";

/** Of what one attempt notes. A small reading counts as this many bytes. */
const [MOST_BYTES, LEAST_BYTES] = [8 * 2 ** 20, 64];

export class Replay {
  private turn = 0;
  private used: Record<string, number> = {};
  private room = MOST_BYTES;

  constructor(readonly turns: Turn[]) {}

  /** Whether the job has been here before. */
  isBehind(): boolean {
    return this.current().typed !== undefined;
  }

  /** What the source gave at this point before, or else what it gives now. */
  recall<T>(source: string, read: () => T, size = 0): T {
    const { readings } = this.current();
    readings[source] ??= [];
    const known = readings[source] as T[];
    const index = this.used[source] ?? 0;
    this.used[source] = index + 1;
    if (index < known.length) return known[index] as T;
    const reading = read();
    this.room -= Math.max(size, LEAST_BYTES);
    if (this.room > 0) known.push(reading);
    return reading;
  }

  /** The line that was typed at this point, if any was. */
  nextLine(): string | undefined {
    const { typed } = this.current();
    if (typed !== undefined) [this.turn, this.used] = [this.turn + 1, {}];
    return typed;
  }

  private current(): Turn {
    this.turns[this.turn] ??= { readings: {} };
    return this.turns[this.turn] as Turn;
  }
}
