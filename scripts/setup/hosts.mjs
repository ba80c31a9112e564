// The site generators and the notebook that `npm run test:hosts` drives. Each function returns a command.

import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { fail, run, succeeds } from "../shell.mjs";
import { CACHE } from "./cache.mjs";
import { setUpPrograms } from "./programs.mjs";

export const setUpQuarto = () => ownOrConda("quarto", "https://quarto.org/docs/get-started");
export const setUpGeckodriver = () => ownOrConda("geckodriver", "https://github.com/mozilla/geckodriver");
export const setUpMkDocs = () => [pythonWith("mkdocs-material"), "-m", "mkdocs"];
export const setUpJupyterLab = () => [pythonWith("jupyterlab"), "-m", "jupyterlab"];

/** conda-forge's Quarto finds its parts through variables that only `micromamba run` sets. */
function ownOrConda(name, homepage) {
  if (which.sync(name, { nothrow: true })) return [name];
  if (!succeeds("micromamba", ["--version"])) {
    fail(`This needs ${name}. Install it from ${homepage}, or install micromamba, which can fetch it.`);
  }
  const prefix = join(CACHE, name);
  if (!existsSync(join(prefix, "bin", name))) {
    run("micromamba", ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", name]);
  }
  return ["micromamba", "run", "--prefix", prefix, name];
}

function pythonWith(name) {
  const folder = join(CACHE, "python");
  const python = join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python)) run(setUpPrograms("PYTHON_WITH_VENV").PYTHON_WITH_VENV, ["-m", "venv", folder]);
  if (!succeeds(python, ["-m", "pip", "show", name])) run(python, ["-m", "pip", "install", name]);
  return python;
}
