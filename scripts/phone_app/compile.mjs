// Runs compile_archives.py in Pyodide, since bytecode must come from the Python that will run it.

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

// The columns of each instruction, which only tracebacks use, would be a fifth of the download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", process.argv[2]);
pyodide.mountNodeFS("/scripts", fileURLToPath(new URL(".", import.meta.url)));
pyodide.runPython("import runpy; runpy.run_path('/scripts/compile_archives.py', None, '__main__')");
