//! The parts of the regression at one query: its prior, its likelihood, its matrices and each point's share.
//!
//! Coefficients and matrices are in the global frame. A query holds one finite value for each input.

use super::basis::Basis;
use super::belief::Belief;
use super::error::{Allowed, Error, Improper};
use super::fitted::{Model, Setup};
use super::framed_basis::{FramedBasis, dot};
use super::metric::wrap;
use super::names::names;
use super::natural::NaturalParameters;
use super::points::check_rows;
use super::posterior::Posterior;
use super::predict::{Bands, Prediction};
use super::prior::{Conjugate, to_rows};
use super::settings::Count;
use super::solver::Solver;
use super::window::{Footprint, Window};
use nalgebra::DMatrix;
use serde::Serialize;
use std::mem::take;

names! {
    /// Before the data, or after.
    Stage {
        Prior = "prior",
        Posterior = "posterior",
    }
}

/// The ingredients of eqs. 7 to 10.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Matrices {
    /// ZᵀWZ.
    pub gram: Vec<Vec<f64>>,
    /// ZᵀWy.
    pub moment: Vec<f64>,
    /// yᵀWy.
    pub square: f64,
    /// Σk or N.
    pub count: f64,
    /// P. Under the window frame it depends on the query, and is not diagonal.
    pub prior_precision: Vec<Vec<f64>>,
}

impl Model {
    /// [`posterior`](Self::posterior), or the same window without its data, which is improper if anything is flat.
    pub fn at_stage(&self, stage: Stage, query: &[f64]) -> Result<Posterior, Improper> {
        match stage {
            Stage::Posterior => self.posterior(query),
            Stage::Prior => {
                let solution = Solver::new(&self.setup.prior, false).finish(&self.setup.prior, Count::All)?;
                Ok(self.posterior_from(solution, self.own_window(query)?))
            }
        }
    }

    /// The bands before any data.
    pub fn predict_prior(&self, xs: &[f64], level: f64) -> Result<Prediction, Error> {
        Allowed::Probability.check("level", level)?;
        check_rows("xs", xs, self.points.inputs())?;
        let mut bands = Bands::new(level);
        for query in xs.chunks_exact(self.points.inputs()) {
            bands.push(self.at_stage(Stage::Prior, query).map(|prior| prior.at(query)));
        }
        Ok(bands.prediction)
    }

    /// The prior on the coefficients. It exists, in part, even when some are flat.
    pub fn prior_belief(&self, query: &[f64]) -> Result<Belief, Improper> {
        let prior = &self.setup.prior;
        let map = self.own_window(query)?.basis.in_terms_of(&self.setup.basis);
        let flat: Vec<usize> = (0..map.nrows()).filter(|&j| prior.root[(j, j)] == 0.0).collect();
        let mut root = prior.root.transpose();
        flat.iter().for_each(|&j| root[(j, j)] = 1.0);
        let mut whitened = map.clone();
        root.solve_upper_triangular_unchecked_mut(&mut whitened);
        let mut v = to_rows(&whitened.tr_mul(&whitened));
        for (j, row) in v.iter_mut().enumerate() {
            if flat.iter().any(|&source| map[(source, j)] != 0.0) {
                row[j] = f64::INFINITY;
            }
        }
        Ok(Belief { beta: prior.mean.clone(), v, sigma_sq: prior.sigma_sq, dof: prior.dof })
    }

    /// The likelihood of the coefficients at a given σ², as a normal about the weighted least-squares fit.
    ///
    /// A direction that the data leave free is made a million times longer than the rest, so that a contour is
    /// a strip. It is an error if no point is in reach.
    pub fn likelihood(&self, query: &[f64], sigma_sq: f64) -> Result<Belief, Error> {
        Allowed::Positive.check("sigmaSq", sigma_sq)?;
        let window = self.own_window(query)?;
        let solve = |ridge: f64| {
            let setup = self.with_ridge_for_prior(ridge, sigma_sq);
            self.solve_from_sums(&setup, &window).unwrap_or_else(|| {
                let mut solver = Solver::new(&setup.prior, window.basis.has_intercept());
                self.feed(&mut solver, &window, 0..self.points.len());
                solver.finish(&setup.prior, Count::All)
            })
        };
        let total_weight = || (0..self.points.len()).map(|i| self.regression_weight(&window, i)).sum::<f64>();
        let solution = solve(0.0).or_else(|_| solve(1e-6 * total_weight().sqrt()))?;
        Ok(self.posterior_from(solution, window).belief())
    }

    /// The setup with known noise and √P = `ridge`·I. A ridge of zero gives least squares.
    pub(super) fn with_ridge_for_prior(&self, ridge: f64, sigma_sq: f64) -> Setup {
        let Setup { settings, prior, basis } = &*self.setup;
        let root = DMatrix::identity(prior.mean.len(), prior.mean.len()) * ridge;
        let prior = Conjugate { mean: prior.mean.clone(), root, dof: f64::INFINITY, sigma_sq, flats: 0 };
        Setup { settings: settings.clone(), prior, basis: basis.clone() }
    }

    /// kᵢ for every point.
    pub fn kernel_weights(&self, query: &[f64]) -> Result<Vec<f64>, Improper> {
        let window = self.own_window(query)?;
        Ok((0..self.points.len()).map(|i| window.weight(self.points.x(i))).collect())
    }

    /// wᵢzᵀVzᵢ for each of the given points: how far the mean at the query moves for each unit that yᵢ does.
    pub fn influence(&self, query: &[f64], indices: &[usize]) -> Result<Vec<f64>, Improper> {
        Ok(self.influence_on(&self.posterior(query)?, query, indices))
    }

