// Runs compile_archives.py in Pyodide, since bytecode must come from the Python that will run it.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", process.argv[2]);
pyodide.runPython(readFileSync(new URL("compile_archives.py", import.meta.url), "utf8"));
