/** What a lesson does, on the site and as a single file. It runs from the page's head. */

import { Box } from "../box/box";
import { documentParsed, find } from "../box/dom";
import { defineProofBox } from "../box/element";
import { holdsCode } from "../box/link";
import type { Session } from "../box/session";
import { showLayers } from "./charts";
import { TaskCard } from "./task-card";

export function startLesson(session: Session): void {
  // The template says when the box's markup is complete, so Run works before the rest arrives.
  document.addEventListener("proofbox:parsed", () => {
    defineProofBox((host) => setUp(host, session));
  });
}

async function setUp(host: HTMLElement, session: Session): Promise<void> {
  const box = new Box(shadowRoot(host), session, location.href);
  box.wake();
  const followLink = async () => {
    await box.drafts.followLink(location.hash);
    if (holdsCode(location.hash)) host.scrollIntoView();
  };
  addEventListener("hashchange", followLink);
  followLink();

  await documentParsed;
  showLayers(box.values);
  box.code.onChange(() => showLayers(box.values));
  for (const card of document.querySelectorAll<HTMLElement>(".task")) {
    new TaskCard(card, box.code.original, session);
  }
}

/** A browser without declarative shadow DOM leaves the template where it stands. */
function shadowRoot(host: HTMLElement): ShadowRoot {
  if (host.shadowRoot) return host.shadowRoot;
  const root = host.attachShadow({ mode: "open" });
  root.append(find<HTMLTemplateElement>(host, "template").content);
  return root;
}
