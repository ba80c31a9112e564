import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { folderWith, runIn } from "../hosts/programs.mjs";

/** Every build here shares its compiled dependencies with the checkout. */
export const SHARED_TARGET = { CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? "target") };

/** A new git repository of the checkout's files as they are now, committed or not. */
export function freshRepository() {
  const folder = folderWith();
  const files = runIn(".", ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split(
    "\0",
  );
  for (const file of files.filter(existsSync)) cpSync(file, join(folder, file));
  const git = (...args) => runIn(folder, ["git", "-c", "user.name=test", "-c", "user.email=", ...args]);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message", "The project");
  return folder;
}
