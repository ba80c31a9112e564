import type { Translate } from "../controls/text.ts";
import { decode } from "./decode.ts";

/** The text in pieces. `checkSize` may refuse a file before it is read. */
export async function fetchText(
  src: string,
  t: Translate,
  checkSize: (bytes: number) => void,
  encoding?: string,
): Promise<string[]> {
  const response = await fetch(src).catch(() => {
    throw new Error(t("import.srcUnreachable", { src }));
  });
  if (!response.ok) throw new Error(`${src}: ${response.status} ${response.statusText}`);
  checkSize(Number(response.headers.get("content-length")));
  const file = await response.blob();
  checkSize(file.size);
  return decode(new Uint8Array(await file.arrayBuffer()), t, encoding);
}
