// The package entry `localbayes`. It has no side effects and runs in Node.

export type { Note, Question, ReadOptions } from "#wasm";
export { readTable, type TableContents, type TableError } from "./table.ts";
export { init } from "./wasm.ts";
