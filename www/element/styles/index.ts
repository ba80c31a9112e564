import { PALETTE_CSS } from "../theme.ts";
import base from "./base.css";
import controls from "./controls.css";
import dialog from "./dialog.css";
import files from "./files.css";
import inference from "./inference.css";
import layout from "./layout.css";
import lessons from "./lessons.css";
import local from "./local.css";
import maps from "./maps.css";
import plot from "./plot.css";
import present from "./present.css";
import share from "./share.css";
import toolbar from "./toolbar.css";

let sheet: CSSStyleSheet | undefined;

/** One sheet for all elements. A strict content security policy would block a `<style>`. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(
      [
        PALETTE_CSS,
        base,
        layout,
        toolbar,
        controls,
        plot,
        dialog,
        files,
        local,
        inference,
        maps,
        share,
        lessons,
        present,
      ].join(""),
    );
  }
  return sheet;
}
