// The symbols of Moore's and Bagnell's notes.

import { html, type TemplateResult } from "lit";

const SYMBOLS: Record<string, TemplateResult> = {
  "n₀": html`<math><msub><mi>n</mi><mn>0</mn></msub></math>`,
  "σ₀²": html`<math><msubsup><mi>σ</mi><mn>0</mn><mn>2</mn></msubsup></math>`,
  "β₀": html`<math><msub><mpadded depth="0"><mi>β</mi></mpadded><mn>0</mn></msub></math>`,
  "σ_β²": html`<math><msubsup><mi>σ</mi><mi>β</mi><mn>2</mn></msubsup></math>`,
  "σ²": html`<math><msup><mi>σ</mi><mn>2</mn></msup></math>`,
  Σ: html`<math><mi mathvariant="normal">Σ</mi></math>`,
};

export function typeset(symbol: string): TemplateResult {
  return SYMBOLS[symbol] ?? html`<math><mi>${symbol}</mi></math>`;
}