    /// As [`influence`](Self::influence), given the posterior at `query`. It reads only the given points.
    pub fn influence_on(&self, posterior: &Posterior, query: &[f64], indices: &[usize]) -> Vec<f64> {
        let Posterior { solution, window, .. } = posterior;
        let mut z = window.basis.row(query);
        let mut direction = solution.whiten(DMatrix::from_vec(z.len(), 1, z.clone()));
        solution.root.solve_upper_triangular_unchecked_mut(&mut direction);
        let influence = |&i: &usize| match self.regression_weight(window, i) {
            0.0 => 0.0,
            weight => {
                window.basis.evaluate(self.points.x(i), &mut z);
                weight * dot(direction.as_slice(), &z)
            }
        };
        indices.iter().map(influence).collect()
    }

    /// The sums behind the posterior, for checking it by hand. This reads every point.
    pub fn matrices(&self, query: &[f64]) -> Result<Matrices, Improper> {
        let mut matrices = self.matrices_before_data(query)?;
        self.add_to_matrices(&mut matrices, query, 0..self.points.len())?;
        Ok(matrices)
    }

    /// P, and sums of zero.
    pub fn matrices_before_data(&self, query: &[f64]) -> Result<Matrices, Improper> {
        let prior_precision = to_rows(&self.prior_precision(&self.own_window(query)?));
        let NaturalParameters { information, precision } = NaturalParameters::zero(prior_precision.len());
        Ok(Matrices { gram: precision, moment: information, square: 0.0, count: 0.0, prior_precision })
    }

    /// Adds a run of the points to the sums at `query`.
    pub fn add_to_matrices(
        &self,
        matrices: &mut Matrices,
        query: &[f64],
        run: std::ops::Range<usize>,
    ) -> Result<(), Improper> {
        let (window, mut kernel_total) = (self.own_window(query)?, 0.0);
        let Matrices { gram, moment, square, count, .. } = matrices;
        let mut sums = NaturalParameters { information: take(moment), precision: take(gram) };
        self.for_each_row(&window, run.clone(), &mut |i, z, weight| {
            sums.add(z, self.points.y(i), weight);
            *square += weight * self.points.y(i).powi(2);
            kernel_total += weight / self.precision(i);
        });
        (*gram, *moment) = (sums.precision, sums.information);
        *count += self.settings().count.choose(kernel_total, run.len());
        Ok(())
    }

    /// zᵢ, wᵢ and yᵢ of every point: the rows of Z, W and y.
    pub fn rows(&self, query: &[f64]) -> Result<Vec<(Vec<f64>, f64, f64)>, Improper> {
        let (window, points) = (self.own_window(query)?, &self.points);
        let mut rows: Vec<_> =
            (0..points.len()).map(|i| (self.basis_at(points.x(i)), 0.0, points.y(i))).collect();
        self.for_each_row(&window, 0..points.len(), &mut |i, z, weight| {
            rows[i] = (z.to_vec(), weight, points.y(i));
        });
        Ok(rows)
    }

    /// Bagnell's J and P once the first `seen` points are in. Unknown noise is taken to be σ0².
    pub fn natural_parameters(&self, query: &[f64], seen: usize) -> Result<NaturalParameters, Improper> {
        let (window, prior) = (self.own_window(query)?, &self.setup.prior);
        let precision = to_rows(&(self.prior_precision(&window) * (1.0 / prior.sigma_sq)));
        let information = precision.iter().map(|row| dot(row, &prior.mean)).collect();
        let mut natural = NaturalParameters { information, precision };
        self.add_points_to(&mut natural, window.footprint.as_ref(), 0..seen.min(self.points.len()));
        Ok(natural)
    }

    /// Adds a run of the points to J and P, weighted by `footprint` if there is one.
    pub fn add_points_to(
        &self,
        natural: &mut NaturalParameters,
        footprint: Option<&Footprint>,
        run: std::ops::Range<usize>,
    ) {
        self.for_each_row(&Window::new(&self.setup, footprint.cloned()), run, &mut |i, z, weight| {
            natural.add(z, self.points.y(i), weight / self.setup.prior.sigma_sq);
        });
    }

    /// The same settings on the given points only, such as the first few.
    pub fn with_only(&self, indices: &[usize]) -> Result<Self, Error> {
        Self::with_settings(self.points.subset(indices)?, self.settings().clone())
    }

    fn own_window(&self, query: &[f64]) -> Result<Window, Improper> {
        self.window(&self.settings().kernel, query)
    }

    /// wᵢ = kᵢωᵢλᵢ.
    fn regression_weight(&self, window: &Window, i: usize) -> f64 {
        window.weight(self.points.x(i)) * self.precision(i)
    }

    /// Visits the index, z and w of each point in the run that has weight.
    fn for_each_row(
        &self,
        window: &Window,
        run: std::ops::Range<usize>,
        visit: &mut dyn FnMut(usize, &[f64], f64),
    ) {
        let basis = FramedBasis { period: None, ..self.setup.basis.clone() };
        let mut z = vec![0.0; basis.size()];
        for i in run {
            let (x, weight) = (self.points.x(i), self.regression_weight(window, i));
            if weight == 0.0 {
                continue;
            }
            // On a circle, a point stands on the turn nearest to the window's centre.
            let centre = window.basis.axes[0].center;
            match window.basis.period {
                Some(period) => basis.evaluate(&[centre + wrap(x[0] - centre, period)], &mut z),
                None => basis.evaluate(x, &mut z),
            }
            visit(i, &z, weight);
        }
    }

    /// P, carried from the window's frame to the global one.
    fn prior_precision(&self, window: &Window) -> DMatrix<f64> {
        let back = self.setup.basis.in_terms_of(&window.basis).transpose();
        let root = self.setup.prior.root.transpose().tr_mul(&back);
        root.tr_mul(&root)
    }
}
