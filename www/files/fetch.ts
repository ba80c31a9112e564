import { textOf } from "../api/table.ts";
import type { Translate } from "../controls/text.ts";

/** `checkSize` may refuse a file before it is read. */
export async function fetchText(
  src: string,
  t: Translate,
  checkSize: (bytes: number) => void,
): Promise<string> {
  const response = await fetch(src).catch(() => {
    throw new Error(t("import.srcUnreachable", { src }));
  });
  if (!response.ok) throw new Error(`${src}: ${response.status} ${response.statusText}`);
  checkSize(Number(response.headers.get("content-length")));
  return textOf(await response.blob());
}
