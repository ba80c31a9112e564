//! Scripts that compute the fit on show from its points and settings, and plot it.

use super::exact;
use super::tables::csv;
use super::template::Values;
use crate::analysis::{Analysis, CURVE_SAMPLES};
use crate::data::Axis;
use crate::model::{Count, Distance, Functions, Kernel, Model, Prior, Reach, Settings, Shape, Variance};
use crate::scene::{Coordinate, Layer, Scene};
use crate::text::percent;

/// With more points than this, a script reads them from [`script_data`], saved as `localbayes-data.csv`.
pub const MOST_EMBEDDED_POINTS: usize = 2000;

const LINE_WIDTH: usize = 96;
const LONGEST_TITLE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    /// With NumPy and SciPy, and Matplotlib for the plot.
    Python,
    /// Base R.
    R,
}

/// A script in ASCII. It leaves the mean and the bands at the main plot's queries in a matrix called `curve`.
pub fn script(analysis: &Analysis, language: Language) -> String {
    let model = analysis.model();
    let mut script = Script { language, values: Values::default() };
    script.points(model);
    script.basis(model.settings());
    script.kernel(model.settings());
    script.prior(&model.settings().prior);
    script.picture(analysis.scene);
    script.values.fill(match language {
        Language::Python => include_str!("script.py.in"),
        Language::R => include_str!("script.R.in"),
    })
}

/// The numbers that a script needs of each point, as CSV.
pub fn script_data(model: &Model) -> String {
    let columns = columns(model, model.points().len());
    let axes: Vec<Axis> = columns.iter().map(|(name, _)| Axis::titled(name)).collect();
    csv(&axes, model.points().len(), &|row, column| columns[column].1[row])
}

/// Each column's name, and its first `rows` values.
fn columns(model: &Model, rows: usize) -> Vec<(&'static str, Vec<f64>)> {
    let points = model.points();
    let names: &[&str] = if points.inputs() == 1 { &["x"] } else { &["x1", "x2"] };
    let mut columns = Vec::new();
    for (input, &name) in names.iter().enumerate() {
        columns.push((name, Coordinate::Input(input).column(points).take(rows).collect()));
    }
    for (name, values) in
        [("y", Some(points.ys())), ("omega", points.weights()), ("discount", model.discounts())]
    {
        if let Some(values) = values {
            columns.push((name, values[..rows].to_vec()));
        }
    }
    columns
}

struct Script {
    language: Language,
    values: Values,
}

impl Script {
    fn points(&mut self, model: &Model) {
        let points = model.points();
        let is_embedded = points.len() <= MOST_EMBEDDED_POINTS;
        for (name, column) in columns(model, if is_embedded { points.len() } else { 0 }) {
            self.vector(name, &column);
        }
        self.values.set_if("file", !is_embedded);
        self.values.set_if("empty", points.is_empty());
    }

    fn basis(&mut self, settings: &Settings) {
        let (basis, inputs) = (settings.basis, settings.x_scale.len());
        self.each("center", inputs, &|input| settings.x_scale[input].center);
        self.each("half_range", inputs, &|input| settings.x_scale[input].half_range);
        match basis.functions {
            Functions::Polynomial { .. } => {
                let powers = basis.powers(inputs);
                for (input, name) in ["powers", "powers2"].into_iter().enumerate().take(inputs) {
                    self.vector(name, &powers.iter().map(|term| term[input] as f64).collect::<Vec<_>>());
                }
            }
            Functions::Gaussian { size, width } | Functions::Sigmoid { size, width } => {
                self.number("size", size as f64);
                self.number("basis_width", width);
            }
            Functions::Fourier { harmonics } => self.number("harmonics", harmonics as f64),
        }
        self.values.set_if("sigmoid", matches!(basis.functions, Functions::Sigmoid { .. }));
        self.values.set_if("intercept", basis.intercept);
        self.values.set_if("window", basis.follows_window() && settings.kernel != Kernel::None);
    }

