/** The script in the head of a lesson on the site. */

import { readSpec } from "../box/dom";
import { type Assets, Session } from "../box/session";
import { startLesson } from "./lesson";
import { isKeptOffline, keepOffline } from "./offline";

const site = new URL("..", location.href);
const session = new Session(readSpec<Assets>(document.head), (name) => `${site}assets/${name}`);
// The box shows a failure, when it asks for Python in its turn.
session.warm().catch(() => {});
session.settled.then(async () => {
  if (!isKeptOffline(site)) await session.loadRest();
  await keepOffline(site);
});
startLesson(session);
