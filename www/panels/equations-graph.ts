// The graphical model: what depends on what.

import { html, nothing, svg, type TemplateResult } from "lit";

interface Node {
  at: [number, number];
  /** The symbol, and its subscript. */
  name: [string, string?];
  /** A circle is random, and shaded once observed. What is given has no circle. */
  kind: "unknown" | "observed" | "given";
}

const RADIUS = 14;

export function graphicalModel(label: string, isBagnell: boolean, isNoiseKnown: boolean): TemplateResult {
  const nodes = {
    prior: { at: [26, 26], name: [isBagnell || isNoiseKnown ? "μ, Σ" : "β₀, P"], kind: "given" },
    coefficients: { at: [98, 26], name: [isBagnell ? "θ" : "β"], kind: "unknown" },
    noise: { at: [178, 26], name: ["σ²"], kind: isNoiseKnown ? "given" : "unknown" },
    guess: { at: [252, 26], name: ["n₀, σ₀²"], kind: "given" },
    inputs: { at: [30, 92], name: [isBagnell ? "𝐱" : "z", "i"], kind: "given" },
    output: { at: [98, 92], name: ["y", "i"], kind: "observed" },
    weight: { at: [42, 120], name: ["w", "i"], kind: "given" },
    next: { at: [178, 92], name: ["y", "new"], kind: "unknown" },
    query: { at: [246, 92], name: [isBagnell ? "𝐱" : "z", "new"], kind: "given" },
  } satisfies Record<string, Node>;
  const { prior, coefficients, noise, guess, inputs, output, weight, next, query } = nodes;
  const edges: [Node, Node][] = [
    [prior, coefficients],
    [coefficients, output],
    [coefficients, next],
    [noise, output],
    [noise, next],
    [inputs, output],
    [weight, output],
    [query, next],
  ];
  // Moore's prior on the coefficients is scaled by the noise.
  if (!isNoiseKnown) edges.push([guess, noise], [noise, coefficients]);
  return html`<svg class="graph" viewBox="0 6 280 132" role="img" aria-label=${label}>
    <rect x="10" y="68" width="132" height="68" rx="7" />
    <text class="plate" x="113" y="125">N ×</text>
    ${edges.map(arrow)} ${Object.values(nodes).map((node) => (node === guess && isNoiseKnown ? nothing : draw(node)))}
  </svg>`;
}

function draw({ at: [x, y], name: [symbol, subscript], kind }: Node): TemplateResult {
  return svg`<g class=${kind} transform="translate(${x} ${y})">
    <circle r=${RADIUS} /><text>${symbol}<tspan dy="4">${subscript}</tspan></text>
  </g>`;
}

function arrow([from, to]: [Node, Node]): TemplateResult {
  const [across, down] = [0, 1].map((axis) => to.at[axis] - from.at[axis]);
  const [start, end] = [from.name[0].length > 2 ? 23 : RADIUS, Math.hypot(across, down) - RADIUS - 1.5];
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  return svg`<path transform="translate(${from.at.join(" ")}) rotate(${angle})" d="M${start} 0H${end}l-5 -2v4l5 -2" />`;
}
