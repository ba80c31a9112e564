/** Runs a new instance of scripts/build/packer on `input`, and returns its output. */
export async function runPacker(
  packer: BufferSource,
  job: "pack" | "unpack",
  input: Uint8Array,
): Promise<ArrayBuffer> {
  let output = new ArrayBuffer(0);
  const host = {
    length: () => input.length,
    read: (to: number) => new Uint8Array(memory.buffer).set(input, to),
    write(from: number, length: number) {
      output = memory.buffer.slice(from, from + length);
    },
  };
  const { exports } = (await WebAssembly.instantiate(packer, { host })).instance;
  const memory = exports.memory as WebAssembly.Memory;
  (exports[job] as () => void)();
  return output;
}
