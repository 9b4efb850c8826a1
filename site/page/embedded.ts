/** `<proof-box>` on another site's page. All of a page's boxes share one Python. */

import type { Box } from "../box/box";
import { documentParsed } from "../box/dom";
import { defineProofBox } from "../box/element";
import { Lesson } from "../box/lesson";
import { type Assets, Session } from "../box/session";
import { appendTasks } from "./embedded-tasks";
import { onceInView } from "./in-view";
import { showUnavailable } from "./unavailable";

/** The current files, by their hashed names. */
export interface Catalogue extends Assets {
  /** This script. */
  script: string;
  /** Each lesson's markup. */
  lessons: Record<string, string>;
  /** The markup for code of the page's own. */
  code: string;
  taskStyles: string;
}

export function start(site: URL, catalogue: Catalogue): void {
  const locate = (name: string) => `${site}assets/${name}`;
  const session = new Session(catalogue, locate);
  const names = new Map(Object.entries(catalogue.lessons));
  const offer = `Set its lesson to one of: ${[...names.keys()].join(", ")}.`;
  const textOf = remembered((name) => download(locate(name)));
  const lessonOf = remembered(async (slug) => {
    const innerHTML = await textOf(names.get(slug) ?? catalogue.code);
    const markup = Object.assign(document.createElement("template"), { innerHTML }).content;
    return { markup, lesson: new Lesson(markup, session, `${site}${slug}/`) };
  });

  async function openLesson(host: HTMLElement, slug: string): Promise<Box | undefined> {
    if (!names.has(slug)) throw new Error(offer);
    const styling = host.hasAttribute("tasks") ? textOf(catalogue.taskStyles) : undefined;
    const [{ markup, lesson }, styles] = await Promise.all([lessonOf(slug), styling]);
    const name = host.getAttribute("box") || undefined;
    const isTasksAlone = styles && !name && !lesson.names.length;
    const box = isTasksAlone ? undefined : lesson.openBox(host, name);
    if (styles) appendTasks(host, markup, styles, lesson, name);
    return box;
  }

  async function openCode(host: HTMLElement): Promise<Box> {
    const [{ lesson }] = await Promise.all([lessonOf(""), documentParsed]);
    const code = host.querySelector("pre")?.textContent;
    if (typeof code !== "string") throw new Error(`${offer} Or put a <pre> with code inside it.`);
    return lesson.openCode(host, dedented(code));
  }

  defineProofBox(async (host) => {
    const slug = host.getAttribute("lesson")?.replaceAll("_", "-");
    try {
      const box = await (slug ? openLesson(host, slug) : openCode(host));
      if (box) onceInView(host, () => box.wake());
    } catch (error) {
      showUnavailable(host, (error as Error).message);
    }
  });
}

function remembered<Result>(make: (key: string) => Result): (key: string) => Result {
  const made = new Map<string, Result>();
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Result);
}

async function download(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}. Reload the page.`);
  return response.text();
}

/** Without the indent and the blank ends that the code has from the HTML around it. */
function dedented(code: string): string {
  const indent = code.match(/^[ \t]*(?=\S)/m)?.[0] ?? "";
  const lines = code.split("\n");
  const isShared = lines.every((line) => line.startsWith(indent) || !line.trim());
  return lines
    .map((line) => (isShared ? line.slice(indent.length) : line))
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}
