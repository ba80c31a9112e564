//! A local polynomial in several inputs, by the quickest route whose error bound is small enough.

use super::block::Block;
use super::blur::Blur;
use super::error_bound::{Curve, ErrorBound, Totals, extent};
use super::nearby::Nearby;
use super::store::{Space, is_separable};
use crate::model::error::Improper;
use crate::model::index::interface::{Budget, Index, QUERY_OVERHEAD, Solved};
use crate::model::index::table::Ruler;
use crate::model::index::tolerance::Tolerance;
use crate::model::kernel::{Kernel, Reach};
use crate::model::points::Observations;
use crate::model::solver::{Estimate, Setup, Solution, Window};
use std::mem::take;

/// How many widths of a Gaussian to take at first, by degree, and then at the second try. These only steer the work:
/// the error bound decides what is accepted.
const FIRST_REACH: [f64; 3] = [7.5, 8.25, 9.0];
const SECOND_REACH: f64 = 12.0;
/// A window that would take more slices than this is left to the direct route, which can stop part way.
const MOST_SLICES: usize = 6;
/// Reading so many nodes of a lattice costs as much as passing one point through QR.
const NODES_PER_POINT: usize = 32;
/// Finding a span's radius, before each window, reads a ring of about this many times √N points.
const SPAN_SEARCH: usize = 8;

/// It builds the tree and the lattice when a window first needs them.
pub struct SpaceSolver<'a> {
    space: &'a Space,
    data: &'a Observations,
    setup: &'a Setup,
    degree: usize,
    blur: Option<Blur<'a>>,
    nearby: Option<Nearby<'a>>,
    solution: Solution,
}

impl Index for SpaceSolver<'_> {
    fn solve(&mut self, window: &Window, budget: &mut Budget) -> Option<Result<Solved<'_>, Improper>> {
        let root = self.space.tree(self.data);
        let is_span = matches!(self.setup.settings.kernel, Kernel::Local { reach: Reach::Span(_), .. });
        budget.spend(QUERY_OVERHEAD + if is_span { SPAN_SEARCH * root.len.isqrt() } else { 0 });
        let verdict = match self.solve_by_lattice(root, window, budget) {
            Some(estimate) => Ok(estimate),
            None => self.solve_nearby(root, window, budget)?,
        };
        Some(verdict.map(|estimate| Solved { solution: &self.solution, estimate }))
    }

    /// A search among kernels may reach every point, whatever the present one does.
    fn usual_cost(&self) -> usize {
        QUERY_OVERHEAD + self.data.len()
    }
}

impl<'a> SpaceSolver<'a> {
    /// `setup` must have a polynomial basis of this `degree`.
    pub fn new(space: &'a Space, data: &'a Observations, setup: &'a Setup, degree: usize) -> Self {
        let solution = Solution::blank(setup.prior.mean.len());
        Self { space, data, setup, degree, blur: None, nearby: None, solution }
    }

    fn solve_by_lattice(&mut self, root: &Block, window: &Window, budget: &mut Budget) -> Option<Estimate> {
        let Self { space, data, setup, degree, .. } = *self;
        is_separable(&setup.settings, window.footprint.as_ref()?.shape).then_some(())?;
        let lattice = space.lattice(data, &setup.settings)?;
        let blur = self.blur.get_or_insert_with(|| Blur::new(lattice, root, data, setup, degree));
        let error = blur.solve(window, &mut self.solution);
        budget.read(take(&mut blur.nodes_read) / NODES_PER_POINT);
        error?.vouch(setup, window, &self.solution, root.summary.variance().sqrt())
    }

    /// Takes a compact kernel to its edge at once, and a Gaussian ever further until the rest cannot matter.
    fn solve_nearby(
        &mut self,
        root: &'a Block,
        window: &Window,
        budget: &mut Budget,
    ) -> Option<Result<Estimate, Improper>> {
        let (Self { data, setup, degree, .. }, footprint) = (&*self, window.footprint.as_ref()?);
        let (data, setup, first_reach) = (*data, *setup, FIRST_REACH[*degree]);
        let nearby = self.nearby.get_or_insert_with(|| Nearby::new(root, data, setup));
        let ruler = Ruler::new(&footprint.metric, &footprint.query);
        let end = footprint.shape.definition().support.end(1.0);
        let (summary, deviation) = (&root.summary, root.summary.variance().sqrt());
        for reach in [first_reach.min(end), SECOND_REACH, end] {
            // A little further, so that rounding cannot lose a point on the edge.
            let limit = ruler.separation((1.0 + 1e-9) * reach * footprint.radius);
            if root.len > budget.left {
                let most = budget.left.max(MOST_SLICES * Budget::one_slice(&setup.settings).left);
                (root.len <= most || root.count_within(&ruler, limit) <= most).then_some(())?;
            }
            let status = nearby.solve(window, &ruler, limit, &mut self.solution);
            budget.read(nearby.taken);
            if reach == end || nearby.taken + usize::from(window.left_out.is_some()) == root.len {
                // Every step was exact, so even a singular matrix is the answer.
                let verdict = status.map(|()| Solved::new(setup, window, &self.solution).estimate);
                let is_sound = |estimate| Tolerance::new(estimate, deviation).is_well_posed(&self.solution);
                return verdict.as_ref().ok().is_none_or(is_sound).then_some(verdict);
            }
            let mut error = ErrorBound::new(setup, Curve::of_prior(setup, window, summary.mean));
            // Beyond its reach, the kernel falls faster than any of the powers rises.
            error.allow(
                footprint.shape.weight(reach),
                Totals::about(summary.mean, summary),
                extent(window, reach),
            );
            if status.is_ok()
                && let Some(estimate) = error.vouch(setup, window, &self.solution, deviation)
            {
                return Some(Ok(estimate));
            }
        }
        None
    }
}
