//! The data, validated once.

use crate::model::error::{Allowed, Error, check_length, check_range};
use crate::model::slices::{for_each, sort_by};
use serde::{Deserialize, Serialize};

/// The most points that a model takes.
pub const MAX_POINTS: usize = 5_000_000;
/// The most inputs that a point may have.
pub const MAX_INPUTS: usize = 32;

/// One observation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Point {
    pub x: Vec<f64>,
    pub y: f64,
    /// ω: the point's noise variance is σ²/ω.
    pub weight: f64,
}

/// Finite observations, in the caller's order.
#[derive(Clone, Debug)]
pub struct Points {
    inputs: usize,
    xs: Vec<f64>,
    ys: Vec<f64>,
    weights: Option<Vec<f64>>,
}

impl Points {
    /// Points with one input.
    pub fn new(x: Vec<f64>, y: Vec<f64>) -> Result<Self, Error> {
        Self::with_inputs(1, x, y)
    }

    /// Points whose inputs are the consecutive rows of `rows`.
    pub fn with_inputs(inputs: usize, rows: Vec<f64>, y: Vec<f64>) -> Result<Self, Error> {
        check_range("x[0].length", inputs, 1, MAX_INPUTS)?;
        check_count(y.len())?;
        check_rows("x", &rows, inputs)?;
        check_length("y", y.len(), rows.len() / inputs, "x")?;
        Allowed::Finite.check_each("y", &y)?;
        let mut points = Self { inputs, xs: rows, ys: y, weights: None };
        points.make_room();
        Ok(points)
    }

    /// [`with_inputs`](Self::with_inputs), [`weighted`](Self::weighted) if there are weights.
    pub fn from_columns(
        inputs: usize,
        rows: Vec<f64>,
        y: Vec<f64>,
        weights: Option<Vec<f64>>,
    ) -> Result<Self, Error> {
        let points = Self::with_inputs(inputs, rows, y)?;
        match weights {
            Some(weights) => points.weighted(weights),
            None => Ok(points),
        }
    }

    /// No points. `inputs` is held between 1 and [`MAX_INPUTS`].
    pub fn empty(inputs: usize) -> Self {
        Self { inputs: inputs.clamp(1, MAX_INPUTS), xs: Vec::new(), ys: Vec::new(), weights: None }
    }

    /// Gives each point its own precision ω ≥ 0.
    pub fn weighted(mut self, weights: Vec<f64>) -> Result<Self, Error> {
        check_length("weights", weights.len(), self.len(), "point")?;
        Allowed::NotNegative.check_each("weights", &weights)?;
        self.weights = Some(weights);
        self.make_room();
        Ok(self)
    }

    pub fn len(&self) -> usize {
        self.ys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ys.is_empty()
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    #[inline(always)]
    pub fn x(&self, i: usize) -> &[f64] {
        &self.xs[self.row(i)]
    }

    #[inline(always)]
    pub fn y(&self, i: usize) -> f64 {
        self.ys[i]
    }

    #[inline(always)]
    pub fn weight(&self, i: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights[i])
    }

    pub fn point(&self, i: usize) -> Point {
        Point { x: self.x(i).to_vec(), y: self.y(i), weight: self.weight(i) }
    }

    /// Every input, row after row.
    pub fn xs(&self) -> &[f64] {
        &self.xs
    }

    pub fn ys(&self) -> &[f64] {
        &self.ys
    }

    /// `None` if no point was ever given a weight.
    pub fn weights(&self) -> Option<&[f64]> {
        self.weights.as_deref()
    }

    /// The same inputs and weights, with one new output for each.
    pub(crate) fn with_outputs(&self, ys: Vec<f64>) -> Self {
        Self { inputs: self.inputs, xs: self.xs.clone(), ys, weights: self.weights.clone() }
    }

    /// The points at these indices, in that order.
    pub fn subset(&self, indices: &[usize]) -> Result<Self, Error> {
        indices.iter().try_for_each(|&i| self.check_index(i))?;
        Self::collect(self.inputs, indices.iter().map(|&i| self.point(i)))
    }

    pub(crate) fn collect(inputs: usize, each: impl IntoIterator<Item = Point>) -> Result<Self, Error> {
        let mut points = Self::empty(inputs);
        each.into_iter().try_for_each(|point| points.insert(points.len(), &point)).map(|()| points)
    }

    /// The indices of the points that have any weight.
    pub(crate) fn counted(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(|&i| self.weight(i) > 0.0)
    }

