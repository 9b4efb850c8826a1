/** The full edition's worker. */

import { FullMachine } from "./full-machine";
import { startPyodide } from "./pyodide";
import { serve } from "./serve";

serve(async (start, hooks) => new FullMachine(await startPyodide(start, hooks), hooks));
