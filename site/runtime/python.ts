/** Python for a page. */

import type { FileSource, Python } from "./protocol";
import { type Manifest, Runner } from "./runner";
import { Sandbox } from "./sandbox";

export type { Manifest };

/** Nothing is fetched or started until the first call on the result. */
export function createPython(manifest: Manifest, files: FileSource): Python {
  const sandbox = new Sandbox();
  return new Runner(manifest, files, { light: sandbox, full: sandbox });
}
