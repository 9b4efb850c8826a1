/** `<proof-box lesson="SLUG">` on another site's page. All of a page's boxes share one Python. */

import { Box } from "../box/box";
import { defineProofBox } from "../box/element";
import { type Assets, Session } from "../box/session";
import { showUnavailable } from "./unavailable";

export interface Catalogue extends Assets {
  /** The hashed name of this script. */
  script: string;
  /** The hashed name of each lesson's markup. */
  boxes: Record<string, string>;
}

export function start(site: URL, catalogue: Catalogue): void {
  const locate = (name: string) => `${site}assets/${name}`;
  const session = new Session(catalogue, locate);
  const names = new Map(Object.entries(catalogue.boxes));
  const markups = new Map<string, Promise<string>>();

  function markupOf(slug: string): Promise<string> {
    const name = names.get(slug);
    if (!name) throw new Error(`Set its lesson to one of: ${[...names.keys()].join(", ")}.`);
    const markup = markups.get(slug) ?? download(locate(name));
    markups.set(slug, markup);
    return markup;
  }

  defineProofBox(async (host) => {
    const slug = host.getAttribute("lesson")?.replaceAll("_", "-") ?? "";
    try {
      const markup = await markupOf(slug);
      const root = host.attachShadow({ mode: "open" });
      root.innerHTML = markup;
      const box = new Box(root, session, `${site}${slug}/`);
      onceInView(host, () => box.wake());
    } catch (error) {
      showUnavailable(host, (error as Error).message);
    }
  });
}

async function download(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}. Reload the page.`);
  return response.text();
}

function onceInView(element: Element, act: () => void): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    act();
  });
  observer.observe(element);
}
