/** Python's bytes as text, up to a limit. */

import type { Stream } from "../messages";
import { Ended, finished } from "./ending";

const OUTPUT_LIMIT = 100_000;

export class Output {
  private room = OUTPUT_LIMIT;
  // One decoder a stream, because a character may be split across that stream's writes.
  private readonly decoders = { stdout: decoder(), stderr: decoder() };

  constructor(private readonly show: (text: string, stream: Stream) => void) {}

  write(bytes: Uint8Array, stream: Stream): void {
    // A character takes at most four bytes, so whatever lies beyond is past the limit.
    const head = bytes.subarray(0, 4 * (this.room + 2));
    this.emit(this.decoders[stream].decode(head, { stream: true }), stream);
  }

  /** Show a character that was left unfinished. */
  end(): void {
    this.emit(this.decoders.stdout.decode(), "stdout");
    this.emit(this.decoders.stderr.decode(), "stderr");
  }

  private emit(text: string, stream: Stream): void {
    const characters = [...text];
    const kept = characters.slice(0, this.room);
    this.room -= kept.length;
    if (kept.length) this.show(kept.join(""), stream);
    if (kept.length < characters.length) {
      throw new Ended(finished({ state: "stopped", cutAt: OUTPUT_LIMIT }));
    }
  }
}

function decoder() {
  return new TextDecoder("utf-8", { ignoreBOM: true });
}
