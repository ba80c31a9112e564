// The crate, compiled for this machine.

import { outputOf } from "../scripts/shell.mjs";
import { printTable } from "./support/table.mjs";

export function run() {
  const lines = outputOf("cargo", ["bench", "--quiet", "--bench", "native"]).trim().split("\n");
  printTable(
    "The crate, natively (ms).",
    ["Job", "1e3", "1e6"],
    lines.map((line) => JSON.parse(line)),
  );
}
