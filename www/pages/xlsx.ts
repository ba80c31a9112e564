// The spreadsheet reader: a script of its own, which the demo page loads when a workbook is first opened.

import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import type { WorkbookScript } from "../files/workbook.ts";

(document.currentScript as WorkbookScript).read = async (file, checkSize) => {
  const bytes = await file.arrayBuffer();
  checkSize(unpackedSize(bytes));
  const sheets = (await readWorkbook(bytes)).filter(({ data }) => data.length > 0);
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    text: data.map((row) => row.map(cellText).join("\t")).join("\n"),
  }));
};

/** Reads only the archive's directory. */
function unpackedSize(bytes: ArrayBuffer): number {
  let size = 0;
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize;
    return false;
  };
  unzipSync(new Uint8Array(bytes), { filter });
  return size;
}

/** Text is put on one line, so that a line's number is its row's. */
function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON() ?? "";
  if (typeof cell === "string") return `"${cell.replace(/\s+/g, " ").replaceAll('"', '""')}"`;
  return String(cell ?? "");
}
