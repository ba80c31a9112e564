use std::rc::Rc;

use super::{Analysis, Grid, Job};
use crate::model::{Improper, Kernel, Model, Prediction, PredictionJob};
use crate::scene::Interval;

/// The nodes along each side of a map's grids, and of the coarsest pass worth showing.
const SIDE: usize = 65;
const COARSEST_SIDE: usize = 5;
/// A pass coarser than this says less than the outdated map that it would replace.
const REPLACING_SIDE: usize = 13;

/// How many of the model's slices make one of ours, and about how many points they read between them.
const SLICES: usize = 4;
const READS_PER_SLICE: f64 = 160_000.0;
/// Large data gets a coarser map rather than one that reads more points than this.
const MOST_READS: f64 = 1e9;

/// The posterior over the visible part of two inputs.
#[derive(Clone)]
pub struct Map {
    pub ranges: [Interval; 2],
    pub mean: Grid,
    /// The half-width of the credible interval.
    pub uncertainty: Grid,
    /// The cause of the first gap.
    pub improper: Option<Improper>,
}

impl Map {
    /// The inputs that lie these fractions of the way across and up.
    pub fn position(&self, fractions: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|input| self.ranges[input].at(fractions[input]))
    }
}

impl Analysis<'_> {
    /// The finest map so far, if the scene has two inputs. Until a first pass is done it is the last one, if any.
    pub fn map(&self) -> Option<Rc<Map>> {
        let ranges = <[Interval; 2]>::try_from(&self.scene.view().ranges.inputs[..]).ok()?;
        // The slice is far cheaper, so it has the first claim on the frame.
        self.curve();
        let level = self.scene.display().level;
        let key = (self.fit_key(), ranges, level);
        let job = self.cache.job("map", key, self.model(), |outdated: Option<&MapJob>| {
            let shown = outdated.and_then(|job| job.shown.clone());
            let mut sides = passes(self.model());
            if shown.as_ref().is_some_and(|map| map.ranges == ranges) {
                let finest = sides[0];
                sides.retain(|&side| side >= REPLACING_SIDE.min(finest));
            }
            let total = sides.iter().map(|side| side * side).sum();
            MapJob { ranges, level, sides, total, pass: None, shown }
        });
        job.shown.clone()
    }
}

/// The side of each pass, finest first. The coarsest takes one slice where it can, so it keeps up with a drag.
fn passes(model: &Model) -> Vec<usize> {
    let settings = model.settings();
    if settings.kernel == Kernel::None {
        return vec![SIDE];
    }
    let reads = (model.points().len() + 100) as f64 * (settings.coefficients() as f64 / 3.0).max(1.0);
    let side_within = |limit: f64| ((limit / reads).sqrt() as usize).clamp(COARSEST_SIDE, SIDE);
    let (mut side, finest) = (side_within(READS_PER_SLICE), side_within(MOST_READS));
    let mut sides = vec![finest];
    while side < finest {
        sides.insert(1, side);
        side *= 3;
    }
    sides
}

struct MapJob {
    ranges: [Interval; 2],
    level: f64,
    /// The passes still to finish; the last one is under way.
    sides: Vec<usize>,
    total: usize,
    pass: Option<PredictionJob>,
    shown: Option<Rc<Map>>,
}

impl Job for MapJob {
    fn advance(&mut self, model: &Model) {
        let Some(&side) = self.sides.last() else { return };
        let mut pass = self.pass.take().unwrap_or_else(|| {
            let [across, up] = self.ranges.map(|range| range.grid(side));
            let rows = up.iter().flat_map(|&y| across.iter().flat_map(move |&x| [x, y]));
            PredictionJob::new(rows.collect(), self.level)
        });
        (0..SLICES).for_each(|_| pass.advance(model));
        if !pass.is_done() {
            self.pass = Some(pass);
            return;
        }
        let Prediction { mean, credible_upper, improper, .. } = pass.prediction();
        // The half-width soars beyond the data. Its logarithm is far smoother, and keeps it positive.
        let logarithm = |(upper, mean): (&f64, &f64)| (upper - mean).clamp(1e-300, 1e300).ln();
        let logarithms: Vec<f64> = credible_upper.iter().zip(mean).map(logarithm).collect();
        let [mean, mut uncertainty] = [mean, &logarithms].map(|values| Grid::resampled(values, side, SIDE));
        uncertainty.values.iter_mut().for_each(|value| *value = value.exp());
        self.shown = Some(Rc::new(Map { ranges: self.ranges, mean, uncertainty, improper: *improper }));
        self.sides.pop();
    }

    fn progress(&self) -> f64 {
        let unfinished: usize = self.sides.iter().map(|side| side * side).sum();
        1.0 - (unfinished - self.pass.as_ref().map_or(0, PredictionJob::solved)) as f64 / self.total as f64
    }
}
