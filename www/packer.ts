/** Runs one of the two programs of scripts/build/packer on `input`, and returns its output. */
export async function runPacker(
  program: BufferSource,
  input: Uint8Array,
  effort?: number,
): Promise<ArrayBuffer> {
  let output = new ArrayBuffer(0);
  const host = {
    length: () => input.length,
    read: (to: number) => new Uint8Array(memory.buffer).set(input, to),
    write(from: number, length: number) {
      output = memory.buffer.slice(from, from + length);
    },
  };
  const { exports } = (await WebAssembly.instantiate(program, { host })).instance;
  const { memory, run } = exports as { memory: WebAssembly.Memory; run: (effort?: number) => void };
  run(effort);
  return output;
}
