//! The tree and the lattice that a fit keeps: when a lattice is worth having, and their upkeep through edits.

use super::block::Block;
use super::builder::TreeBuilder;
use super::error_bound::Totals;
use super::lattice::{Lattice, Ticks, step_for};
use crate::model::index::table::Ruler;
use crate::model::kernel::{Footprint, Kernel, Reach, Shape, span_rank};
use crate::model::metric::{Distance, Metric, ScaledDistance};
use crate::model::numeric::nth_smallest;
use crate::model::once::get_or_make;
use crate::model::points::{Observations, spread_evenly};
use crate::model::settings::Settings;
use std::sync::OnceLock;

/// Up to this many points an edit starts afresh. That costs little, and the same points then give the same bits however
/// they were arrived at.
const REBUILT_WHOLE: usize = 512;
/// Up to this many points a lattice depends on the width alone. Beyond, one that is up to so many times finer than it
/// need be is kept, which shows only in the last digits.
const MOST_SPREAD_AFRESH: usize = 20_000;
const FINEST_KEPT: f64 = 2.0;
/// Once so many times more has been taken out of a lattice than is left, the rounding errors that it left behind begin
/// to tell. Each move of one gross outlier takes out as much as is left.
const MOST_REMOVED: f64 = 16.0;
/// How many points are looked at to plan a lattice.
const SAMPLED: usize = 15;
/// A lattice pays where a usual point has so many others within so many widths.
const CROWD: usize = 64;
const CROWD_WIDTHS: f64 = 8.0;
/// A span may be this much narrower at a query than at any of the sampled points.
const NARROWER: f64 = 0.8;
/// How many points are spread over a lattice in a step, and the work of each in the units of a slice.
const SPREAD_IN_STEP: usize = 2048;
const SPREADING: usize = 500;

#[derive(Clone, Debug, Default)]
pub struct Space {
    tree: OnceLock<Block>,
    /// It holds `None` where no lattice is worth having.
    lattice: OnceLock<Option<Lattice>>,
}

/// What is built so far of a [`Space`].
#[derive(Clone, Debug, Default)]
pub struct SpaceBuilder {
    tree: Option<TreeBuilder>,
    lattice: Option<Lattice>,
    spread: usize,
}

impl SpaceBuilder {
    fn step_tree(&mut self, data: &Observations) -> Option<Block> {
        let tree = self.tree.get_or_insert_with(|| TreeBuilder::new(data)).step(data)?;
        self.tree = None;
        Some(tree)
    }

    fn step_lattice(
        &mut self,
        root: &Block,
        data: &Observations,
        settings: &Settings,
    ) -> Option<Option<Lattice>> {
        if self.lattice.is_none() {
            (self.lattice, self.spread) = (plan_lattice(root, data, settings), 0);
        }
        let Some(lattice) = &mut self.lattice else { return Some(None) };
        self.spread = lattice.fill(root, self.spread..self.spread + SPREAD_IN_STEP);
        (self.spread == root.len).then(|| self.lattice.take())
    }
}

/// Takes steps until one gives the result.
fn finish<T>(mut step: impl FnMut(&mut SpaceBuilder) -> Option<T>) -> T {
    let mut builder = SpaceBuilder::default();
    loop {
        if let Some(built) = step(&mut builder) {
            return built;
        }
    }
}

impl Space {
    pub fn is_built(&self) -> bool {
        self.tree.get().is_some()
    }

    pub(super) fn tree(&self, data: &Observations) -> &Block {
        get_or_make(&self.tree, || finish(|builder| builder.step_tree(data)))
    }

    pub(super) fn lattice(&self, data: &Observations, settings: &Settings) -> Option<&Lattice> {
        let build = || finish(|builder| builder.step_lattice(self.tree(data), data, settings));
        get_or_make(&self.lattice, build).as_ref()
    }

    /// Takes a short step towards both, and returns its work, or `None` if they are ready.
    pub fn prepare(
        &self,
        data: &Observations,
        settings: &Settings,
        builder: &mut SpaceBuilder,
    ) -> Option<usize> {
        let Some(root) = self.tree.get() else {
            if let Some(tree) = builder.step_tree(data) {
                self.tree.get_or_init(|| tree);
            }
            return Some(TreeBuilder::WORK_PER_STEP.min(200 * data.len()));
        };
        self.lattice.get().is_none().then(|| {
            if let Some(lattice) = builder.step_lattice(root, data, settings) {
                self.lattice.get_or_init(|| lattice);
            }
            SPREADING * builder.spread.min(SPREAD_IN_STEP)
        })
    }

