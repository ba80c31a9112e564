// The symbols of Moore's and Bagnell's notes.

import { html } from "lit";

export const SYMBOLS = {
  width: html`<math><mi>h</mi></math>`,
  n0: html`<math><msub><mi>n</mi><mn>0</mn></msub></math>`,
  sigma0Sq: html`<math><msubsup><mi>σ</mi><mn>0</mn><mn>2</mn></msubsup></math>`,
  beta0: html`<math><msub><mpadded depth="0"><mi>β</mi></mpadded><mn>0</mn></msub></math>`,
  sigmaBetaSq: html`<math><msubsup><mi>σ</mi><mi>β</mi><mn>2</mn></msubsup></math>`,
  sigmaSq: html`<math><msup><mi>σ</mi><mn>2</mn></msup></math>`,
  mean: html`<math><mi>μ</mi></math>`,
  covariance: html`<math><mi mathvariant="normal">Σ</mi></math>`,
};
