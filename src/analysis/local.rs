//! The one regression at the query.

use std::rc::Rc;

use super::cache::{Job, JobSlot, Progressive, Slot};
use super::context::{Analysis, QueryKey};
use super::thinning::Thinned;
use crate::model::{Footprint, Goal, Improper, Model, Posterior, PredictionJob, inspect};
use crate::scene::{Coordinate, Interval};

/// The most points that get a mark of their own, such as a residual.
pub const MOST_MARKS: usize = 1000;

/// The posterior at a query. While it is outdated, `query` is not the scene's.
#[derive(Default)]
pub struct LocalPosterior {
    pub query: Vec<f64>,
    /// `None` until one has been solved.
    pub posterior: Option<Result<Posterior, Improper>>,
}

impl LocalPosterior {
    pub fn proper(&self) -> Option<&Posterior> {
        self.posterior.as_ref()?.as_ref().ok()
    }
}

/// The revision of the points at rest, how many of them the fit has seen, the input, and the range along it.
type MarksSlot = Slot<(u64, Option<usize>, usize, Interval), Rc<[usize]>>;

static AT_QUERY: JobSlot<QueryKey, LocalJob> = Slot::new();
static WITHOUT_PRIOR: JobSlot<QueryKey, LocalJob> = Slot::new();
static ELSEWHERE: JobSlot<QueryKey, LocalJob> = Slot::new();
static UNDER_POINTER: JobSlot<QueryKey, LocalJob> = Slot::new();
static FOOTPRINT: Slot<QueryKey, Option<Footprint>> = Slot::new();
static MARKED_IN_VIEW: MarksSlot = Slot::new();
static MARKED_FOR_INFLUENCE: MarksSlot = Slot::new();

impl Analysis<'_> {
    pub fn local(&self) -> Progressive<LocalPosterior> {
        self.solve(&AT_QUERY, &self.scene.view().query, Goal::Posteriors)
    }

    /// The posterior at an input of the caller's choosing.
    pub fn local_at(&self, x: &[f64]) -> Progressive<LocalPosterior> {
        self.solve(&ELSEWHERE, x, Goal::Posteriors)
    }

    /// The posterior at a position across the main plot, for a reader who points there.
    pub fn local_under_pointer(&self, x: f64) -> Progressive<LocalPosterior> {
        self.solve(&UNDER_POINTER, &self.queries_along(&[x]), Goal::Posteriors)
    }

    pub(super) fn local_least_squares(&self) -> Progressive<LocalPosterior> {
        self.solve(&WITHOUT_PRIOR, &self.scene.view().query, Goal::LeastSquares)
    }

    fn solve(
        &self,
        slot: &'static JobSlot<QueryKey, LocalJob>,
        x: &[f64],
        goal: Goal,
    ) -> Progressive<LocalPosterior> {
        self.cache.job(slot, (self.fit_key(), x.to_vec()), self.model(), |_| LocalJob {
            query: x.to_vec(),
            coefficients: self.scene.settings().coefficients(),
            solving: PredictionJob::new(x.to_vec(), self.scene.display().level).with_goal(goal),
        })
    }

    /// The kernel laid over the query. There is none for a global fit, or for a span without width.
    pub fn footprint(&self) -> Option<Footprint> {
        if !self.is_indexed() {
            return None;
        }
        self.cache.memo(&FOOTPRINT, self.query_key(), || self.model().footprint_at(&self.scene.view().query))
    }

    /// For up to [`MOST_MARKS`] points within `range`: the index, and how far the mean at the query moves when
    /// that point's y grows by one.
    pub fn influence(&self, range: Interval) -> Vec<(usize, f64)> {
        let (local, marked) = (self.local(), self.marked_within(&MARKED_FOR_INFLUENCE, range));
        let Some(posterior) = local.proper() else { return Vec::new() };
        let influences = inspect::influence(self.model(), posterior, &local.query, &marked);
        marked.iter().copied().zip(influences).collect()
    }

    /// The fitted points across the main plot, thinned evenly to [`MOST_MARKS`].
    pub fn marked_points(&self) -> Rc<[usize]> {
        self.marked_within(&MARKED_IN_VIEW, self.scene.scale_across().range())
    }

    fn marked_within(&self, slot: &'static MarksSlot, range: Interval) -> Rc<[usize]> {
        let (view, points) = (self.scene.view(), self.model().points());
        let key = (self.scene.revision().resting_points, view.step, view.along, range);
        self.cache.memo(slot, key, || {
            let is_within = |index| range.contains(Coordinate::Input(view.along).at(points, index));
            Thinned::new(points.len(), MOST_MARKS, is_within).indices.into()
        })
    }
}

struct LocalJob {
    query: Vec<f64>,
    coefficients: usize,
    solving: PredictionJob,
}

impl Job for LocalJob {
    type Output = LocalPosterior;

    fn advance(&mut self, model: &Model) -> Option<LocalPosterior> {
        self.solving.advance(model);
        let posterior = self.solving.posteriors().first()?.clone();
        Some(LocalPosterior { query: self.query.clone(), posterior: Some(posterior) })
    }

    fn progress(&self) -> f64 {
        self.solving.solved() as f64
    }

    fn accepts_stand_in(&self, earlier: &LocalPosterior) -> bool {
        earlier.query.len() == self.query.len()
            && earlier.proper().is_none_or(|posterior| posterior.beta().len() == self.coefficients)
    }
}
