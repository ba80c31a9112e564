// Setting homework: the lecturer writes the task, and then takes the task file and the students' link.

import { html, nothing } from "lit";
import type { Assignment, ControlsChange, Handout, TaskForm } from "#wasm";
import { openDialog } from "../../controls/dialog.ts";
import { download } from "../../controls/offer.ts";
import type { Session } from "../../controls/session.ts";
import { messageOf } from "../../controls/text.ts";
import { button, chips } from "../../controls/widgets.ts";
import { readersChoice } from "../choice.ts";
import { FORMATS, type Format, warning } from "../formats.ts";
import { preview } from "../preview.ts";
import { withStorage } from "../site.ts";
import { lookAround, whereabouts } from "../whereabouts.ts";
import { aidSwitches, BLANK_FORM, taskBoxes } from "./form.ts";
import { openMarks } from "./marks.ts";

const STORAGE_KEY = "localbayes-homework-form";
const CONTROLS_KEY = "localbayes-homework-controls";
const STUDENT_FORMATS: Format[] = ["link", "qr", "offline"];

const draft = (): { form?: TaskForm; controls?: string } => ({});

export function openHomework(session: Session): void {
  const { t } = session;
  const state = session.state(draft);
  state.form ??= withStorage(session, (storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? "null"));
  state.form ??= { ...BLANK_FORM };
  state.controls ??= withStorage(session, (storage) => storage.getItem(CONTROLS_KEY) ?? undefined);
  const { form } = state;
  let problem: string | undefined;

  const change = (changes: Partial<TaskForm>): void => {
    Object.assign(form, changes);
    withStorage(session, (storage) => storage.setItem(STORAGE_KEY, JSON.stringify(form)));
    problem = undefined;
    session.refresh();
  };
  const chosen = (change?: ControlsChange): Handout => {
    const before = state.controls ?? "{}";
    const handout: Handout = JSON.parse(session.editor.handout(before, change && JSON.stringify(change)));
    const controls = JSON.stringify(handout.controls);
    state.controls = controls;
    withStorage(session, (storage) => storage.setItem(CONTROLS_KEY, controls));
    session.refresh();
    // Students hand in, and have no Share.
    return { ...handout, access: handout.access.filter(([control]) => control !== "share") };
  };
  let handout = chosen(state.controls ? undefined : { preset: "fixedData" });

  const assign = (): void => {
    try {
      const json = session.call((editor) =>
        editor.assign(JSON.stringify(form), JSON.stringify(handout.controls)),
      );
      if (json) openAssignment(session, form.title, JSON.parse(json));
    } catch (error) {
      problem = messageOf(error);
    }
  };
  openDialog(session, {
    title: t("homework.heading"),
    isWide: true,
    body: () => html`<div class="share homework">
      ${taskBoxes(t, form, change)}
      <div class="rules">
        ${aidSwitches(t, form, change)}
        ${form.withheld.includes("auto") && session.status.hasAutoWidth ? warning(t("homework.solved")) : nothing}
        ${form.withheld.includes("suggest") && session.status.hasSuggestedPrior ? warning(t("homework.solvedPrior")) : nothing}
        ${readersChoice(session, handout, (change) => (handout = chosen(change)))}
      </div>
    </div>`,
    footer: () => html`${button(t("marks.open"), () => openMarks(session))}
      <p class="refusal between" role="alert">${problem}</p>
      <button type="button" class="primary" @click=${assign}>${t("homework.set")}</button>`,
  });
}

function openAssignment(session: Session, title: string, { handout, json, taskFile }: Assignment): void {
  const { t } = session;
  const formats = STUDENT_FORMATS.map((name): [Format, string] => [name, t(`share.format.${name}`)]);
  let format: Format = "link";
  const choose = (chosen: Format): void => {
    format = chosen;
    session.refresh();
  };
  const keep = (): void => download(`${title.trim()} (answers).json`, new Blob([taskFile]));
  const body = (): unknown => {
    const where = whereabouts(session);
    return html`<div class="share homework">
      <div class="outcome">
        <h3>${t("homework.keep")}</h3>
        <p>${t("homework.keep.help")}</p>
        <div class="actions"><button type="button" class="primary" @click=${keep}>${t("homework.keep.file")}</button></div>
        <h3>${t("homework.give")}</h3>
        ${chips(t("share.as"), formats, format, choose)}
        ${where ? FORMATS[format]({ session, handout, json: async () => [json], ...where }) : nothing}
      </div>
      ${preview(session, handout)}
    </div>`;
  };
  lookAround(session);
  openDialog(session, {
    title,
    isWide: true,
    body,
    footer: () => button(t("homework.edit"), () => openHomework(session)),
  });
}
