/** The script at the end of the list of lessons: which tasks this browser has passed. */

import { find, readSpec } from "../box/dom";
import { hasPassed, type Tick } from "../box/ticks";
import { OfflineCopy } from "./offline";

function showProgress(): void {
  for (const lesson of document.querySelectorAll<HTMLElement>(".lessons > li")) {
    const marks = lesson.querySelectorAll<HTMLElement>(".ticks li");
    if (!marks.length) continue;
    const { href } = find<HTMLAnchorElement>(lesson, "h2 a");
    const passed = readSpec<Tick[]>(lesson).map((tick) => hasPassed(href, tick));
    marks.forEach((mark, index) => {
      mark.toggleAttribute("data-passed", passed[index]);
      find(mark, ".state").textContent = passed[index] ? ": passed" : "";
    });
    const count = passed.filter(Boolean).length;
    find(lesson, ".passed").textContent = count ? `, ${count} passed` : "";
  }
}

showProgress();
// Back shows the page as it was left, and a task may be passed in another tab.
addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
new OfflineCopy(new URL(".", location.href));
