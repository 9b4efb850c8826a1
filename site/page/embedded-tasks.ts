/** A lesson's tasks below an embedded box, in a shadow root of their own, for their own styles. */

import { find, textElement } from "../box/dom";
import type { Lesson } from "../box/lesson";
import { onceInView } from "./in-view";
import { openTasks } from "./task-card";

/** All of the tasks in `markup`, or those that build on the box named `only`. */
export function appendTasks(
  host: HTMLElement,
  markup: ParentNode,
  styles: string,
  lesson: Lesson,
  only?: string,
): void {
  const tasks = find(markup, ".tasks").cloneNode(true) as HTMLElement;
  for (const card of tasks.querySelectorAll<HTMLElement>("section.task")) {
    if (only && card.dataset.box !== only) card.remove();
    card.querySelector(".to-box")?.remove();
  }
  rebase(tasks, lesson.address);
  tasks.classList.add("embedded");

  const holder = document.createElement("div");
  const root = holder.attachShadow({ mode: "open" });
  root.append(textElement("style", styles), tasks);
  (host.shadowRoot ?? host.attachShadow({ mode: "open" })).append(holder);
  openTasks(root, lesson);
  // A task's card shows a failure, when it asks for Python in its turn.
  if (root.querySelector(".code")) onceInView(holder, () => lesson.session.warm().catch(() => {}));
}

/** The tasks' links and pictures are relative to the lesson's own page. */
function rebase(tasks: ParentNode, address: string): void {
  for (const name of ["href", "src", "srcset", "poster"]) {
    for (const element of tasks.querySelectorAll(`:is(a, img, source, video, audio)[${name}]`)) {
      const value = element.getAttribute(name) ?? "";
      const absolute = (url: string) => new URL(url, address).href;
      const candidates = /(?<=^\s*|,\s+)[^\s,]\S*(?<!,)/g;
      element.setAttribute(
        name,
        name === "srcset" ? value.replace(candidates, absolute) : absolute(value),
      );
    }
  }
}
