//! Where a model keeps its sums, and which of its questions they can answer.

use super::local::LocalSolver;
use super::profile::PlacedKernel;
use super::sapling::Sapling;
use super::slack::TERMS;
use super::tree::{Block, Entry, Tree};
use super::triangles::{Triangles, run_length};
use crate::model::basis::Functions;
use crate::model::error::Improper;
use crate::model::fitted::{Model, Setup};
use crate::model::kernel::{Kernel, Reach, span_rank};
use crate::model::points::spread_evenly;
use crate::model::settings::Settings;
use crate::model::solution::{Estimate, Solution};
use crate::model::ties::Sorted;
use crate::model::window::Window;
use std::mem::take;
use std::sync::OnceLock;

/// With no more points than this, QR over all of them is about as quick.
const FEW_POINTS: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Sums {
    tree: OnceLock<Tree>,
    triangles: OnceLock<Triangles>,
    /// Whether they have followed an edit. They then round differently from sums built afresh.
    pub is_edited: bool,
}

/// Sums that are part built, for a model that has not changed since they were begun.
#[derive(Clone, Debug, Default)]
pub struct Unfinished {
    sapling: Option<Sapling>,
    triangles: Triangles,
}

impl Sums {
    /// Forgets whatever a change of settings makes stale.
    pub fn change_settings(&mut self, old: &Settings, new: &Settings) {
        if old.noise != new.noise {
            *self = Self::default();
        } else if (old.basis, &old.x_scale, old.distance) != (new.basis, &new.x_scale, new.distance) {
            self.triangles.take();
        }
        // A large global basis needs the memory.
        if new.kernel == Kernel::None && summed_degree(new).is_none() {
            self.tree.take();
        }
    }
}

/// The degree of the basis, if it is one that the tree can sum.
fn summed_degree(settings: &Settings) -> Option<usize> {
    match settings.basis.functions {
        Functions::Polynomial { degree, .. } if degree < TERMS => Some(degree),
        _ => None,
    }
}

impl Model {
    /// Point `i` as the tree holds it.
    pub(in crate::model) fn entry(&self, i: usize) -> Entry {
        Entry { x: self.points.x(i)[0], y: self.points.y(i), weight: self.precision(i) }
    }

    /// Brings the sums up to date after an edit at index `i` that replaced `old` with `new`.
    pub(in crate::model) fn edit_sums(&mut self, i: usize, old: Option<Entry>, new: Option<Entry>) {
        self.sums.is_edited |= self.sums.tree.get().is_some() || self.sums.triangles.get().is_some();
        if let Some(tree) = self.sums.tree.get_mut() {
            tree.replace(old, new);
        }
        // A local model would pay for the upkeep at every edit, and might never use them again.
        if let Some(mut triangles) = self.sums.triangles.take().filter(|_| self.uses_triangles()) {
            triangles.edit(self, i, isize::from(new.is_some()) - isize::from(old.is_some()));
            self.sums.triangles = triangles.into();
        }
    }

    fn uses_triangles(&self) -> bool {
        self.settings().kernel == Kernel::None && self.has_many_runs()
    }

    fn has_many_runs(&self) -> bool {
        self.points.len() > run_length(self)
    }

    fn is_sortable(&self) -> bool {
        self.points.inputs() == 1
            && self.settings().distance.period().is_none()
            && self.points.len() > FEW_POINTS
    }

    /// All the points in order of x, if they lie on a line and are many.
    fn sorted(&self) -> Option<&Block> {
        self.is_sortable().then(|| &*self.sums.tree.get_or_init(|| Sapling::new(self).finish(self)).root)
    }

    /// Takes a short step towards the sums that the next query would otherwise build in one long one.
    /// Returns the work that it took, or `None` if they are ready.
    pub(in crate::model) fn prepare_sums(&self, unfinished: &mut Unfinished) -> Option<usize> {
        if self.settings().kernel == Kernel::None {
            return Some(self.prepare_triangles(&mut unfinished.triangles)? * self.work_per_point());
        }
        if !self.is_sortable() || self.sums.tree.get().is_some() {
            return None;
        }
        if let Some(tree) = unfinished.sapling.get_or_insert_with(|| Sapling::new(self)).grow(self) {
            self.sums.tree.get_or_init(|| tree);
            unfinished.sapling = None;
        }
        Some(Sapling::work_per_step(self))
    }

