/** The calls from CPython to its host that both editions answer alike. */

import { Ended, failed, finished } from "./ending";
import type { Exports, Hooks } from "./machine";

export const MEMORY_LIMIT_MB = 512;
const PAGE = 65_536;
const DAY_MS = 86_400_000;

export function systemCalls(python: () => Exports, hooks: Hooks) {
  const memory = () => python().memory;
  const view = () => new DataView(memory().buffer);

  let skippedMs = 0;

  function exit(status: number): never {
    const message = `The code exited with status ${status}.`;
    throw new Ended(status ? failed(message) : finished({ state: "done" }));
  }

  /** Fill a `struct tm`. Local time is UTC, so that code prints the same for every learner. */
  function splitTime(seconds: bigint, tm: number): void {
    const date = new Date(Number(seconds) * 1000);
    const newYear = new Date(date).setUTCMonth(0, 1);
    new Int32Array(memory().buffer, tm).set([
      date.getUTCSeconds(),
      date.getUTCMinutes(),
      date.getUTCHours(),
      date.getUTCDate(),
      date.getUTCMonth(),
      date.getUTCFullYear() - 1900,
      date.getUTCDay(),
      (date.getTime() - newYear) / DAY_MS,
      0, // tm_isdst
      0, // tm_gmtoff
    ]);
  }

  return {
    exit,
    proc_exit: exit,
    _gmtime_js: splitTime,
    _localtime_js: splitTime,
    _tzset_js(_offset: number, _daylight: number, ...names: number[]): void {
      for (const name of names) new Uint8Array(memory().buffer).set([85, 84, 67, 0], name); // UTC
    },
    emscripten_date_now: () => hooks.milliseconds("date"),
    /** `time.sleep` spins on this. */
    emscripten_get_now(): number {
      hooks.tick();
      if (hooks.isHurried()) skippedMs += DAY_MS;
      return performance.now() + skippedMs;
    },
    _Py_CheckEmscriptenSignals_Helper(): number {
      hooks.tick();
      return 0;
    },
    clock_time_get(clock: number, _precision: bigint, time: number): number {
      const milliseconds = hooks.milliseconds(clock === 0 ? "date" : "steady");
      view().setBigInt64(time, BigInt(Math.round(milliseconds * 1e3)) * 1000n, true);
      return 0;
    },
    random_get(start: number, size: number): number {
      const bytes = new Uint8Array(memory().buffer, start, size);
      // getRandomValues fills at most one page a call.
      for (let at = 0; at < size; at += PAGE)
        bytes.set(hooks.random(Math.min(PAGE, size - at)), at);
      return 0;
    },
    /** A refusal becomes a MemoryError in Python. */
    emscripten_resize_heap(request: number): boolean {
      const [size, limit] = [memory().buffer.byteLength, MEMORY_LIMIT_MB * 2 ** 20];
      const wanted = request >>> 0;
      if (wanted > limit) return false;
      try {
        memory().grow(Math.ceil((Math.min(Math.max(wanted, size * 1.25), limit) - size) / PAGE));
        return true;
      } catch {
        return false;
      }
    },
  };
}
