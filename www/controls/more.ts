// The settings that a newcomer can do without.

import { html, nothing } from "lit";
import type { Command, Control, DistanceKind } from "#wasm";
import { field } from "./field.ts";
import { PRIOR_CONTROLS } from "./prior.ts";
import type { Session } from "./session.ts";
import type { TextKey } from "./text.ts";
import { checkbox, refusal, select } from "./widgets.ts";

export function moreControls(session: Session): unknown {
  if (!session.shows("more")) return nothing;
  const { t, status } = session;
  const { prior, noise, basis, kernel } = status.options;
  const option = (
    key: TextKey,
    help: TextKey,
    checked: boolean,
    command: (on: boolean) => Command,
    replaces: Control[] = [],
  ): unknown => {
    const label = html`${t(key)}<small>${t(help)}</small>`;
    const locked = session.isLocked("more") || replaces.some((control) => session.isLocked(control));
    return html`${checkbox(label, checked, (on) => session.run(command(on), key), locked)}${refusal(session, key)}`;
  };
  const localOptions = [
    option("more.span", "more.span.help", kernel?.span !== undefined, (useSpan) => ({ useSpan }), ["width"]),
    option("more.moore", "more.moore.help", status.followsMoore, (followMoore) => ({ followMoore })),
  ];
  return html`<details class="section">
    <summary>${t("more.heading")}</summary>
    ${option("more.known", "more.known.help", prior?.kind === "known-noise", (on) => ({ update: { prior: { kind: on ? "known-noise" : "unknown-noise" } } }), PRIOR_CONTROLS)}
    ${option("more.outliers", "more.outliers.help", noise === "outlier-tolerant", (on) => ({ update: { noise: on ? "outlier-tolerant" : "normal" } }))}
    ${option("more.intercept", "more.intercept.help", basis?.intercept !== false, (intercept) => ({ update: { basis: { intercept } } }))}
    ${kernel?.kind === "none" ? nothing : localOptions} ${distance(session)} ${scale(session)}
  </details>`;
}

function distance(session: Session): unknown {
  const { t, status } = session;
  const hasOneInput = status.source.inputs.length === 1;
  const choices: [DistanceKind, string][] = hasOneInput
    ? [
        ["euclidean", t("distance.line")],
        ["circular", t("distance.circular")],
      ]
    : [
        ["euclidean", t("distance.euclidean")],
        ["manhattan", t("distance.manhattan")],
      ];
  const change = (useDistance: DistanceKind): void => session.run({ useDistance }, "distance");
  return html`
    ${select(t("distance.label"), choices, status.options.distance ?? "euclidean", change, session.isLocked("more"))}
    ${refusal(session, "distance")} ${field(session, "period", { label: t("distance.period") })}
  `;
}

function scale(session: Session): unknown {
  const { t, status } = session;
  const subscripts = status.source.inputs.length === 1 ? [""] : ["₁", "₂"];
  return html`
    <p class="note">${t("scale.note")}</p>
    ${subscripts.map((subscript, input) => [
      field(session, { center: input }, { label: t("scale.center") + subscript }),
      field(session, { halfRange: input }, { label: t("scale.halfRange") + subscript }),
    ])}
  `;
}
