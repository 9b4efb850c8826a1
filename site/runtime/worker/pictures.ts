/** Pictures as data URLs, up to a limit. In an `<img>`, an SVG runs no script and fetches nothing. */

import { Ended, failed } from "./ending";

const [MOST_PICTURES, MOST_MB] = [100, 20];
const TOO_MANY = `One run may show at most ${MOST_PICTURES} pictures, of ${MOST_MB} MB in all.`;
const TYPES = { svg: "image/svg+xml", png: "image/png" };

export class Pictures {
  private count = 0;
  private bytes = 0;

  dataUrl(kind: keyof typeof TYPES, content: Uint8Array): string {
    this.bytes += content.length;
    if (++this.count > MOST_PICTURES || this.bytes > MOST_MB * 2 ** 20) {
      throw new Ended(failed(TOO_MANY));
    }
    const binary = Array.from(content, (byte) => String.fromCharCode(byte)).join("");
    return `data:${TYPES[kind]};base64,${btoa(binary)}`;
  }
}
