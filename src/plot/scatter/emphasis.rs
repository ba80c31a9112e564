use crate::analysis::FitKey;
use crate::model::Model;
use crate::plot::interaction::Projection;
use crate::plot::stage::Stage;

/// How much each point counts in what is on show, from 0 to 1.
pub struct Emphasis<'a> {
    model: &'a Model,
    fit: FitKey,
}

impl<'a> Emphasis<'a> {
    pub fn of(stage: &'a Stage, _projection: Projection) -> Self {
        Self { model: stage.analysis.model(), fit: stage.analysis.fit_key() }
    }

    /// Changes whenever the emphasis of a point at rest may.
    pub fn key(&self) -> (Option<usize>, Option<FitKey>) {
        (self.fit.1, self.model.discounts().map(|_| self.fit))
    }

    pub fn of_point(&self, index: usize) -> f64 {
        let points = self.model.points();
        if index >= points.len() || points.weight(index) == 0.0 {
            return 0.0;
        }
        self.model.discounts().map_or(1.0, |discounts| discounts[index].min(1.0))
    }
}
