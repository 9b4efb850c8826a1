/**
 * Sends output to the page. A busy worker has no timers, and what it holds back is lost on Stop, so
 * each write goes at once. But messages are slow, so a flood is gathered and sent once a frame.
 */

import type { Chunk } from "../messages";

const WRITES_BEFORE_GATHERING = 400;
const FRAME_MS = 16;

export class Outbox {
  private writes = 0;
  private sentAt = 0;
  private held: Chunk[] = [];

  constructor(private readonly send: (chunks: Chunk[]) => void) {}

  add(chunk: Chunk): void {
    const last = this.held.at(-1);
    if (last && "text" in last && "text" in chunk && last.stream === chunk.stream) {
      last.text += chunk.text;
    } else {
      this.held.push(chunk);
    }
    if (++this.writes <= WRITES_BEFORE_GATHERING) this.flush();
  }

  tick(): void {
    if (this.held.length && performance.now() - this.sentAt >= FRAME_MS) this.flush();
  }

  flush(): void {
    if (this.held.length) this.send(this.held.splice(0));
    this.sentAt = performance.now();
  }
}
