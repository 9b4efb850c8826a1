/**
 * The script that other sites include. Its name never changes, so browsers may hold an old copy:
 * it only asks which hashed files are current, and hands over to them.
 */

import { documentParsed } from "../box/dom";
import type * as Embedded from "./embedded";
import { showUnavailable } from "./unavailable";

/** A module has no `currentScript`, and a classic script may not even mention `import.meta`. */
const ADDRESS_MODULE = "./embed-address.js";

async function load(script: HTMLScriptElement | null): Promise<void> {
  let site: URL | undefined;
  try {
    site = new URL(".", script?.src ?? (await import(ADDRESS_MODULE)).default);
    const response = await fetch(`${site}embed.json`, { cache: "no-cache" });
    const catalogue: Embedded.Catalogue = await response.json();
    const embedded: typeof Embedded = await import(`${site}assets/${catalogue.script}`);
    embedded.start(site, catalogue);
  } catch {
    await documentParsed;
    const cause = `${site ?? "Its site"} did not answer, or does not allow other sites to read it (CORS).`;
    for (const host of document.querySelectorAll("proof-box")) showUnavailable(host, cause);
  }
}

load(document.currentScript as HTMLScriptElement | null);
