/** The script in the head of a lesson on the site. */

import { readSpec } from "../box/dom";
import { type Assets, Session } from "../box/session";
import { handOver } from "./handover";
import { OfflineCopy } from "./offline";

const site = new URL("..", location.href);
type Spec = Assets & { runsPython: boolean; needsFull: boolean };
const { runsPython, needsFull, ...assets } = readSpec<Spec>(document.head);
const session = new Session(assets, (name) => `${site}assets/${name}`);
// The box shows a failure, when it asks for Python in its turn.
if (runsPython) session.warm().catch(() => {});
handOver(session);
keepOffline(new OfflineCopy(site));

/** It all waits until the first output has left the link free. */
async function keepOffline(copy: OfflineCopy): Promise<void> {
  await (runsPython ? session.settled : new Promise((go) => addEventListener("load", go)));
  copy.begin();
  if (needsFull && !copy.isInUse) await session.loadRest();
  copy.complete();
}
