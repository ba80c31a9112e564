import { type FitOptions, fit, init, type Prediction } from "localbayes";
import "localbayes/element";
import type { SceneDocument } from "localbayes/element";

const options: FitOptions = {
  x: [1, 2, 3, 4, 5],
  y: [1, 3, 2, 5, 4],
  kernel: { kind: "gaussian", width: 2 },
};

await init();
const { mean }: Prediction = fit(options).predict([2.5]);

const element = document.body.appendChild(document.createElement("local-bayes"));
await element.load(options);
const scene: SceneDocument = element.getScene();

const output = document.querySelector("output");
output?.append(JSON.stringify([mean[0], element.predict([2.5]).mean[0], scene.version]));

/** Never called. Each line would pass unnoticed if a type had decayed to `any`. */
export function mistakes(): void {
  // @ts-expect-error
  fit({ ...options, kernel: { kind: "triangular" } });
  // @ts-expect-error
  element.getScene().colour;
  // @ts-expect-error
  element.text = { "no.such.key": "" };
}
