/** What a lesson does, on the site and as a single file. It runs just before the first box. */

import { documentParsed } from "../box/dom";
import { defineProofBox } from "../box/element";
import { Lesson } from "../box/lesson";
import { holdsCode } from "../box/link";
import { thisTab } from "../box/storage";
import { connectCharts } from "./charts";
import { takeOver } from "./handover";
import { openTasks } from "./task-card";

const lesson = new Lesson(document, takeOver(), location.href.replace(/#.*/, ""));

// A script after each box says that its markup is complete, so Run works before the rest arrives.
document.addEventListener("proofbox:parsed", () => {
  const host = document.currentScript?.previousElementSibling as HTMLElement;
  defineProofBox(() => {});
  const box = lesson.openBox(host, host.id);
  host.replaceChildren();
  box.wake();
  documentParsed.then(() => connectCharts(box));
});

documentParsed.then(() => {
  openTasks(document, lesson);
  addEventListener("hashchange", followLink);
  followLink();
});

async function followLink(): Promise<void> {
  const fragment = location.hash;
  if (!holdsCode(fragment)) return;
  const box = lesson.linkedBox(fragment) ?? (await lesson.nearestBox(fragment));
  const isOpen = await box?.openLink(fragment);
  // The tab now keeps the code. A reload must not put the link's own over the learner's edits.
  if (isOpen && !thisTab.hasRefused) history.replaceState(null, "", lesson.address);
  box?.host.scrollIntoView();
}
