/** The script in the head of an exported lesson, which carries its files as data: URLs. */

import { documentParsed, find, readSpec } from "../box/dom";
import { type Assets, Session } from "../box/session";
import { handOver } from "./handover";

async function locate(name: string): Promise<string> {
  await documentParsed;
  return find<HTMLScriptElement>(document, `script[data-asset="${name}"]`).text;
}

handOver(new Session(readSpec<Assets>(document.head), locate));