    /// The radius of a span at `query`. `last` is where the same kernel was laid before, if it was.
    pub fn span_radius(&self, data: &Observations, span: f64, last: &Footprint, query: &[f64]) -> f64 {
        // A radius changes by no more than its query moves.
        let moved = last.metric.distance(&last.query, query) + 1e-9 * last.radius;
        let guess = (moved < 0.5 * last.radius).then_some([last.radius - moved, last.radius + moved]);
        let ruler = Ruler::new(&last.metric, query);
        self.tree(data).distance_to_neighbor(&ruler, span_rank(span, data.len()), guess)
    }

    /// Takes out the point with the row `old`, and puts in `new`.
    pub fn replace(&mut self, old: Option<&[f64]>, new: Option<&[f64]>) {
        let Some(root) = self.tree.get_mut().filter(|root| root.len > REBUILT_WHOLE) else {
            return *self = Self::default();
        };
        if let Some(old) = old {
            root.remove(old, 0);
        }
        if let Some(new) = new {
            root.insert(new, 0);
        }
        if let Some(Some(mut lattice)) = self.lattice.take() {
            lattice.replace(old, new);
            let (removed, left) = (lattice.removed, Totals::about(lattice.level, &root.summary));
            if removed.weight <= MOST_REMOVED * left.weight && removed.square <= MOST_REMOVED * left.square {
                self.lattice = Some(lattice).into();
            }
        }
    }

    /// Forgets a lattice that does not suit the new settings.
    pub fn change_settings(&mut self, old: &Settings, new: &Settings) {
        let is_dear = self.tree.get().is_some_and(|root| root.len > MOST_SPREAD_AFRESH);
        let suits = |(ticks, &width): (&Ticks, &f64)| {
            (1.0..=if is_dear { FINEST_KEPT } else { 1.0 }).contains(&(step_for(width) / ticks.step))
        };
        let is_kept = match (blurred_reach(new), self.lattice.get()) {
            (Some(Reach::Width(widths)), Some(Some(lattice))) => lattice.ticks.iter().zip(widths).all(suits),
            (reach, _) => (reach, &new.x_scale) == (blurred_reach(old), &old.x_scale),
        };
        if !is_kept {
            self.lattice.take();
        }
    }
}

/// Whether a lattice could give the sums under a kernel of this shape.
pub fn is_separable(settings: &Settings, shape: Shape) -> bool {
    let is_flat_plane = settings.x_scale.len() == 2 && settings.distance == Distance::Euclidean;
    shape == Shape::Gaussian && is_flat_plane && settings.basis.intercept
}

fn blurred_reach(settings: &Settings) -> Option<&Reach> {
    match &settings.kernel {
        Kernel::Local { shape, reach, .. } if is_separable(settings, *shape) => Some(reach),
        _ => None,
    }
}

/// An empty lattice about the middle of the points, as coarse as the kernel allows, if they are crowded enough.
fn plan_lattice(root: &Block, data: &Observations, settings: &Settings) -> Option<Lattice> {
    let reach = blurred_reach(settings)?;
    let sample: Vec<&[f64]> = spread_evenly(data.len(), SAMPLED).map(|i| data.position(i)).collect();
    let distances = |units: &[f64], rank: usize| -> Vec<f64> {
        let metric = ScaledDistance { distance: settings.distance, units: units.into() };
        sample.iter().map(|x| root.distance_to_neighbor(&Ruler::new(&metric, x), rank, None)).collect()
    };
    let widths = match reach {
        Reach::Width(widths) => [widths[0], widths[1]],
        &Reach::Span(span) => {
            let units = [0, 1].map(|input| settings.x_scale[input].half_range);
            let least = nth_smallest(&mut distances(&units, span_rank(span, root.len)), 0);
            (least > 0.0).then(|| units.map(|unit| NARROWER * least * unit))?
        }
    };
    let median = |mut values: Vec<f64>| nth_smallest(&mut values, sample.len() / 2);
    (root.len > CROWD && median(distances(&widths, CROWD)) <= CROWD_WIDTHS).then_some(())?;
    let ticks = |input: usize| {
        Ticks::around(median(sample.iter().map(|x| x[input]).collect()), step_for(widths[input]))
    };
    Some(Lattice::new([ticks(0)?, ticks(1)?], root.summary.mean))
}
