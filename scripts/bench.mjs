// npm run bench [-- arguments for benches/run.mjs]

import { buildDist } from "./build/dist.mjs";
import { setUpPrograms } from "./setup/programs.mjs";
import { run } from "./shell.mjs";

const programs = setUpPrograms("CHROMIUM", "RSCRIPT", "PYTHON");
await buildDist();
run(process.execPath, ["benches/run.mjs", ...process.argv.slice(2)], programs);
