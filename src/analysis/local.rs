//! The one regression at the query.

use std::rc::Rc;

use super::{Analysis, Job};
use crate::model::{Footprint, Goal, Improper, Model, Posterior, PredictionJob};
use crate::scene::{Coordinate, Interval};

/// The most points that get a mark of their own, such as a residual.
pub const MOST_MARKS: usize = 1000;

/// The posterior at a query. Where solving takes several frames, the last one solved stands in.
#[derive(Default)]
pub struct Local {
    pub query: Vec<f64>,
    /// `None` until one has been solved.
    pub posterior: Option<Result<Posterior, Improper>>,
}

impl Local {
    pub fn proper(&self) -> Option<&Posterior> {
        self.posterior.as_ref()?.as_ref().ok()
    }
}

impl Analysis<'_> {
    pub fn local(&self) -> Rc<Local> {
        let query = &self.scene.view().query;
        let job = self.cache.job("local", self.query_key(), self.model(), |outdated: Option<&LocalJob>| {
            // A stand-in must have the shape of what it stands for.
            let shown = outdated.map(|job| job.shown.clone()).filter(|local| {
                let size = self.scene.settings().coefficients();
                local.query.len() == query.len() && local.proper().is_none_or(|old| old.beta().len() == size)
            });
            let solving = PredictionJob::new(query.clone(), 0.5).with_goal(Goal::Posteriors);
            LocalJob { query: query.clone(), solving, shown: shown.unwrap_or_default() }
        });
        job.shown.clone()
    }

    /// The kernel laid over the query. There is none for a global fit, or for a span without width.
    pub fn footprint(&self) -> Rc<Option<Footprint>> {
        self.cache.memo("footprint", self.query_key(), || self.model().footprint_at(&self.scene.view().query))
    }

    /// The index of each marked point within `range`, and how far the mean at the query moves for each unit that its y does.
    pub fn influence(&self, range: Interval) -> Vec<(usize, f64)> {
        let (local, marked) = (self.local(), self.marked_points("influential points", range));
        let Some(posterior) = local.proper() else { return Vec::new() };
        marked.iter().copied().zip(self.model().influence_on(posterior, &local.query, &marked)).collect()
    }

    /// The fitted points within `range` along the main plot, thinned evenly to [`MOST_MARKS`].
    pub fn marked_points(&self, name: &'static str, range: Interval) -> Rc<Vec<usize>> {
        let (view, points) = (self.scene.view(), self.model().points());
        let key = (self.scene.revision().resting_points, view.step, view.along, range);
        self.cache.memo(name, key, || {
            let all = || Coordinate::Input(view.along).column(points).enumerate();
            let within = || all().filter(|&(_, x)| range.contains(x)).map(|(index, _)| index);
            within().step_by(within().count().div_ceil(MOST_MARKS).max(1)).collect()
        })
    }

    /// Changes whenever the posterior at the query does.
    pub(super) fn query_key(&self) -> (super::FitKey, Vec<f64>) {
        (self.fit_key(), self.scene.view().query.clone())
    }
}

struct LocalJob {
    query: Vec<f64>,
    solving: PredictionJob,
    shown: Rc<Local>,
}

impl Job for LocalJob {
    fn advance(&mut self, model: &Model) {
        self.solving.advance(model);
        if let Some(posterior) = self.solving.posteriors().first() {
            self.shown = Rc::new(Local { query: self.query.clone(), posterior: Some(posterior.clone()) });
        }
    }

    fn progress(&self) -> f64 {
        self.solving.solved() as f64
    }
}
