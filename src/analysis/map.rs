//! The fit over two inputs, computed on ever finer grids.

use std::rc::Rc;

use super::cache::{Job, JobSlot, Slot};
use super::context::{Analysis, FitKey};
use super::grid::Grid;
use crate::model::{Improper, Kernel, Model, Prediction, PredictionJob};
use crate::scene::{Coordinate, Scale};

/// The nodes along each side of a map's grids, and of the first pass, which finds what a query costs.
const SIDE: usize = 65;
const COARSEST_SIDE: usize = 5;
/// A pass coarser than this says less than the outdated map that it would replace.
const REPLACING_SIDE: usize = 13;

/// How many of the model's slices make our first, and about how many points they read between them.
const FIRST_SLICES: usize = 5;
const READS_PER_SLICE: f64 = 160_000.0;
/// The rest of the work of a query, in points read.
const QUERY_READS: f64 = 40.0;
/// A slow model gets a coarser map rather than one that reads more points than this.
const MOST_READS: f64 = 1e9;

/// The posterior over the visible part of two inputs.
pub struct Map {
    pub scales: [Scale; 2],
    pub mean: Grid,
    /// The half-width of the credible interval.
    pub uncertainty: Grid,
    /// The cause of the first gap.
    pub improper: Option<Improper>,
}

impl Map {
    /// The inputs that lie these fractions of the way across and up.
    pub fn position(&self, fractions: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|input| self.scales[input].at(fractions[input]))
    }
}

static MAP: JobSlot<(FitKey, [Scale; 2], f64), MapJob> = Slot::new();

impl Analysis<'_> {
    /// The finest map so far, if the scene has two inputs. Until a first pass is done it is the last one, if any.
    pub fn map(&self) -> Option<Rc<Map>> {
        if self.scene.points().inputs() != 2 {
            return None;
        }
        let scales = [0, 1].map(|input| self.scene.scale(Coordinate::Input(input)));
        // The main plot's curve is far cheaper, so it has the first claim on the frame's time.
        self.curve();
        let level = self.scene.display().level;
        let map = self.cache.job(&MAP, (self.fit_key(), scales, level), self.model(), |earlier| {
            let is_replacing = earlier.as_ref().is_some_and(|map| map.scales == scales);
            let is_global = self.model().settings().kernel == Kernel::None;
            let sides = if is_global { vec![SIDE] } else { Vec::new() };
            MapJob { scales, level, is_replacing, sides, solved: 0, pass: None, slices: FIRST_SLICES }
        });
        (*map).clone()
    }
}

struct MapJob {
    scales: [Scale; 2],
    level: f64,
    /// Whether an outdated map of the same place is on show.
    is_replacing: bool,
    /// The passes still to finish, finest first. A local fit has none until its coarsest has been tried.
    sides: Vec<usize>,
    /// The nodes of the passes that are finished.
    solved: usize,
    pass: Option<PredictionJob>,
    /// What is left of [`FIRST_SLICES`].
    slices: usize,
}

impl MapJob {
    /// Plans the passes from the work of the coarsest. The first takes one slice where it can, to keep up with a drag.
    fn plan(&mut self, model: &Model, coarsest: &PredictionJob) {
        let points = coarsest.points_read() as f64 / coarsest.solved() as f64;
        let reads = (points + QUERY_READS) * (model.settings().coefficients() as f64 / 3.0).max(1.0);
        let side_within = |limit: f64| ((limit / reads).sqrt() as usize).clamp(COARSEST_SIDE, SIDE);
        let (mut side, finest) = (side_within(READS_PER_SLICE), side_within(MOST_READS));
        self.sides = vec![finest];
        // A pass that is nearly as fine as the last would only delay it.
        while 5 * side < 4 * finest {
            if !self.is_replacing || side >= REPLACING_SIDE {
                self.sides.insert(1, side);
            }
            side *= 3;
        }
    }

    fn go_on(&mut self, model: &Model) -> Option<Option<Rc<Map>>> {
        if self.slices > 0 { self.advance(model) } else { None }
    }
}

impl Job for MapJob {
    type Output = Option<Rc<Map>>;

    fn advance(&mut self, model: &Model) -> Option<Self::Output> {
        let side = self.sides.last().copied().unwrap_or(COARSEST_SIDE);
        let mut pass = self.pass.take().unwrap_or_else(|| {
            let [across, up] = self.scales.map(|scale| scale.grid(side));
            let rows = up.iter().flat_map(|&y| across.iter().flat_map(move |&x| [x, y]));
            PredictionJob::new(rows.collect(), self.level)
        });
        pass.advance(model);
        self.slices = self.slices.saturating_sub(1);
        if !pass.is_done() {
            self.pass = Some(pass);
            return self.go_on(model);
        }
        if self.sides.is_empty() {
            self.plan(model, &pass);
            if self.sides.last() != Some(&side) {
                return self.go_on(model);
            }
        }
        let Prediction { mean, credible_upper, improper, .. } = pass.prediction();
        // The half-width soars beyond the data. Its logarithm is far smoother, and keeps it positive.
        let logarithm = |(upper, mean): (&f64, &f64)| (upper - mean).clamp(1e-300, 1e300).ln();
        let logarithms: Vec<f64> = credible_upper.iter().zip(mean).map(logarithm).collect();
        let [mean, mut uncertainty] = [mean, &logarithms].map(|values| Grid::resampled(values, side, SIDE));
        uncertainty.values.iter_mut().for_each(|value| *value = value.exp());
        self.sides.pop();
        self.solved += side * side;
        Some(Some(Rc::new(Map { scales: self.scales, mean, uncertainty, improper: *improper })))
    }

    fn progress(&self) -> f64 {
        if self.sides.is_empty() {
            return f64::from(self.solved > 0);
        }
        let unfinished: usize = self.sides.iter().map(|side| side * side).sum();
        (self.solved + self.pass.as_ref().map_or(0, PredictionJob::solved)) as f64
            / (self.solved + unfinished) as f64
    }
}
