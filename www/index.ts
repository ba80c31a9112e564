// The package entry `localbayes`. It has no side effects and runs in Node.

export { init } from "./wasm.ts";
