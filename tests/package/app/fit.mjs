import { fit, init } from "localbayes";

await init();
const model = fit({
  x: [1, 2, 3, 4, 5],
  y: [1, 3, 2, 5, 4],
  kernel: { kind: "none" },
  prior: { kind: "unknown-noise", sigmaBetaSq: ["flat", "flat"] },
});
console.log(model.predict([10]).mean[0]);
