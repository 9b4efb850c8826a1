/** The file descriptor over which host.py makes requests. It is in no file system. */

import type { Exports, Hooks } from "./machine";

const DESCRIPTOR = 9999; // beyond any that can be opened
const NEWLINE = 10;

type Transfer = (descriptor: number, parts: number, count: number, moved: number) => number;
type FileCalls = Record<"fd_read" | "fd_write", Transfer>;

/** A write is a request: its kind, a newline and its content. The reads after it give the answer. */
export function withChannel(python: () => Exports, hooks: Hooks, others: FileCalls): FileCalls {
  let answer: Uint8Array = new Uint8Array();

  function take(request: Uint8Array): number {
    const end = request.indexOf(NEWLINE);
    const kind = new TextDecoder().decode(request.subarray(0, end));
    const given = hooks.request(kind, request.subarray(end + 1));
    answer = typeof given === "string" ? new TextEncoder().encode(given) : given;
    return request.length;
  }

  function give(room: Uint8Array): number {
    const part = answer.subarray(0, room.length);
    room.set(part);
    answer = answer.subarray(part.length);
    return part.length;
  }

  const route =
    (ours: (bytes: Uint8Array) => number, other: Transfer): Transfer =>
    (descriptor, ...rest) =>
      descriptor === DESCRIPTOR ? transfer(python(), ...rest, ours) : other(descriptor, ...rest);
  return { fd_write: route(take, others.fd_write), fd_read: route(give, others.fd_read) };
}

/** Carry out a read or a write of WASI's. `move` says how many bytes of a part it moved. */
export function transfer(
  python: Exports,
  parts: number,
  count: number,
  moved: number,
  move: (bytes: Uint8Array) => number,
): number {
  const view = new DataView(python.memory.buffer);
  let total = 0;
  for (let part = parts; part < parts + 8 * count; part += 8) {
    const [start, size] = [view.getUint32(part, true), view.getUint32(part + 4, true)];
    if (size) total += move(new Uint8Array(view.buffer, start, size));
  }
  view.setUint32(moved, total, true);
  return 0;
}
