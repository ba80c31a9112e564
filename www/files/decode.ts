// Bytes to text, in an encoding that the reader or the file names.

import { collected } from "../api/long-text.ts";
import type { Translate } from "../controls/text.ts";

const BYTES_IN_PIECE = 1 << 21;

/** Those that the import dialog offers, as TextDecoder calls them. */
export const ENCODINGS = {
  utf8: "utf-8",
  western: "windows-1252",
  central: "windows-1250",
  cyrillic: "windows-1251",
  greek: "windows-1253",
  turkish: "windows-1254",
  mac: "macintosh",
  simplified: "gb18030",
  traditional: "big5",
  japanese: "shift_jis",
  korean: "euc-kr",
  utf16: "utf-16le",
  utf16be: "utf-16be",
};

const BYTE_ORDER_MARKS: Record<string, string> = { "255,254": ENCODINGS.utf16, "254,255": ENCODINGS.utf16be };

/** UTF-8, unless the file says that it is UTF-16, as Excel's Unicode text does. */
export function statedEncoding(bytes: Uint8Array): string {
  return BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()] ?? ENCODINGS.utf8;
}

/** Bytes that are not valid in an encoding. */
export class EncodingError extends Error {}

/** The text, in pieces. A lesson is always whole in the first. */
export async function decode(
  bytes: Uint8Array,
  t: Translate,
  encoding = statedEncoding(bytes),
): Promise<string[]> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  return collected(decoded(bytes, decoder)).catch(() => {
    throw new EncodingError(t("import.badBytes", { encoding: decoder.encoding.toUpperCase() }));
  });
}

function* decoded(bytes: Uint8Array, decoder: TextDecoder): Generator<string> {
  for (let start = 0; start <= bytes.length; start += BYTES_IN_PIECE) {
    const end = start + BYTES_IN_PIECE;
    yield decoder.decode(bytes.subarray(start, end), { stream: end <= bytes.length });
  }
}
