//! A model of numeric inputs: its data and its settings.

use super::basis::Scale;
use super::error::{Error, Improper};
use super::framed_basis::FramedBasis;
use super::options::Options;
use super::outliers::Discounts;
use super::points::Points;
use super::posterior::Posterior;
use super::prior::{Conjugate, Prior};
use super::settings::{Noise, Settings};
use super::sums::Sums;
use super::{resolve, suggest};
use std::sync::{Arc, OnceLock};

/// Bayesian linear regression, global or locally weighted. A call that fails leaves the model as it was.
///
/// ```
/// use localbayes::model::{Model, Options, Points};
///
/// let points = Points::new(vec![1.0, 2.0, 3.0, 4.0], vec![1.1, 1.9, 3.2, 3.9])?;
/// let bands = Model::fit(points, &Options::default())?.predict(&[2.5], 0.95)?;
/// assert!(bands.credible_lower[0] < 2.5 && 2.5 < bands.credible_upper[0]);
/// # Ok::<(), localbayes::model::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) points: Points,
    pub(super) setup: Arc<Setup>,
    pub(super) discounts: Discounts,
    pub(super) sums: Sums,
    /// Without a kernel, the one posterior that serves every query.
    pub(super) global: OnceLock<Result<Posterior, Improper>>,
}

/// Checked settings, with what every query needs of them.
#[derive(Debug)]
pub(super) struct Setup {
    pub settings: Settings,
    pub prior: Conjugate,
    /// The basis in the global frame.
    pub basis: FramedBasis,
}

impl Setup {
    pub fn new(settings: Settings, inputs: usize) -> Result<Arc<Self>, Error> {
        settings.validate(inputs)?;
        let prior = Conjugate::new(&settings.prior, settings.coefficients())?;
        let basis = FramedBasis::global(settings.basis, &settings.x_scale, settings.distance.period());
        Ok(Arc::new(Self { settings, prior, basis }))
    }

    /// β0ᵀz(t).
    #[inline]
    pub fn prior_curve(&self, x: &[f64]) -> f64 {
        self.basis.curve(&self.prior.mean, x)
    }
}

impl Model {
    /// Fits the points. Whatever the options leave out is suggested from the data.
    pub fn fit(points: Points, options: &Options) -> Result<Self, Error> {
        let mut model = Self::fit_deferred(points, options)?;
        model.stop_deferring(resolve::wants_automatic_width(options.kernel.as_ref(), true));
        Ok(model)
    }

    /// Like [`fit`](Self::fit), but with [`defer_reweighting`](Self::defer_reweighting) from the start.
    pub fn fit_deferred(points: Points, options: &Options) -> Result<Self, Error> {
        let settings = resolve::settings(&points, None, options)?;
        let mut model = Self::deferred(points, settings)?;
        if resolve::wants_automatic_width(options.kernel.as_ref(), true) {
            model.adopt_automatic_width();
        }
        Ok(model)
    }

    pub fn with_settings(points: Points, settings: Settings) -> Result<Self, Error> {
        let mut model = Self::deferred(points, settings)?;
        model.stop_deferring(false);
        Ok(model)
    }

    /// Like [`with_settings`](Self::with_settings), but with reweighting deferred from the start.
    pub fn deferred(points: Points, settings: Settings) -> Result<Self, Error> {
        let setup = Setup::new(settings, points.inputs())?;
        let mut model = Self {
            points,
            setup,
            discounts: Discounts::default(),
            sums: Sums::default(),
            global: OnceLock::new(),
        };
        model.defer_reweighting();
        model.refit();
        Ok(model)
    }

    pub fn points(&self) -> &Points {
        &self.points
    }

    pub fn into_points(self) -> Points {
        self.points
    }

    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    /// Replaces what is given and keeps the rest, inside the basis, kernel and prior too.
    ///
    /// A kernel kind alone asks for the automatic width. A prior that is not given follows a change of basis
    /// or kind. A new period brings its own scale, and a basis that joins up if the present one cannot.
    pub fn update(&mut self, options: &Options) -> Result<(), Error> {
        let settings = resolve::settings(&self.points, Some(self.settings()), options)?;
        if resolve::wants_automatic_width(options.kernel.as_ref(), false) {
            self.choose_width_after(settings)
        } else {
            self.set_settings(settings)
        }
    }

    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        let setup = Setup::new(settings, self.points.inputs())?;
        self.sums.change_settings(&self.setup.settings, &setup.settings);
        self.setup = setup;
        self.refit();
        Ok(())
    }

    /// A prior of the present kind for the present data, basis and noise.
    pub fn suggested_prior(&self) -> Prior {
        let settings = self.settings();
        suggest::prior(&self.points, self.in_order(), settings.basis, settings.noise, settings.prior.kind())
    }

    pub fn suggested_scale(&self) -> Vec<Scale> {
        suggest::scale(&self.points, self.settings().basis.intercept, self.settings().distance)
    }

    /// z(t) in the global frame.
    pub fn basis_at(&self, x: &[f64]) -> Vec<f64> {
        self.setup.basis.row(x)
    }

    /// β0ᵀz(t): the curve that the prior expects.
    pub fn prior_curve(&self, x: &[f64]) -> f64 {
        self.setup.prior_curve(x)
    }

    /// Brings everything derived up to date, after any change to the points or the settings.
    pub(super) fn refit(&mut self) {
        self.global.take();
        let tolerant = self.settings().noise == Noise::OutlierTolerant;
        self.discounts.restart(tolerant.then_some(self.points.len()));
        self.settle_unless_deferred();
    }
}
