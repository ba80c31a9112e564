//! A global fit as a tree of QR factors, so that an edit refactors one run of points and the path above it.
//!
//! It serves any basis and any number of inputs, and is as stable as QR over all the points at once.

use crate::model::fitted::Model;
use crate::model::prior::Conjugate;
use crate::model::solver::{Observation, Solver};

/// Factors of runs of consecutive points, in the caller's order. They hold no prior.
#[derive(Clone, Debug, Default)]
pub struct Triangles {
    /// The first level holds the runs. Node i of each later level joins nodes 2i and 2i + 1 of the level
    /// before, so the last node of a level of odd length has no parent.
    levels: Vec<Vec<Solver>>,
}

impl Triangles {
    pub fn new(model: &Model) -> Self {
        let mut triangles = Self::default();
        while triangles.grow(model) > 0 {}
        triangles
    }

    /// Takes in the next run of the model's points, and returns its length.
    pub fn grow(&mut self, model: &Model) -> usize {
        let start: usize = self.roots().map(|(level, i)| self.levels[level][i].points()).sum();
        let len = run_length(model).min(model.points.len() - start);
        if len > 0 {
            self.store(self.levels.first().map_or(0, Vec::len), factor(model, start, len, None));
        }
        len
    }

    /// Catches up with a model whose point `i` has changed (`added` = 0), come (1) or gone (−1).
    pub fn edit(&mut self, model: &Model, i: usize, added: isize) {
        let (run, start) = self.locate(i);
        let len = self.levels[0][run].points().saturating_add_signed(added);
        if len <= 2 * run_length(model) {
            self.store(run, factor(model, start, len, None));
        } else if run + 1 == self.levels[0].len() {
            self.store(run, factor(model, start, run_length(model), None));
            while self.grow(model) > 0 {}
        } else {
            *self = Self::new(model);
        }
    }

    /// A solver that has seen `prior` and every point but `left_out`.
    pub fn solver(&self, model: &Model, prior: &Conjugate, left_out: Option<usize>) -> Solver {
        let mut data = without_prior(model);
        let spoiled = left_out.map(|i| self.locate(i));
        let mut nodes: Vec<_> = self.roots().collect();
        while let Some((level, i)) = nodes.pop() {
            let node = &self.levels[level][i];
            match spoiled.filter(|(run, _)| run >> level == i) {
                None => data.merge(node),
                Some((_, start)) if level == 0 => data.merge(&factor(model, start, node.points(), left_out)),
                Some(_) => nodes.extend([(level - 1, 2 * i), (level - 1, 2 * i + 1)]),
            }
        }
        data.subtract_curve(&prior.mean);
        data.merge(&Solver::new(prior, model.settings().basis.intercept));
        data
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

/// Long enough that the factors take at most about 32 bytes a point.
pub fn run_length(model: &Model) -> usize {
    (model.setup.prior.mean.len().pow(2) / 2).max(256)
}

fn without_prior(model: &Model) -> Solver {
    Solver::without_prior(model.setup.prior.mean.len(), model.settings().basis.intercept)
}

fn factor(model: &Model, start: usize, len: usize, left_out: Option<usize>) -> Solver {
    let mut solver = without_prior(model);
    for i in start..start + len {
        let precision = if left_out == Some(i) { 0.0 } else { model.precision(i) };
        let point = Observation { x: model.points.x(i), residual: model.points.y(i), precision };
        solver.observe(point, None, &model.setup.basis);
    }
    solver.compact();
    solver
}
