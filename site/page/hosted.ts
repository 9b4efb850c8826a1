/** The script in the head of a lesson on the site. */

import { readSpec } from "../box/dom";
import { type Assets, Session } from "../box/session";
import { handOver } from "./handover";
import { OfflineCopy } from "./offline";

const site = new URL("..", location.href);
const { runsPython, ...assets } = readSpec<Assets & { runsPython: boolean }>(document.head);
const session = new Session(assets, (name) => `${site}assets/${name}`);
// The box shows a failure, when it asks for Python in its turn.
if (runsPython) session.warm().catch(() => {});
handOver(session);
keepOffline(new OfflineCopy(site));

/** It all waits until the first output has left the link free. */
async function keepOffline(copy: OfflineCopy): Promise<void> {
  await (runsPython ? session.settled : new Promise((go) => addEventListener("load", go)));
  copy.begin();
  if (runsPython && !copy.isInUse) await session.loadRest();
  copy.complete();
}
