//! Points and settings, and the posterior that they give at any query.

use super::error::{Allowed, Error, Improper};
use super::index::{Budget, DirectSolve, Edit, Index, Indexes, PartBuilt};
use super::kernel::{Footprint, Kernel, Reach, Spacing, spacing_among, span_radius, span_rank};
use super::once::get_or_make;
use super::points::{MAX_POINTS, Observations, Placement, Point, Points, Row, check_rows};
use super::settings::{Noise, Settings};
use super::solver::{Bands, Estimate, Posterior, Prediction, ProcessSolution, Setup, Solution, Window};
use std::sync::{Arc, OnceLock};

/// A regression that can be queried. [`Model`](super::Model) makes one and keeps it up to date.
#[derive(Clone, Debug)]
pub struct Fit {
    pub(crate) data: Observations,
    pub(crate) setup: Arc<Setup>,
    pub(crate) indexes: Indexes,
    /// Without a kernel, the one posterior that serves every query.
    global: OnceLock<Result<Posterior, Improper>>,
}

impl Fit {
    pub fn points(&self) -> &Points {
        &self.data.points
    }

    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    /// λ for each point under outlier-tolerant noise: 1 near the curve, and near 0 far from it.
    pub fn discounts(&self) -> Option<&[f64]> {
        self.data.discounts.as_deref()
    }

    /// Where each point lies on the model's axis, row after row.
    pub(crate) fn positions(&self) -> &[f64] {
        self.data.positions()
    }

    /// z(t) in the global frame.
    pub fn basis_at(&self, x: &[f64]) -> Vec<f64> {
        self.setup.basis.row(&self.setup.place(x)).into_vec()
    }

    /// β0ᵀz(t): the curve that the prior expects.
    pub fn prior_curve(&self, x: &[f64]) -> f64 {
        self.setup.prior_curve(&self.setup.place(x))
    }

    /// The mean and the central `level` bands at each row of `xs`.
    pub fn predict(&self, xs: &[f64], level: f64) -> Result<Prediction, Error> {
        Allowed::Probability.check("level", level)?;
        check_rows("xs", xs, self.points().inputs())?;
        let (mut index, mut window) = (self.index(&self.setup), self.blank_window());
        let estimates =
            xs.chunks_exact(self.points().inputs()).map(|x| self.estimate_with(&mut *index, &mut window, x));
        Ok(Bands::of(estimates, level, self.settings().new_weight))
    }

    /// As [`predict`](Self::predict), at every pair of a value of each of two inputs. The first varies fastest.
    pub fn predict_grid(&self, first: &[f64], second: &[f64], level: f64) -> Result<Prediction, Error> {
        self.predict(&self.grid(first, second)?, level)
    }

    /// The rows at which that predicts. In this order, neighbours share much of their work.
    pub fn grid(&self, first: &[f64], second: &[f64]) -> Result<Vec<f64>, Error> {
        let inputs = self.points().inputs();
        if inputs != 2 {
            return Err(Error::new("", format!("A grid takes a model of two inputs, not {inputs}")));
        }
        check_rows("first", first, 1)?;
        check_rows("second", second, 1)?;
        if first.len().saturating_mul(second.len()) > MAX_POINTS {
            let size = format!("{} × {}", first.len(), second.len());
            return Err(Error::new("", format!("A grid takes at most {MAX_POINTS} queries, not {size}")));
        }
        Ok(second.iter().flat_map(|&up| first.iter().flat_map(move |&across| [across, up])).collect())
    }

    /// The posterior at `query`, which holds one finite value for each input. Without a kernel it is ignored, but
    /// for choosing the value that stands for a Gaussian process.
    pub fn posterior(&self, query: &[f64]) -> Result<Posterior, Improper> {
        if self.settings().is_local() {
            return self.solve(self.window(query)?);
        }
        let global = self.global()?;
        Ok(global.process.clone().map_or_else(|| global.clone(), |process| self.process_at(process, query)))
    }

    /// How many of a Gaussian process's bumps reach a point, and so were solved for.
    pub fn solved_bumps(&self) -> usize {
        let process = self.setup.lattice().and_then(|_| self.global().ok()?.process.as_ref());
        process.map_or(0, |process| process.bumps().len())
    }

    /// The posterior at `query`, evaluated there.
    pub fn estimate(&self, query: &[f64]) -> Result<Estimate, Improper> {
        self.estimate_with(&mut *self.index(&self.setup), &mut self.blank_window(), query)
    }

    /// The same regression by QR over every point, in time proportional to their number.
    /// [`posterior`](Self::posterior) agrees with it to 1e-6 of a band's half-width, or 1e-7 of y's deviation,
    /// wherever double precision itself has that many digits to give.
    pub fn direct_posterior(&self, query: &[f64]) -> Result<Posterior, Improper> {
        if self.setup.lattice().is_some() {
            return self.posterior(query);
        }
        let window = self.window(query)?;
        Ok(self.posterior_from(DirectSolve::whole(&self.data, &self.setup, &window)?, window))
    }

