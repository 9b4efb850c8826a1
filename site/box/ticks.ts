/** Whether a task is passed. The list of lessons asks this too, with no card at hand. */

import type { Draft } from "./shelf";
import { Shelves } from "./shelves";

export interface Tick {
  lesson: string;
  key: string;
  title: string;
  /** Changes with anything that the check depends on. */
  digest: string;
  /** The right choice, if the task has choices. The build has seen each of the others fail. */
  right: string | null;
}

/** What format 1 called the task. */
export function formerName({ title }: Tick): string {
  return `task:${title}`;
}

export function earns(draft: Draft | undefined, { digest, right }: Tick): boolean {
  if (!draft?.passed) return false;
  return right === null ? draft.passed === digest : draft.text === right;
}

export function hasPassed(lessonUrl: string, tick: Tick): boolean {
  const shelves = new Shelves({ slug: tick.lesson, openings: {} }, lessonUrl, lessonUrl);
  return earns(shelves.for(tick.key, formerName(tick)).commonDesk.draft, tick);
}
