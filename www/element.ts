// Defines <local-bayes>.

import { LocalBayesElement } from "./element/local-bayes.ts";

export type { SceneDocument } from "#wasm";
export { LocalBayesElement };

// Sites with instant navigation run their scripts again.
if (!customElements.get("local-bayes")) customElements.define("local-bayes", LocalBayesElement);

declare global {
  interface HTMLElementTagNameMap {
    "local-bayes": LocalBayesElement;
  }
}
