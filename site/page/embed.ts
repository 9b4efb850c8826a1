/**
 * The script that other sites include. Its name never changes, so browsers may hold an old copy:
 * it only asks which hashed files are current, and hands over to them.
 */

import { documentParsed } from "../box/dom";
import type * as Embedded from "./embedded";
import { showUnavailable } from "./unavailable";

async function load(site: URL): Promise<void> {
  try {
    const response = await fetch(`${site}embed.json`, { cache: "no-cache" });
    const catalogue: Embedded.Catalogue = await response.json();
    const embedded: typeof Embedded = await import(`${site}assets/${catalogue.script}`);
    embedded.start(site, catalogue);
  } catch {
    await documentParsed;
    const cause = `${site} did not answer, or does not allow other sites to read it (CORS).`;
    for (const host of document.querySelectorAll("proof-box")) showUnavailable(host, cause);
  }
}

load(new URL(".", (document.currentScript as HTMLScriptElement).src));
