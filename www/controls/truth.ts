// The formula, range and noise that simulated points are drawn from.

import { html, nothing } from "lit";
import { Scene, type TruthChange, type TruthForm } from "#wasm";
import { explained } from "./explain.ts";
import { type Card, importScene } from "./gallery.ts";
import type { Session } from "./session.ts";
import { button, checkbox, entry, refusal, wrappingEntry } from "./widgets.ts";

const FIRST_FORMULA = JSON.stringify({
  version: 2,
  n: 25,
  source: { truth: { formula: "sin(2*pi*x)", from: 0, to: 1, noise: 0.3 } },
  display: { seed: 3 },
});

export function formulaCard(session: Session): Card {
  const { t } = session;
  return {
    id: "formula",
    title: t("truth.card"),
    summary: t("truth.card.summary"),
    isCurrent: isTyped(session) && !session.status.source.example,
    scene: () => Scene.open(FIRST_FORMULA),
    choose: () => importScene(session, () => Scene.open(FIRST_FORMULA)),
  };
}

export function changeTruth(session: Session, change: TruthChange, place?: string): void {
  session.attempt((editor) => editor.changeTruth(JSON.stringify(change)), place);
}

function isTyped({ status }: Session): boolean {
  return !!status.truth && typeof status.source.truth !== "string" && !status.experiment;
}

export function truthControls(session: Session): unknown {
  const { t, status } = session;
  const { truth } = status;
  if (!truth || status.experiment || !session.allows("examples") || !session.allows("points")) return nothing;
  const hide = (): void => {
    session.run({ experiment: { tries: truth.ranges.length === 1 ? 10 : 20 } });
    // This button is about to go, and the work goes on in the figure.
    session.host.app.scrollTo(0, 0);
    session.host.app.querySelector<HTMLElement>(".plot canvas")?.focus();
  };
  return html`<details class="section truth" ?open=${isTyped(session)}>
    <summary>${t("truth.heading")}</summary>
    ${boxes(session, truth)}
    <div class="checks">${(["even", "gap", "outliers"] as const).map((name) => toggle(session, name, truth[name]))}</div>
    ${truth.refusal ? html`<p class="refusal" role="alert">${truth.refusal}</p>` : nothing}
    ${refusal(session, "truth switch")} ${explained(session, t("truth.hide.help"), button(t("truth.hide"), hide))}
  </details>`;
}

function boxes(session: Session, { formula, noise, ranges, size }: TruthForm): unknown {
  const { t } = session;
  const box = (name: string, label: string, value: string, change: (typed: string) => TruthChange): unknown =>
    (name === "formula" || name === "noise" ? wrappingEntry : entry)(session, {
      place: `truth ${name}`,
      label,
      value,
      enter: (typed) => session.editor.changeTruth(JSON.stringify(change(typed))),
    });
  const range = ([from, to]: [string, string], index: number): unknown => {
    const input = ranges.length === 1 ? "x" : `x${index + 1}`;
    return html`<div class="row range">
        <span>${t("truth.from", { input })}</span>
        ${box(`from ${index}`, t("truth.from", { input }), from, (typed) => ({ from: [index, typed] }))}
        <span>${t("truth.to")}</span>
        ${box(`to ${index}`, `${input} ${t("truth.to")}`, to, (typed) => ({ to: [index, typed] }))}
      </div>
      ${refusal(session, `truth from ${index}`)} ${refusal(session, `truth to ${index}`)}`;
  };
  const line = (name: "formula" | "noise" | "size", lead: string, value: string): unknown => {
    const input = box(name, t(`truth.${name}`), value, (typed) => ({ [name]: typed }) as TruthChange);
    const row = html`<label class="row ${name}"><span>${lead}</span> ${input}</label>`;
    return [explained(session, t(`truth.${name}.help`), row), refusal(session, `truth ${name}`)];
  };
  return [
    line("formula", "y =", formula),
    ranges.map(range),
    line("noise", t("truth.noise"), noise),
    line("size", t("truth.size"), String(size)),
  ];
}

function toggle(session: Session, name: "even" | "gap" | "outliers", isOn: boolean): unknown {
  const change = (on: boolean): void => changeTruth(session, { [name]: on } as TruthChange, "truth switch");
  return checkbox(session.t(`truth.${name}`), isOn, change);
}
