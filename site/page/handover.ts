/**
 * A lesson has two inline scripts. The one in the head is as small as can be, and starts Python's
 * download. It leaves its session here for lesson.ts, which comes just before the first box.
 */

import type { Session } from "../box/session";

const place = document as { proofboxSession?: Session };

export function handOver(session: Session): void {
  place.proofboxSession = session;
}

export function takeOver(): Session {
  return place.proofboxSession as Session;
}
