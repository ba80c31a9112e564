// The package entry `localbayes`. It has no side effects and runs in Node.

export type {
  BasisOptions,
  Belief,
  Draw,
  Ellipse,
  KernelOptions,
  Matrices,
  NaturalParameters,
  Note,
  Options,
  PriorOptions,
  Question,
  ReadOptions,
  SceneDocument,
} from "#wasm";
export type { CalibrationOptions, Coverage } from "./calibration.ts";
export { type CustomModel, type CustomOptions, fitCustom } from "./custom-model.ts";
export {
  contour,
  fitStatistics,
  ScaledInverseChiSquared,
  type Statistics,
  StudentT,
} from "./distributions.ts";
export { type Lesson, type LessonFile, readLesson } from "./lessons/format.ts";
export { type FitOptions, fit, type Marginals, type Model, type Posterior } from "./model.ts";
export type { Prediction } from "./prediction.ts";
export { fitScene, readScene, type SceneSource } from "./scene.ts";
export { readTable, type TableContents, type TableError } from "./table.ts";
export { init } from "./wasm.ts";
