// Play, step and scrub through the points. Nothing moves until the reader asks.

import { html, mathml, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { NaturalParameters, RunningSum, SteppingReadout } from "#wasm";
import { figure } from "../controls/figure.ts";
import type { Session } from "../controls/session.ts";
import { button, iconButton } from "../controls/widgets.ts";
import { dimmedWhileBusy } from "./facts.ts";
import { matrix, vector } from "./math.ts";

/** Three matrices side by side have room for this many rows and columns. */
const SHOWN = 2;

const RULES = [
  html`<math><mi>P</mi><mo>+=</mo><mi>w</mi><mi>z</mi><msup><mi>z</mi><mi mathvariant="normal">T</mi></msup><mo lspace="0" rspace="0">/</mo><msup><mi>σ</mi><mn>2</mn></msup></math>`,
  html`<math><mi>J</mi><mo>+=</mo><mi>w</mi><mi>y</mi><mi>z</mi><mo lspace="0" rspace="0">/</mo><msup><mi>σ</mi><mn>2</mn></msup></math>`,
];

const MEAN = mathml`<msup><mi>P</mi><mn>−1</mn></msup><mi>J</mi><mo>=</mo>`;

const player = (): { timer?: ReturnType<typeof setTimeout> } => ({});

export function oneAtATime(session: Session, readout: SteppingReadout): TemplateResult {
  const { t, status } = session;
  const { seen, weight, sum, mean } = readout;
  const weighed = (w: number): string =>
    sum?.isNegligible ? t("step.weightless") : t("step.weight", { weight: Number(w.toPrecision(2)) });
  const notes = [
    weight == null ? "" : weighed(weight),
    status.options.prior?.kind === "known-noise" ? "" : t("step.unknownNoise"),
  ];
  return html`<p class="caption">${t("step.caption")}</p>
    ${transport(session, readout)}
    <div class="parts">
      ${figure(session, "tightening", t("step.figure"), false)}
      <div class="sums ${dimmedWhileBusy(session)}" tabindex="0">
        ${sum ? sums(session, sum, seen) : nothing}
        <p class="rules wrap">${RULES} ${mean ? html`<math>${MEAN}${matrix([mean], 3)}</math>` : nothing}</p>
        <p class="note">${notes.join(" ")}</p>
      </div>
    </div>`;
}

function transport(session: Session, { seen, last, stops }: SteppingReadout): TemplateResult {
  const { t, status } = session;
  const { count } = status;
  const position = stops.findIndex((stop) => stop >= seen);
  const go = (step: number): void => {
    pause(session);
    session.look({ step });
  };
  const isPlaying = session.state(player).timer !== undefined;
  const toggle = (): void =>
    isPlaying ? pause(session) : play(session, seen < count ? stops[position + 1] : 0);
  const progress = t("step.count", { seen: seen.toLocaleString("en"), count: count.toLocaleString("en") });
  return html`<div class="transport wrap">
    ${iconButton(isPlaying ? "pause" : "play", t(isPlaying ? "step.pause" : "step.play"), toggle, !count)}
    ${iconButton("previous", t("step.previous"), () => go(Math.max(0, Math.min(seen - 1, last))), !count)}
    ${iconButton("next", t("step.next"), () => go(seen + 1), !count)}
    <input
      type="range"
      max=${stops.length - 1}
      aria-label=${t("step.seen")}
      aria-valuetext=${progress}
      ?disabled=${!count}
      .value=${live(String(position))}
      .style=${`--filled:${position / (stops.length - 1) || 0}`}
      @input=${(event: Event) => go(stops[(event.target as HTMLInputElement).valueAsNumber])}
    />
    <span>${progress}</span>
    ${button(t("step.restart"), () => go(0), !count)}
  </div>`;
}

function play(session: Session, step: number): void {
  const advance = (): void => {
    const { readout } = session;
    const isOpen = session.host.element.isConnected && readout?.kind === "stepping";
    const next = isOpen ? readout.stops.find((stop) => stop > step) : undefined;
    if (next === undefined) pause(session);
    else play(session, next);
  };
  // The first points change the most, so they get the most time.
  session.state(player).timer = setTimeout(advance, Math.max(50, 800 / Math.sqrt(step + 1)));
  session.look({ step });
}

function pause(session: Session): void {
  const state = session.state(player);
  clearTimeout(state.timer);
  state.timer = undefined;
  session.refresh();
}

function sums({ t }: Session, { before, added, after }: RunningSum, seen: number): TemplateResult {
  const row = (name: string, show: (sum: NaturalParameters) => unknown): unknown => html`<tr>
    <th scope="row"><span class="spoken">${name}</span><math aria-hidden="true"><mi>${name}</mi></math></th>
    <td class=${seen > 1 ? "" : "prior"}><math>${show(before)}</math></td>
    <td>+</td>
    <td><math>${show(added)}</math></td>
    <td>=</td>
    <td class="posterior"><math>${show(after)}</math></td>
  </tr>`;
  return html`<table>
    <tr class="note">
      <td></td>
      <th scope="col">${t(seen > 1 ? "step.before" : "step.prior")}</th>
      <td></td>
      <th scope="col">${seen ? t("step.added", { number: seen }) : t("step.nothing")}</th>
      <td></td>
      <th scope="col">${t("step.after")}</th>
    </tr>
    ${row("P", (sum) => matrix(sum.precision, SHOWN))} ${row("J", (sum) => vector(sum.information, SHOWN))}
  </table>`;
}