    /// Factors one more run of a global fit and returns its length, or `None` if there is no need.
    pub(in crate::model) fn prepare_triangles(&self, unfinished: &mut Triangles) -> Option<usize> {
        if !self.uses_triangles() || self.sums.triangles.get().is_some() {
            return None;
        }
        let points = unfinished.grow(self);
        if points == 0 {
            self.sums.triangles.get_or_init(|| take(unfinished));
        }
        Some(points)
    }

    /// The radius of a span at `query`, if the tree can tell it.
    pub(in crate::model) fn sorted_span_radius(
        &self,
        span: f64,
        query: f64,
    ) -> Option<Result<f64, Improper>> {
        let root = self.sorted()?;
        let radius = root.distance_to_neighbor(query, span_rank(span, root.len));
        Some(if radius > 0.0 { Ok(radius) } else { Err(Improper::ZeroSpan) })
    }

    /// The points with their own weights: from the tree if it has those, which saves sorting a copy.
    pub(in crate::model) fn in_order(&self) -> &dyn Sorted {
        match self.sums.tree.get().filter(|_| self.discounts().is_none()) {
            Some(tree) => &*tree.root,
            None => &self.points,
        }
    }

    /// What `Points::spread_by_rank` gives, without sorting again, if the tree can tell it.
    pub(in crate::model) fn sorted_spread(&self, most: usize) -> Option<Vec<usize>> {
        let root = self.sorted().filter(|root| root.tally.count == root.len as f64)?;
        let chosen: Vec<Entry> = spread_evenly(root.len, most).map(|rank| root.at_rank(rank)).collect();
        let mut indices = vec![0; chosen.len()];
        for i in 0..root.len {
            let entry = self.entry(i);
            let place = entry.place_in(&chosen);
            let matches = chosen[place..].iter().take_while(|&&other| other == entry).count();
            indices[place..place + matches].fill(i);
        }
        Some(indices)
    }

    /// A solver for this model's windows under the prior of `setup`, if the tree can serve them.
    pub(in crate::model) fn local_solver<'a>(&'a self, setup: &'a Setup) -> Option<LocalSolver<'a>> {
        let degree = summed_degree(self.settings())?;
        Some(LocalSolver::new(self.sorted()?, setup, degree))
    }

    /// The estimate at `query` under the model's kernel, or `None` where the sums cannot vouch for one.
    pub(in crate::model) fn estimate_from_sums(
        &self,
        solver: &mut LocalSolver,
        query: f64,
    ) -> Option<Result<Estimate, Improper>> {
        let Kernel::Local { shape, reach } = &self.settings().kernel else { return None };
        let width = match reach {
            Reach::Width(widths) => Ok(widths[0]),
            Reach::Span(span) => self.sorted_span_radius(*span, query)?,
        };
        match width {
            Ok(width) => solver.solve(&PlacedKernel::new(*shape, query, width), None),
            Err(cause) => Some(Err(cause)),
        }
    }

    /// Solves a window under the prior of `setup`, whose settings must be the model's. It gives `None` where the
    /// sums do not apply or cannot vouch for an answer.
    pub(in crate::model) fn solve_from_sums(
        &self,
        setup: &Setup,
        window: &Window,
    ) -> Option<Result<Solution, Improper>> {
        let Some(footprint) = &window.footprint else {
            return self.has_many_runs().then(|| {
                let triangles = self.sums.triangles.get_or_init(|| Triangles::new(self));
                let solver = triangles.solver(self, &setup.prior, window.left_out);
                solver.finish(&setup.prior, setup.settings.count)
            });
        };
        let kernel = PlacedKernel::new(footprint.shape, footprint.query[0], footprint.radius);
        let mut solver = self.local_solver(setup)?;
        let outcome = solver.solve(&kernel, window.left_out.map(|i| self.entry(i)))?;
        Some(outcome.map(|_| solver.solution))
    }
}
