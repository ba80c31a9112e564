//! Fits whose cost does not grow with the number of points.
//!
//! A local polynomial of degree 3 or less in one input is summed from a [`Tree`] of blocks, and a global fit
//! with any basis comes from [`Triangles`]. Both are built when first needed and kept current through edits.
//! Neither depends on the kernel or the prior. docs/performance.md explains the method.

mod chebyshev;
mod draft;
mod local;
mod moments;
mod nearest;
mod patchwork;
mod pool;
mod profile;
mod proxies;
mod quantiles;
mod regression;
mod tree;
mod triangles;
mod walk;

pub(super) use local::LocalSolver;
pub(super) use profile::weights;
pub(super) use quantiles::Quantiles;
pub(super) use tree::Entry;
pub(super) use triangles::Triangles;

use super::basis::Functions;
use super::error::Improper;
use super::fitted::{Model, Setup};
use super::kernel::{Kernel, Reach, span_rank};
use super::points::spread_evenly;
use super::settings::Settings;
use super::solution::{Estimate, Solution};
use super::window::Window;
use profile::PlacedKernel;
use std::sync::OnceLock;
use tree::{Block, Tree};

/// With no more points than this, QR over all of them is about as quick.
const FEW_POINTS: usize = 40;

#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    tree: OnceLock<Tree>,
    pub triangles: OnceLock<Triangles>,
}

impl Sums {
    /// Forgets whatever a change of settings makes stale.
    pub fn change_settings(&mut self, old: &Settings, new: &Settings) {
        if old.noise != new.noise {
            *self = Self::default();
        } else if (old.basis, &old.x_scale, old.distance) != (new.basis, &new.x_scale, new.distance) {
            self.triangles.take();
        }
    }
}

impl Model {
    /// Point `i` as the tree holds it.
    pub(super) fn entry(&self, i: usize) -> Entry {
        Entry { x: self.points.x(i)[0], y: self.points.y(i), weight: self.precision(i) }
    }

    /// Brings the sums up to date after an edit at index `i` that replaced `old` with `new`.
    pub(super) fn edit_sums(&mut self, i: usize, old: Option<Entry>, new: Option<Entry>) {
        if let Some(tree) = self.sums.tree.get_mut() {
            tree.replace(old, new);
        }
        // A local model would pay for the upkeep at every edit, and might never use them again.
        if let Some(mut triangles) = self.sums.triangles.take().filter(|_| self.uses_triangles()) {
            triangles.edit(self, i, isize::from(new.is_some()) - isize::from(old.is_some()));
            self.sums.triangles = triangles.into();
        }
    }

    pub(super) fn uses_triangles(&self) -> bool {
        self.settings().kernel == Kernel::None && self.has_many_runs()
    }

    fn has_many_runs(&self) -> bool {
        self.points.len() > triangles::run_length(self)
    }

    /// All the points in order of x, if they lie on a line and are many.
    fn sorted(&self) -> Option<&Block> {
        let count = self.points.len();
        let is_line = self.points.inputs() == 1 && self.settings().distance.period().is_none();
        let build = || Tree::new((0..count).map(|i| self.entry(i)).collect());
        (is_line && count > FEW_POINTS).then(|| self.sums.tree.get_or_init(build).root())
    }

    /// The radius of a span at `query`, if the tree can tell it.
    pub(super) fn sorted_span_radius(&self, span: f64, query: f64) -> Option<Result<f64, Improper>> {
        let root = self.sorted()?;
        let radius = root.distance_to_neighbor(query, span_rank(span, root.len));
        Some(if radius > 0.0 { Ok(radius) } else { Err(Improper::ZeroSpan) })
    }

    /// What `Points::spread_by_rank` gives, without sorting again, if the tree can tell it.
    pub(super) fn sorted_spread(&self, most: usize) -> Option<Vec<usize>> {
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
    pub(super) fn local_solver<'a>(&'a self, setup: &'a Setup) -> Option<LocalSolver<'a>> {
        match self.settings().basis.functions {
            Functions::Polynomial { degree, .. } if degree < moments::TERMS => {
                Some(LocalSolver::new(self.sorted()?, setup, degree))
            }
            _ => None,
        }
    }

    /// The estimate at `query` under the model's kernel, or `None` where the sums cannot vouch for one.
    pub(super) fn estimate_from_sums(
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
            Ok(width) => solver.solve(&PlacedKernel { shape: *shape, query, width }, None),
            Err(cause) => Some(Err(cause)),
        }
    }

    /// Solves a window under the prior of `setup`, whose settings must be the model's. It gives `None` where the
    /// sums do not apply or cannot vouch for an answer.
    pub(super) fn solve_from_sums(
        &self,
        setup: &Setup,
        window: &Window,
    ) -> Option<Result<Solution, Improper>> {
        let Some(footprint) = &window.footprint else {
            return self.has_many_runs().then(|| {
                let triangles = self.sums.triangles.get_or_init(|| Triangles::new(self));
                triangles
                    .solver(self, &setup.prior, window.left_out)
                    .finish(&setup.prior, setup.settings.count)
            });
        };
        let kernel =
            PlacedKernel { shape: footprint.shape, query: footprint.query[0], width: footprint.radius };
        let mut solver = self.local_solver(setup)?;
        let outcome = solver.solve(&kernel, window.left_out.map(|i| self.entry(i)))?;
        Some(outcome.map(|_| solver.solution))
    }
}
