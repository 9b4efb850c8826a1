/** `<proof-box lesson="SLUG">` on another site's page. All of a page's boxes share one Python. */

import { defineProofBox } from "../box/element";
import { Lesson } from "../box/lesson";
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
  const lessons = new Map<string, Promise<Lesson>>();

  function lessonOf(slug: string): Promise<Lesson> {
    const name = names.get(slug);
    if (!name) throw new Error(`Set its lesson to one of: ${[...names.keys()].join(", ")}.`);
    const open = (html: string) => {
      const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
      return new Lesson(content, session, `${site}${slug}/`);
    };
    const lesson = lessons.get(slug) ?? download(locate(name)).then(open);
    lessons.set(slug, lesson);
    return lesson;
  }

  defineProofBox(async (host) => {
    const slug = host.getAttribute("lesson")?.replaceAll("_", "-") ?? "";
    try {
      const box = (await lessonOf(slug)).openBox(host);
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
