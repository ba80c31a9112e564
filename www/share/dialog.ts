// The Share dialog: a way to hand the scene on, what its readers get, and a preview of that.

import { html, nothing, type TemplateResult } from "lit";
import type { ControlsChange, Editor, Handout } from "#wasm";
import { collected, piecesOf } from "../api/long-text.ts";
import { openDialog } from "../controls/dialog.ts";
import type { Session } from "../controls/session.ts";
import { button, chips, choicesIn } from "../controls/widgets.ts";
import { readersChoice } from "./choice.ts";
import { FORMATS, type Format } from "./formats.ts";
import { openHomework } from "./homework/assign.ts";
import { preview } from "./preview.ts";
import { lookAround, whereabouts } from "./whereabouts.ts";

/** What the dialog remembers from one opening to the next. */
interface Memory {
  format: Format;
  /** The author's choice, and the scene's own controls when it was made, both as JSON. */
  chosen?: { controls: string; over: string };
  /** In a lesson, whether to leave the lesson out. */
  isSceneOnly: boolean;
}

/** The scene as it was written for readers, and what it was written from. */
interface Written {
  editor: Editor;
  stamp: string;
  controls: string;
  handout: Handout;
  json?: Promise<string[]>;
}

const memory = (): Memory => ({ format: "link", isSceneOnly: false });

export function shareButton(session: Session): unknown {
  if (!session.allows("share")) return nothing;
  const { t } = session;
  return button(t("share.title"), () => openShare(session), false, t("share.help"));
}

export function openShare(session: Session): void {
  const { t, player } = session;
  const state = session.state(memory);
  let written: Written | undefined;

  const remember = (changes: Partial<Memory>): void => {
    Object.assign(state, changes);
    session.refresh();
  };
  const ownControls = (): string => JSON.stringify(session.status.controls);
  const chosenControls = (): string =>
    state.chosen?.over === ownControls() ? state.chosen.controls : ownControls();
  // Another link, or the page's own script, may change the scene behind the dialog.
  const current = (): Written => {
    const { editor } = session;
    const [stamp, controls] = [`${editor.editCount()} ${session.status.progress == null}`, chosenControls()];
    if (written?.editor !== editor || written.stamp !== stamp || written.controls !== controls)
      written = { editor, stamp, controls, handout: JSON.parse(editor.handout(controls)) };
    return written;
  };
  const choose = (change: ControlsChange): void => {
    const handout: Handout = JSON.parse(session.editor.handout(chosenControls(), JSON.stringify(change)));
    const controls = JSON.stringify(handout.controls);
    written = { ...current(), controls, handout, json: undefined };
    remember({ chosen: { controls, over: ownControls() } });
  };
  const formats = choicesIn(FORMATS, (name) => t(`share.format.${name}`));
  const isStep = (): boolean => !!player.title && !state.isSceneOnly;
  const subjects: [boolean, string][] = [
    [false, t("lesson.share.step")],
    [true, t("lesson.share.scene")],
  ];
  const result = (scene: Written): unknown => {
    const where = whereabouts(session);
    if (!where) return nothing;
    return FORMATS[state.format]({
      session,
      handout: scene.handout,
      json: () => (scene.json ??= collected(piecesOf(scene.editor.jsonForReaders(scene.controls)))),
      step: isStep() ? player.address(true) : undefined,
      ...where,
    });
  };
  const body = (): TemplateResult => {
    const scene = current();
    return html`<div class="share">
      ${player.title ? chips(t("lesson.share"), subjects, state.isSceneOnly, (isSceneOnly) => remember({ isSceneOnly })) : nothing}
      <div class="formats wrap">
        ${chips(t("share.as"), formats, state.format, (format) => remember({ format }))}
        ${button(t("homework.open"), () => openHomework(session), false, t("homework.open.help"))}
      </div>
      <div class="result">${result(scene)}</div>
      ${isStep() ? nothing : [readersChoice(session, scene.handout, choose), preview(session, scene.handout)]}
    </div>`;
  };

  lookAround(session);
  openDialog(session, { title: t("share.title"), body, isWide: true });
}