    /// The kernel's width h along each input, in the units of its position. `None` without a kernel. A span has zero
    /// width where its points all lie on the query, and infinite width when there are no points.
    pub fn width_at(&self, query: &[f64]) -> Option<Vec<f64>> {
        match self.window(query) {
            Ok(window) => window.footprint.map(|footprint| footprint.widths().collect()),
            Err(_) => Some(vec![0.0; query.len()]),
        }
    }

    /// The kernel laid over `query`. `None` without a kernel, or where a span has no width.
    pub fn footprint_at(&self, query: &[f64]) -> Option<Footprint> {
        self.window(query).ok()?.footprint
    }
}

/// Solving windows.
impl Fit {
    pub(crate) fn window(&self, query: &[f64]) -> Result<Window, Improper> {
        let mut window = self.blank_window();
        self.aim(&mut window, query).map(|()| window)
    }

    pub(crate) fn blank_window(&self) -> Window {
        Window::new(&self.setup, &self.settings().kernel)
    }

    /// Moves one of this fit's own windows to `query`.
    pub(crate) fn aim(&self, window: &mut Window, query: &[f64]) -> Result<(), Improper> {
        self.aim_under(&self.settings().kernel, window, &self.setup.place(query))
    }

    /// Moves a window that was made for `kernel`, which need not be this fit's own, to a position.
    pub(crate) fn aim_under(
        &self,
        kernel: &Kernel,
        window: &mut Window,
        position: &[f64],
    ) -> Result<(), Improper> {
        let (Kernel::Local { shape, reach, widen }, Some(footprint)) = (kernel, &window.footprint) else {
            return Ok(());
        };
        let radius = match reach {
            Reach::Width(widths) if *widen => {
                let (deviation, half_range) = (shape.deviation(), self.settings().x_scale[0].half_range);
                self.spacing_at(position[0]).widen(widths[0] * deviation, half_range) / deviation
            }
            Reach::Width(widths) => widths[0] / footprint.metric.units[0],
            Reach::Span(span) => self.span_radius(*span, footprint, position)?,
        };
        window.place(&self.setup, position, radius);
        Ok(())
    }

    pub(crate) fn spacing_at(&self, position: f64) -> Spacing {
        let positions = self.points().counted().map(|i| self.data.positions()[i]);
        let period = self.settings().distance.period();
        match self.indexes.sorted(&self.data, &self.setup) {
            Some(root) => root.spacing_at(position, period),
            None => spacing_among(positions, position, period),
        }
    }

    /// `last` is where the kernel was laid before, if it was.
    fn span_radius(&self, span: f64, last: &Footprint, query: &[f64]) -> Result<f64, Improper> {
        let radius = if let Some(root) = self.indexes.sorted(&self.data, &self.setup) {
            root.distance_to_neighbor(query[0], span_rank(span, root.len), last.metric.distance.period())
        } else if let Some(space) = self.indexes.space(&self.data) {
            space.span_radius(&self.data, span, last, query)
        } else {
            return span_radius(span, last.metric.distances(self.data.positions(), query));
        };
        if radius > 0.0 { Ok(radius) } else { Err(Improper::ZeroSpan) }
    }

    /// The quickest index for this fit's windows. `setup` is its own, or that with another prior.
    pub(crate) fn index<'a>(&'a self, setup: &'a Setup) -> Box<dyn Index + 'a> {
        self.indexes.open(&self.data, setup, self.settings().is_local())
    }

    /// Takes a short step towards building that index, and returns its work, or `None` if it is ready.
    pub(crate) fn prepare_index(&self, part: &mut PartBuilt) -> Option<usize> {
        self.indexes.prepare(&self.data, &self.setup, part)
    }

    /// Solves a window by the quickest route that is accurate.
    pub(crate) fn solve(&self, window: Window) -> Result<Posterior, Improper> {
        Ok(self.posterior_from(self.solve_under(&self.setup, &window)?, window))
    }

    pub(crate) fn solve_under(&self, setup: &Setup, window: &Window) -> Result<Solution, Improper> {
        self.solve_with(&mut *self.indexes.open(&self.data, setup, window.footprint.is_some()), setup, window)
    }

    /// The same with an index for that setup, which may serve many windows.
    pub(crate) fn solve_with(
        &self,
        index: &mut dyn Index,
        setup: &Setup,
        window: &Window,
    ) -> Result<Solution, Improper> {
        match index.solve(window, &mut Budget::unlimited()) {
            Some(solved) => solved.map(|solved| solved.solution.clone()),
            None => DirectSolve::whole(&self.data, setup, window),
        }
    }

    pub(crate) fn posterior_from(&self, solution: Solution, window: Window) -> Posterior {
        Posterior { solution, window, setup: Arc::clone(&self.setup), process: None }
    }

