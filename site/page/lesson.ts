/** What a lesson does, on the site and as a single file. It runs from the page's head. */

import { documentParsed } from "../box/dom";
import { defineProofBox } from "../box/element";
import { Lesson } from "../box/lesson";
import { holdsCode } from "../box/link";
import type { Session } from "../box/session";
import { connectCharts } from "./charts";
import { openTasks } from "./task-card";

export async function startLesson(session: Session): Promise<void> {
  let made: Lesson | undefined;
  const lesson = () => (made ??= new Lesson(document, session, location.href.replace(/#.*/, "")));

  // A script after each box says that its markup is complete, so Run works before the rest arrives.
  document.addEventListener("proofbox:parsed", () => {
    const host = document.currentScript?.previousElementSibling as HTMLElement;
    defineProofBox(() => {});
    const box = lesson().openBox(host, host.id);
    host.replaceChildren();
    box.wake();
    documentParsed.then(() => connectCharts(box));
  });

  await documentParsed;
  openTasks(document, lesson());
  addEventListener("hashchange", () => followLink(lesson()));
  await followLink(lesson());
}

async function followLink(lesson: Lesson): Promise<void> {
  const fragment = location.hash;
  if (!holdsCode(fragment)) return;
  const box = lesson.linkedBox(fragment) ?? (await lesson.nearestBox(fragment));
  // The tab now keeps the code. A reload must not put the link's own over the learner's edits.
  if (await box?.openLink(fragment)) history.replaceState(null, "", lesson.address);
  box?.host.scrollIntoView();
}