    fn kernel(&mut self, settings: &Settings) {
        self.values.set_if("count_all", settings.count == Count::All);
        let Kernel::Local { shape, reach } = &settings.kernel else { return };
        let (name, variance) = match shape {
            Shape::Gaussian => ("gaussian", "1"),
            Shape::Tricube => ("tricube", "35 / 243"),
            Shape::Epanechnikov => ("epanechnikov", "1 / 5"),
            Shape::Uniform => ("uniform", "1 / 3"),
        };
        self.values.set_if("local", true);
        self.values.set_if(name, true);
        self.values.set("kernel_variance", variance.to_owned());
        match reach {
            Reach::Width(widths) => self.each("width", widths.len(), &|input| widths[input]),
            Reach::Span(span) => self.number("span", *span),
        }
        self.values.set_if("manhattan", settings.distance == Distance::Manhattan);
        if let Some(period) = settings.distance.period() {
            self.number("period", period);
        }
    }

    fn prior(&mut self, prior: &Prior) {
        self.vector("mean", prior.mean());
        self.number("noise", prior.noise_variance());
        match prior {
            Prior::UnknownNoise { n0, sigma_beta_sq, .. } => {
                let variance = |variance: &Variance| match *variance {
                    Variance::Finite(variance) => variance,
                    Variance::Flat => f64::INFINITY,
                };
                self.number("n0", *n0);
                self.vector("variances", &sigma_beta_sq.iter().map(variance).collect::<Vec<_>>());
                self.values.set_if("flat", sigma_beta_sq.contains(&Variance::Flat));
            }
            Prior::KnownNoise { covariance, .. } => self.vector("covariance", &covariance.concat()),
        }
    }

    fn picture(&mut self, scene: &Scene) {
        let (view, display, source) = (scene.view(), scene.display(), scene.source());
        let across = Coordinate::Input(view.along);
        for (coordinate, [limits, title, dates]) in [
            (across, ["x_limits", "x_title", "x_dates"]),
            (Coordinate::Output, ["y_limits", "y_title", "y_dates"]),
        ] {
            self.vector(limits, &<[f64; 2]>::from(view.ranges.of(coordinate)));
            self.values.set(title, string(&source.axis(coordinate).title));
            self.values.set_if(dates, source.axis(coordinate).dates);
        }
        if let [first, second] = view.query[..] {
            self.number("other_input", if view.along == 0 { second } else { first });
        }
        self.values.set_if("along_x2", view.along == 1);
        self.number("samples", CURVE_SAMPLES as f64);
        self.number("level", display.level);
        self.values.set("percent", percent(display.level));
        for (name, layer) in [
            ("show_mean", Layer::Mean),
            ("show_credible", Layer::Credible),
            ("show_predictive", Layer::Predictive),
        ] {
            self.values.set_if(name, display.shows(layer));
        }
    }

    fn number(&mut self, name: &'static str, value: f64) {
        self.values.set(name, exact(value));
    }

    /// A number for one input, and a vector for two.
    fn each(&mut self, name: &'static str, inputs: usize, value: &dyn Fn(usize) -> f64) {
        if inputs == 1 { self.number(name, value(0)) } else { self.vector(name, &[value(0), value(1)]) }
    }

    fn vector(&mut self, name: &'static str, values: &[f64]) {
        let (open, close, infinity) = match self.language {
            Language::Python => ("np.array([", "])", "np.inf"),
            Language::R if values.is_empty() => ("numeric(", ")", ""),
            Language::R => ("c(", ")", "Inf"),
        };
        let (mut text, mut column) = (open.to_owned(), name.len() + open.len() + 4);
        for (index, &value) in values.iter().enumerate() {
            let number = if value.is_finite() { exact(value) } else { infinity.to_owned() };
            column += number.len() + 2;
            if index > 0 && column > LINE_WIDTH {
                text += ",\n    ";
                column = number.len() + 6;
            } else if index > 0 {
                text += ", ";
            }
            text += &number;
        }
        self.values.set(name, text + close);
    }
}

/// A string literal that means the same in Python and R, in any locale.
fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars().take(LONGEST_TITLE) {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            ' '..='~' => literal.push(character),
            _ if character.is_control() => literal.push(' '),
            ..='\u{ffff}' => literal += &format!("\\u{:04x}", u32::from(character)),
            _ => literal += &format!("\\U{:08x}", u32::from(character)),
        }
    }
    literal + "\""
}
