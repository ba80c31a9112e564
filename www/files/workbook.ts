// Excel workbooks, through a reader that is loaded on demand.

import { checkTableSize } from "#wasm";
import type { Session } from "../controls/session.ts";
import { messageOf } from "../controls/text.ts";

export interface Sheet {
  name?: string;
  text: string;
  /** Whether that is only the beginning of a long file. */
  isCut?: boolean;
  /** The addresses of the formulas that were saved without their values. */
  unsaved?: string[];
}

/** The script leaves its reader on its own element. It gives each visible sheet that has cells. */
export interface WorkbookScript extends HTMLScriptElement {
  read(file: Blob, checkSize: (bytes: number) => void): Promise<Sheet[]>;
}

let loaded: WorkbookScript | undefined;

export async function sheetsOf({ t, isStandalone }: Session, file: File): Promise<Sheet[]> {
  // Only our own pages are known to have the reader beside them.
  if (!isStandalone || !/\.xls[xm]$/i.test(file.name)) throw new Error(t("import.saveAsCsv"));
  checkTableSize(file.size);
  loaded ??= await new Promise<WorkbookScript>((resolve, reject) => {
    const script = document.createElement("script") as WorkbookScript;
    script.src = "xlsx.js";
    script.onload = () => resolve(script);
    script.onerror = () => reject(new Error(t("import.noReader")));
    document.head.append(script);
  });
  const sheets = await loaded.read(file, checkTableSize).catch((error) => {
    throw new Error(t("import.badWorkbook", { cause: messageOf(error) }));
  });
  if (sheets.length === 0) throw new Error(t("import.emptyWorkbook"));
  return sheets;
}
