// Usage: node stock.mjs PYODIDE_MJS_URL, with a JSON list of programs on stdin.
// Prints what each program prints under stock Pyodide, or null if it fails.

import { json } from "node:stream/consumers";

const { loadPyodide } = await import(process.argv[2]);
let printed;
const pyodide = await loadPyodide({ stdout: (line) => (printed += `${line}\n`), stderr() {} });
const outputs = (await json(process.stdin)).map((program) => {
  printed = "";
  try {
    pyodide.runPython(program, { globals: pyodide.toPy({ __name__: "__main__" }) });
    return printed;
  } catch {
    return null;
  }
});
process.stdout.write(JSON.stringify(outputs), () => process.exit());
