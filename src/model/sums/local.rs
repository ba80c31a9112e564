//! A local polynomial from the tree, by the quickest route whose error bound is small enough.

use super::draft::Draft;
use super::moments::Moments;
use super::patchwork::Patchwork;
use super::pool::Pool;
use super::profile::{PlacedKernel, larger, smaller};
use super::regression::Regression;
use super::slack::{Anchor, Slack, TERMS};
use super::tree::{Block, Entry};
use super::walk::walk;
use crate::model::Improper;
use crate::model::fitted::Setup;
use crate::model::solution::{Estimate, Solution};

/// The first tolerance of a [`Pool`], by degree. These only steer the work: the bound decides what is accepted.
const QUICK: [f64; TERMS] = [1e-9, 2e-10, 5e-12, 2e-13];
const THOROUGH: f64 = 1e-16;
/// The doubt that one block of a [`Patchwork`] may cast, in each round.
const BLOCK_DOUBTS: [f64; 5] = [3e-2, 1e-2, 3e-3, 1e-3, 1e-4];
/// Nearer than this to singular, QR's own rounding exceeds the bound, and only the same steps give the same bands.
const WELL_POSED: f64 = 1e-9;

/// `None` where the sums cannot vouch for an answer.
pub type Outcome = Option<Result<Estimate, Improper>>;

/// Solves one query after another. On the usual route it allocates nothing after the first.
pub struct LocalSolver<'a> {
    root: &'a Block,
    /// The weighted standard deviation of y.
    deviation: f64,
    /// The tolerances at which to try a [`Pool`].
    tolerances: [f64; 2],
    moments: Moments,
    regression: Regression<'a>,
    /// The posterior behind the last estimate.
    pub solution: Solution,
    /// The work done beyond the usual, counted in points of the direct route.
    pub work: usize,
}

impl<'a> LocalSolver<'a> {
    /// `setup` must have a polynomial basis of this `degree`, below [`TERMS`], and `root` must not be empty.
    pub fn new(root: &'a Block, setup: &'a Setup, degree: usize) -> Self {
        let variance = root.tally.scatter / larger(root.tally.weight, f64::MIN_POSITIVE);
        // Where little noise is expected the bands are narrow, and the usual first try would be wasted.
        let care = if setup.prior.sigma_sq < 1e-4 * variance { 0.05 } else { 1.0 };
        Self {
            root,
            deviation: variance.sqrt(),
            tolerances: [care * QUICK[degree], THOROUGH],
            moments: Moments::new(degree),
            regression: Regression::new(setup, degree),
            solution: Solution::blank(setup.prior.mean.len()),
            work: 0,
        }
    }

    /// The estimate at the kernel's query, from all the points but `left_out`.
    pub fn solve(&mut self, kernel: &PlacedKernel, left_out: Option<Entry>) -> Outcome {
        let left_out = left_out.map(|entry| self.root.rank_of(&entry));
        self.regression.frame.follow(kernel);
        let (mut anchor, mut status) = (self.first_anchor(kernel), Ok(()));
        for tolerance in self.tolerances {
            self.moments.restart(Slack::new(anchor), kernel);
            walk(self.root, kernel, left_out, &mut Pool { kernel, tolerance, moments: &mut self.moments });
            self.regression.restart(&anchor);
            self.regression.add_moments(&mut self.moments);
            status = self.regression.solve(self.root.len, &mut self.solution);
            if let Some(estimate) = self.judge(status, kernel.query, &[self.moments.slack]) {
                return Some(estimate);
            }
            anchor = self.moments.centroid();
        }
        self.solve_by_patchwork(kernel, left_out, &anchor, status.is_ok())
    }

    /// The data nearest the query, which in a gap or beyond the ends is where the weight is.
    fn first_anchor(&self, kernel: &PlacedKernel) -> Anchor {
        let extent = self.root.proxies.radius;
        let length = if extent > 0.0 { smaller(kernel.width, extent) } else { 1.0 };
        let (x, y) = self.root.near(kernel.query, 0.25 * length);
        Anchor { x, y, length }
    }

    /// Each round is guided by the last one's solution, if that was proper.
    fn solve_by_patchwork(
        &mut self,
        kernel: &PlacedKernel,
        left_out: Option<usize>,
        anchor: &Anchor,
        mut is_guided: bool,
    ) -> Outcome {
        for limit in BLOCK_DOUBTS {
            self.regression.restart(anchor);
            let draft = Draft::new(self.regression.frame, &self.solution, kernel.query, self.deviation);
            let guide = is_guided.then_some((&draft, limit));
            let (moments, regression) = (&mut self.moments, &mut self.regression);
            let mut patchwork = Patchwork { kernel, moments, regression, guide, slacks: Vec::new() };
            walk(self.root, kernel, left_out, &mut patchwork);
            self.work += patchwork.work();
            if patchwork.has_overflowed() {
                break;
            }
            let slacks = patchwork.slacks;
            let status = self.regression.solve(self.root.len, &mut self.solution);
            if !is_guided {
                // Every step was exact, so even a singular matrix is the answer.
                return self.judge(status, kernel.query, &[]).or(status.err().map(Err));
            }
            if let Some(estimate) = self.judge(status, kernel.query, &slacks) {
                return Some(estimate);
            }
            is_guided = status.is_ok();
        }
        None
    }

    /// The verdict on the present solution, if errors of this size leave one.
    fn judge(&self, status: Result<(), Improper>, query: f64, slacks: &[Slack]) -> Outcome {
        match status {
            // This takes only the count, which is always good to many digits.
            Err(Improper::NoDegreesOfFreedom) => Some(Err(Improper::NoDegreesOfFreedom)),
            Err(_) => None,
            Ok(()) => {
                let draft = Draft::new(self.regression.frame, &self.solution, query, self.deviation);
                let doubt: f64 = slacks.iter().map(|slack| draft.doubt(slack)).sum();
                (doubt <= 1.0 && self.solution.has_rank(WELL_POSED)).then_some(Ok(draft.estimate))
            }
        }
    }
}
