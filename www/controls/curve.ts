// The basis, under the name that a newcomer knows it by.

import { html, nothing } from "lit";
import type { BasisOptions } from "#wasm";
import { fields } from "./field.ts";
import type { Session } from "./session.ts";
import { refusal, select } from "./widgets.ts";

const NAMED_DEGREES = ["curve.constant", "curve.line", "curve.parabola", "curve.cubic"] as const;
const OTHER_KINDS = ["gaussian", "sigmoid", "fourier"] as const;
const MAX_DEGREE = 12;

export function curveControls(session: Session): unknown {
  if (!session.shows("basis")) return nothing;
  const { t, status } = session;
  const basis = status.options.basis ?? {};
  const locked = session.isLocked("basis");
  const update = (changes: BasisOptions): void => session.run({ update: { basis: changes } }, "basis");

  const hasOneInput = status.source.inputs.length === 1;
  const degreeName = (degree: number): string =>
    !hasOneInput && degree === 1 ? t("curve.plane") : t(NAMED_DEGREES[degree] ?? "curve.degree", { degree });
  // A choice is a polynomial's degree, or another kind.
  const choices: [number | BasisOptions["kind"], string][] = [
    ...upTo(0, hasOneInput ? MAX_DEGREE : 2).map((degree): [number, string] => [degree, degreeName(degree)]),
    ...(hasOneInput ? OTHER_KINDS : []).map((kind): [typeof kind, string] => [kind, t(`curve.${kind}`)]),
  ];
  const choose = (choice: number | BasisOptions["kind"]): void =>
    update(typeof choice === "number" ? { kind: "polynomial", degree: choice } : { kind: choice });

  const count = (key: "size" | "harmonics", least: number, most: number): unknown => {
    const chosen = basis[key];
    if (chosen === undefined) return nothing;
    const counts = upTo(least, Math.max(most, chosen)).map((n): [number, string] => [n, String(n)]);
    return select(t(`curve.${key}`), counts, chosen, (n) => update({ [key]: n }), locked);
  };
  return html`<section class="curve">
    ${select(t("curve.label"), choices, basis.degree ?? basis.kind, choose, locked)}
    ${count("size", 2, 24)} ${count("harmonics", 1, 12)} ${fields(session, "curve")}
    ${refusal(session, "basis")}
  </section>`;
}

function upTo(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}
