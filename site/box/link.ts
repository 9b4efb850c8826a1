/**
 * Code in a link's fragment: `#code=1.` and then the deflated text in base64url.
 * Any box but the main one follows, as `&box=KEY`.
 */

import { MAIN_BOX } from "./spec";

const PREFIX = "#code=";
const FORMAT = "1";
const MOST_BYTES = 100_000;
const TOO_LONG = `A link holds at most ${MOST_BYTES / 1000} kB of code.`;

export function holdsCode(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export function linkedKey(fragment: string): string {
  return new URLSearchParams(fragment.slice(1)).get("box") ?? MAIN_BOX;
}

export async function toFragment(source: string, key: string): Promise<string> {
  const text = new Blob([source]);
  if (text.size > MOST_BYTES) throw new Error(`${TOO_LONG} Download the file and send that.`);
  const packed = new Response(text.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  return `${PREFIX}${FORMAT}.${code}${key === MAIN_BOX ? "" : `&box=${encodeURIComponent(key)}`}`;
}

export async function fromFragment(fragment: string): Promise<string> {
  const [format = "", base64 = ""] = fragment.slice(PREFIX.length).split(/[.&]/);
  if (Number(format) > Number(FORMAT)) throw new Error("A newer version of this site made it.");
  const text = await inflate(base64).catch(() => {
    throw new Error("It was cut short or altered on its way. Ask for it again.");
  });
  if (text.size > MOST_BYTES) throw new Error(TOO_LONG);
  return text.text();
}

/** Stops just past the limit, because a short link can inflate to a very long text. */
async function inflate(base64: string): Promise<Blob> {
  const binary = atob(base64.replace(/-/g, "+").replace(/_/g, "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  let text = new Blob();
  while (text.size <= MOST_BYTES) {
    const { value } = await reader.read();
    if (!value) break;
    text = new Blob([text, value]);
  }
  return text;
}
