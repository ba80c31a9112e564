import { html, nothing } from "lit";
import { importButton } from "../files/import-dialog.ts";
import type { Session } from "../shell/session.ts";
import { exampleMenu } from "./examples.ts";
import { button, iconButton } from "./widgets.ts";

export function toolbar(session: Session): unknown {
  const groups = [[exampleMenu(session), importButton(session)], [historyButtons(session)]];
  if (groups.flat().every((part) => part === nothing)) return nothing;
  return html`<div class="toolbar">
    <slot name="title"></slot>
    ${groups.map((parts) => html`<div class="group">${parts}</div>`)}
  </div>`;
}

function historyButtons(session: Session): unknown {
  if (!session.shows("history")) return nothing;
  const { t, status } = session;
  const locked = session.isLocked("history");
  return [
    iconButton(
      "undo",
      t("action.undo"),
      () => session.attempt((editor) => editor.undo()),
      locked || !status.canUndo,
    ),
    iconButton(
      "redo",
      t("action.redo"),
      () => session.attempt((editor) => editor.redo()),
      locked || !status.canRedo,
    ),
    button(
      t("action.reset"),
      () => session.attempt((editor) => editor.reset()),
      locked,
      t("action.reset.help"),
    ),
    session.allows("points")
      ? button(t("action.clear"), () => session.run("clear"), locked || !status.count, t("action.clear.help"))
      : nothing,
  ];
}