    pub(crate) fn process_at(&self, process: Arc<ProcessSolution>, query: &[f64]) -> Posterior {
        let solution = process.joint_at(self.setup.place(query)[0]);
        Posterior { process: Some(process), ..self.posterior_from(solution, self.blank_window()) }
    }

    /// As [`estimate`](Self::estimate), with an index and a window that serve many queries.
    pub(crate) fn estimate_with(
        &self,
        index: &mut dyn Index,
        window: &mut Window,
        query: &[f64],
    ) -> Result<Estimate, Improper> {
        if window.footprint.is_none() {
            return Ok(self.global()?.at(query));
        }
        self.aim(window, query)?;
        match index.solve(window, &mut Budget::unlimited()) {
            Some(solved) => solved.map(|solved| solved.estimate),
            None => Ok(self.direct_posterior(query)?.at(query)),
        }
    }

    fn global(&self) -> Result<&Posterior, Improper> {
        let solve = || {
            let Some(lattice) = self.setup.lattice() else { return self.solve(self.blank_window()) };
            let sums = self.indexes.bumps(&self.data, lattice);
            Ok(self.process_at(sums.solve(lattice, &self.setup.prior, self.settings().count)?.into(), &[0.0]))
        };
        get_or_make(&self.global, solve).as_ref().map_err(|&cause| cause)
    }
}

/// Changing a fit. A call that fails leaves it as it was.
impl Fit {
    pub(crate) fn new(points: Points, settings: Settings) -> Result<Self, Error> {
        let setup = Arc::new(Setup::new(settings, points.inputs())?);
        let discounts = no_discounts(&setup.settings, &points);
        let data = Observations::new(points, placement(&setup.settings), discounts);
        Ok(Self { data, setup, indexes: Indexes::default(), global: OnceLock::new() })
    }

    pub(crate) fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        let setup = Arc::new(Setup::new(settings, self.points().inputs())?);
        if setup.settings.noise != self.settings().noise {
            self.data.discounts = no_discounts(&setup.settings, self.points());
        }
        self.indexes.change_settings(&self.setup.settings, &setup.settings);
        if self.data.set_placement(placement(&setup.settings)) {
            self.forget_indexes();
        }
        self.setup = setup;
        self.global.take();
        Ok(())
    }

    /// Takes `setup`, and forgets all that was worked out from the points.
    pub(crate) fn start_afresh(&mut self, setup: Arc<Setup>) {
        (self.indexes, self.global) = Default::default();
        self.data.set_placement(Placement::PLAIN);
        self.data.discounts = no_discounts(&setup.settings, self.points());
        self.data.set_placement(placement(&setup.settings));
        self.setup = setup;
    }

    pub(crate) fn forget_indexes(&mut self) {
        self.indexes = Indexes::default();
    }

    /// Gives some points a new λ each. With one input, they must be all those in a range of x.
    pub(crate) fn set_discounts(&mut self, points: impl Iterator<Item = usize> + Clone, discounts: &[f64]) {
        points.clone().zip(discounts).for_each(|(i, &discount)| self.data.set_discount(i, discount));
        self.indexes.reweigh(&self.data, points);
        self.global.take();
    }

    /// Gives one point a new λ, as an edit.
    pub(crate) fn set_discount(&mut self, i: usize, discount: f64) {
        let old = self.data.row(i);
        self.data.set_discount(i, discount);
        self.follow_edit(i, Some(old), Some(self.data.row(i)));
    }

    pub(crate) fn set_point(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        self.points().check_index(i)?;
        let old = self.data.row(i);
        self.data.set(i, point)?;
        self.follow_edit(i, Some(old), Some(self.data.row(i)));
        Ok(())
    }

    pub(crate) fn insert_point(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        self.data.insert(i, point)?;
        self.follow_edit(i, None, Some(self.data.row(i)));
        Ok(())
    }

    pub(crate) fn remove_point(&mut self, i: usize) -> Result<Point, Error> {
        self.points().check_index(i)?;
        let old = self.data.row(i);
        let point = self.data.remove(i)?;
        self.follow_edit(i, Some(old), None);
        Ok(point)
    }

    fn follow_edit(&mut self, index: usize, old: Option<Row>, new: Option<Row>) {
        self.indexes.edit(&self.data, &self.setup, Edit { index, old, new });
        self.global.take();
    }
}

fn placement(settings: &Settings) -> Placement {
    match settings.distance.period() {
        Some(period) => Placement::Circle { center: settings.x_scale[0].center, period },
        None => Placement::Line(settings.x_transform),
    }
}

/// λ = 1 for every point, if the noise calls for discounts at all.
fn no_discounts(settings: &Settings, points: &Points) -> Option<Vec<f64>> {
    (settings.noise == Noise::OutlierTolerant).then(|| vec![1.0; points.len()])
}
