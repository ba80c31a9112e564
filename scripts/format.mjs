// npm run format

import { setUpRustLinters } from "./setup/rust.mjs";
import { run, runPackage } from "./shell.mjs";

setUpRustLinters();
run("cargo", ["fmt", "--all"]);
runPackage("@biomejs/biome/bin/biome", ["check", "--write"]);
