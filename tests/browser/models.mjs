// Options for `fit` and `load` that the tests of several views share.

const x = Array.from({ length: 41 }, (_, i) => i / 4);

export const WAVE = {
  x,
  y: x.map((value, i) => Math.sin(value) + 0.3 * Math.sin(i * i)),
  kernel: { kind: "gaussian", width: 0.8 },
};

/** Priors on a line. */
export const KNOWN = {
  kind: "known-noise",
  sigmaSq: 1,
  mean: [0, 0],
  covariance: [
    [1, 0],
    [0, 1],
  ],
};
export const IMPROPER = {
  kind: "unknown-noise",
  n0: 0,
  sigma0Sq: 1,
  beta0: [0, 0],
  sigmaBetaSq: ["flat", "flat"],
};
