/** One value for each query. Where the posterior is improper all are NaN. */
export interface Prediction {
  mean: Float64Array;
  credibleLower: Float64Array;
  credibleUpper: Float64Array;
  predictiveLower: Float64Array;
  predictiveUpper: Float64Array;
  /** σn². */
  sigmaSq: Float64Array;
  /** ν: infinite if the noise is known. */
  dof: Float64Array;
  /** Why the first NaN is there, if there is one. */
  improper?: string;
}

/** The lists of a prediction, in the order in which Rust gives them. The cause of any gap follows. */
export const LISTS = [
  "mean",
  "credibleLower",
  "credibleUpper",
  "predictiveLower",
  "predictiveUpper",
  "sigmaSq",
  "dof",
] as const;

export function toPrediction(parts: (Float64Array | string)[]): Prediction {
  const keys = [...LISTS, "improper"];
  return Object.fromEntries(parts.map((part, i) => [keys[i], part])) as unknown as Prediction;
}
