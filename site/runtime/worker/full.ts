/** The full edition's worker. */

import { callHarness } from "./machine";
import { startPyodide } from "./pyodide";
import { serve } from "./serve";
import { MEMORY_LIMIT_MB } from "./system";

serve(
  async ({ module, stdlib }, hooks) => {
    const machine = await startPyodide(module, stdlib as ArrayBuffer, hooks);
    callHarness(machine.exports, "prepare", String(MEMORY_LIMIT_MB));
    return machine;
  },
  (cause) => ({ type: "failed", cause }),
);
