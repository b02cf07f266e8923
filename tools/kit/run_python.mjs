// Calls one function of a Python script in Pyodide. See pyodide.py for the arguments.
import { readFileSync } from "node:fs";
import { argv } from "node:process";

const [runtime, script, task, mounts] = argv.slice(2);
const pyodide = await (await import(runtime)).loadPyodide();
for (const [at, folder] of Object.entries(JSON.parse(mounts))) pyodide.mountNodeFS(at, folder);
pyodide.runPython(`${readFileSync(script, "utf8")}\n${task}()`);