    /// The indices of at most `most` counted points, spread evenly by the rank of their first input.
    pub(crate) async fn spread_by_rank(&self, most: usize) -> Vec<usize> {
        let mut ranked = Vec::with_capacity(self.len());
        for_each(self.counted(), 4, |i| ranked.push((self.x(i)[0], i))).await;
        // Ties go by y, so that the caller's order does not matter.
        sort_by(&mut ranked, |a, b| a.0.total_cmp(&b.0).then_with(|| self.y(a.1).total_cmp(&self.y(b.1))))
            .await;
        spread_evenly(ranked.len(), most).map(|rank| ranked[rank].1).collect()
    }

    /// Leaves room for more points, but not much. Doubling would cost megabytes for one more point, and
    /// WebAssembly never gives memory back.
    fn make_room(&mut self) {
        let more = 4 + self.len() / 32;
        self.xs.reserve_exact(more * self.inputs);
        self.ys.reserve_exact(more);
        self.weights.iter_mut().for_each(|weights| weights.reserve_exact(more));
    }

    pub(crate) fn set(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        self.check_index(i)?;
        self.admit(point)?;
        let row = self.row(i);
        self.xs[row].copy_from_slice(&point.x);
        self.ys[i] = point.y;
        if let Some(weights) = &mut self.weights {
            weights[i] = point.weight;
        }
        Ok(())
    }

    pub(crate) fn insert(&mut self, i: usize, point: &Point) -> Result<(), Error> {
        check_range("index", i, 0, self.len())?;
        check_count(self.len() + 1)?;
        self.admit(point)?;
        // If memory runs out, it does so before any column has changed.
        if self.weights.iter().chain([&self.ys]).any(|column| column.len() == column.capacity()) {
            self.make_room();
        }
        self.xs.splice(i * self.inputs..i * self.inputs, point.x.iter().copied());
        self.ys.insert(i, point.y);
        if let Some(weights) = &mut self.weights {
            weights.insert(i, point.weight);
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, i: usize) -> Result<Point, Error> {
        self.check_index(i)?;
        let point = self.point(i);
        self.xs.drain(self.row(i));
        self.ys.remove(i);
        if let Some(weights) = &mut self.weights {
            weights.remove(i);
        }
        Ok(point)
    }

    pub(crate) fn check_index(&self, i: usize) -> Result<(), Error> {
        if i < self.len() {
            return Ok(());
        }
        Err(Error::new("index", format!("must be below the number of points, {}, not {i}", self.len())))
    }

    /// Checks one input row.
    pub fn check_input(&self, option: &str, x: &[f64]) -> Result<(), Error> {
        check_length(option, x.len(), self.inputs, "input")?;
        Allowed::Finite.check_by_input(option, x)
    }

    /// Checks a point, and starts keeping weights if it is the first to need them.
    fn admit(&mut self, point: &Point) -> Result<(), Error> {
        self.check_input("x", &point.x)?;
        Allowed::Finite.check("y", point.y)?;
        Allowed::NotNegative.check("weight", point.weight)?;
        if point.weight != 1.0 && self.weights.is_none() {
            self.weights = Some(vec![1.0; self.len()]);
        }
        Ok(())
    }

    #[inline(always)]
    fn row(&self, i: usize) -> std::ops::Range<usize> {
        i * self.inputs..(i + 1) * self.inputs
    }
}

/// No weights and weights of 1 are the same data.
impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        (self.inputs, &self.xs, &self.ys) == (other.inputs, &other.xs, &other.ys)
            && (0..self.len()).all(|i| self.weight(i) == other.weight(i))
    }
}

fn check_count(count: usize) -> Result<(), Error> {
    if count <= MAX_POINTS {
        return Ok(());
    }
    Err(Error::new("x", format!("must have at most {MAX_POINTS} points, not {count}")))
}

/// Checks a row-major list of inputs.
pub fn check_rows(option: &str, rows: &[f64], inputs: usize) -> Result<(), Error> {
    if !rows.len().is_multiple_of(inputs) {
        return Err(Error::new(option, format!("{} numbers do not make rows of {inputs}", rows.len())));
    }
    if Allowed::Finite.admits(rows) {
        return Ok(());
    }
    rows.iter().enumerate().try_for_each(|(i, &value)| {
        let located =
            |error: Error| if inputs == 1 { error.at(i) } else { error.at(i / inputs).at(i % inputs) };
        Allowed::Finite.check(option, value).map_err(located)
    })
}

/// At most `most` indices below `count`: one from each of that many equal runs.
pub fn spread_evenly(count: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
    let taken = count.min(most);
    let run = count as f64 / taken as f64;
    // The middles of long runs could all fall in the same season of a series.
    let offset = move |k: f64| if run < 4.0 { 0.5 } else { (0.5 + k * GOLDEN_RATIO).fract() };
    (0..taken).map(move |k| ((k as f64 + offset(k as f64)) * run) as usize)
}
