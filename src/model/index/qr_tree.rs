//! A global fit as a tree of QR factors, so that an edit refactors one run of points and the path above it.
//!
//! It serves any basis and any number of inputs, and is as stable as QR over all the points at once.

use super::interface::{Budget, Index, QUERY_OVERHEAD, Solved};
use crate::model::error::Improper;
use crate::model::points::Observations;
use crate::model::solver::{Observation, Setup, Solution, Solver, Window};

/// Factors of runs of consecutive points, in the caller's order. They hold no prior.
#[derive(Clone, Debug, Default)]
pub struct QrTree {
    /// The first level holds the runs. Node i of each later level joins nodes 2i and 2i + 1 of the level
    /// before, so the last node of a level of odd length has no parent.
    levels: Vec<Vec<Solver>>,
}

impl QrTree {
    pub fn new(data: &Observations, setup: &Setup) -> Self {
        let mut tree = Self::default();
        while tree.grow(data, setup) > 0 {}
        tree
    }

    /// Takes in the next run of the points, and returns its length.
    pub fn grow(&mut self, data: &Observations, setup: &Setup) -> usize {
        let start: usize = self.roots().map(|(level, i)| self.levels[level][i].points()).sum();
        let len = run_length(setup).min(data.len() - start);
        if len > 0 {
            self.store(self.levels.first().map_or(0, Vec::len), factor(data, setup, start, len, None));
        }
        len
    }

    /// Catches up with data whose point `i` has changed (`added` = 0), come (1) or gone (−1).
    pub fn edit(&mut self, data: &Observations, setup: &Setup, i: usize, added: isize) {
        let (run, start) = self.locate(i);
        let len = self.levels[0][run].points().saturating_add_signed(added);
        if len <= 2 * run_length(setup) {
            self.store(run, factor(data, setup, start, len, None));
        } else if run + 1 == self.levels[0].len() {
            self.store(run, factor(data, setup, start, run_length(setup), None));
            while self.grow(data, setup) > 0 {}
        } else {
            *self = Self::new(data, setup);
        }
    }

    /// A solver that has seen the prior and every point but `left_out`.
    fn gather(&self, data: &Observations, setup: &Setup, left_out: Option<usize>) -> Solver {
        let mut solver = without_prior(setup);
        let spoiled = left_out.map(|i| self.locate(i));
        let mut nodes: Vec<_> = self.roots().collect();
        while let Some((level, i)) = nodes.pop() {
            let node = &self.levels[level][i];
            match spoiled.filter(|(run, _)| run >> level == i) {
                None => solver.merge(node),
                Some((_, start)) if level == 0 => {
                    solver.merge(&factor(data, setup, start, node.points(), left_out))
                }
                Some(_) => nodes.extend([(level - 1, 2 * i), (level - 1, 2 * i + 1)]),
            }
        }
        solver.subtract_curve(&setup.prior.mean);
        solver.merge(&Solver::new(&setup.prior, setup.settings.basis.intercept));
        solver
    }

    /// The level and index of each node without a parent, in the order of their points.
    fn roots(&self) -> impl Iterator<Item = (usize, usize)> {
        let lengths = self.levels.iter().map(Vec::len).enumerate().rev();
        lengths.filter(|(_, len)| len % 2 == 1).map(|(level, len)| (level, len - 1))
    }

    /// The run that holds point `i`, or else the last, and the index of its first point.
    fn locate(&self, i: usize) -> (usize, usize) {
        let (mut run, mut start) = (0, 0);
        for (level, nodes) in self.levels.iter().enumerate().rev() {
            let next = run + (1 << level);
            if next < self.levels[0].len() && start + nodes[run >> level].points() <= i {
                start += nodes[run >> level].points();
                run = next;
            }
        }
        (run, start)
    }

    /// Replaces or appends a run, and renews the nodes above it.
    fn store(&mut self, mut i: usize, mut node: Solver) {
        for level in 0.. {
            if level == self.levels.len() {
                self.levels.push(Vec::new());
            }
            let nodes = &mut self.levels[level];
            match nodes.get_mut(i) {
                Some(old) => *old = node,
                None => nodes.push(node),
            }
            let Some(right) = nodes.get(i | 1) else { return };
            node = nodes[i & !1].clone();
            node.merge(right);
            i /= 2;
        }
    }
}

pub struct QrTreeSolver<'a> {
    tree: &'a QrTree,
    data: &'a Observations,
    setup: &'a Setup,
    solution: Option<Solution>,
}

impl<'a> QrTreeSolver<'a> {
    pub fn new(tree: &'a QrTree, data: &'a Observations, setup: &'a Setup) -> Self {
        Self { tree, data, setup, solution: None }
    }
}

impl Index for QrTreeSolver<'_> {
    fn solve(&mut self, window: &Window, budget: &mut Budget) -> Option<Result<Solved<'_>, Improper>> {
        budget.spend(self.usual_cost());
        let mut solver = self.tree.gather(self.data, self.setup, window.left_out);
        let solved = solver.finish(&self.setup.prior, self.setup.settings.count);
        Some(solved.map(|solution| Solved::new(self.setup, window, self.solution.insert(solution))))
    }

    fn usual_cost(&self) -> usize {
        QUERY_OVERHEAD
    }
}

/// Long enough that the factors take at most about 32 bytes a point.
pub fn run_length(setup: &Setup) -> usize {
    (setup.prior.mean.len().pow(2) / 2).max(256)
}

fn without_prior(setup: &Setup) -> Solver {
    Solver::without_prior(setup.prior.mean.len(), setup.settings.basis.intercept)
}

fn factor(data: &Observations, setup: &Setup, start: usize, len: usize, left_out: Option<usize>) -> Solver {
    let mut solver = without_prior(setup);
    for i in start..start + len {
        let precision = if left_out == Some(i) { 0.0 } else { data.precision(i) };
        let point = Observation { x: data.position(i), residual: data.points.y(i), precision };
        solver.observe(point, None, &setup.basis);
    }
    solver.compact();
    solver
}
