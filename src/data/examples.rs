//! The built-in data sets. The recorded ones are as distributed with R and its packages MASS and lattice.

use serde::Serialize;

use super::{Axis, Dataset, MAX_ROWS, Truth, TruthName, TruthOptions};

/// A built-in data set.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Example {
    pub id: &'static str,
    pub title: &'static str,
    /// One line on what it shows.
    pub summary: &'static str,
    pub group: Group,
    pub credit: &'static str,
    #[serde(skip)]
    source: Source,
}

/// The heading that an example is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Group {
    Classic,
    Simulated,
    TwoInputs,
    Circular,
    /// The set-ups of "Pattern Recognition and Machine Learning", §3.3 to §3.5.
    Bishop,
    /// Those of "The Elements of Statistical Learning", §6.1.
    Hastie,
}

#[derive(Debug)]
enum Source {
    /// A column for each input, then the output.
    Points {
        csv: &'static str,
    },
    /// One column of outputs, evenly spaced in time.
    Series {
        csv: &'static str,
        first_year: f64,
        per_year: f64,
    },
    /// One column of monthly outputs from January on, folded onto a single year.
    Seasons {
        csv: &'static str,
    },
    Simulated {
        truth: TruthName,
        usual_size: usize,
    },
    Textbook(Design),
}

/// How a textbook draws its points.
#[derive(Clone, Copy, Debug)]
struct Design {
    formula: &'static str,
    range: [f64; 2],
    noise: f64,
    even: bool,
    size: usize,
}

const BISHOP_LINE: Design =
    Design { formula: "-0.3 + 0.5*x", range: [-1.0, 1.0], noise: 0.2, even: false, size: 20 };
const BISHOP_SINE: Design =
    Design { formula: "sin(2*pi*x)", range: [0.0, 1.0], noise: 0.3, even: false, size: 25 };
const HASTIE_SINE: Design =
    Design { formula: "sin(4*x)", range: [0.0, 1.0], noise: 1.0 / 3.0, even: false, size: 100 };

const ANSCOMBE: &str = "Anscombe (1973), Graphs in statistical analysis";

/// Every example, in menu order.
pub const EXAMPLES: &[Example] = &[
    Example {
        id: "motorcycle",
        title: "Motorcycle crash",
        summary: "Calm, then violent: the noise changes too",
        group: Group::Classic,
        credit: "Silverman (1985), Journal of the Royal Statistical Society B 47",
        source: Source::Points { csv: include_str!("sets/motorcycle.csv") },
    },
    Example {
        id: "faithful",
        title: "Old Faithful geyser",
        summary: "Long eruptions, long waits",
        group: Group::Classic,
        credit: "Härdle (1991), Smoothing Techniques with Implementation in S",
        source: Source::Points { csv: include_str!("sets/faithful.csv") },
    },
    Example {
        id: "cars",
        title: "Stopping distances",
        summary: "Cars of the 1920s: a line, or a curve?",
        group: Group::Classic,
        credit: "Ezekiel (1930), Methods of Correlation Analysis",
        source: Source::Points { csv: include_str!("sets/cars.csv") },
    },
    Example {
        id: "nile",
        title: "Flow of the Nile",
        summary: "A drop around 1898",
        group: Group::Classic,
        credit: "Cobb (1978), Biometrika 65; Durbin and Koopman (2001)",
        source: Source::Series { csv: include_str!("sets/nile.csv"), first_year: 1871.0, per_year: 1.0 },
    },
    Example {
        id: "co2",
        title: "Mauna Loa CO₂",
        summary: "A yearly cycle on a rising trend",
        group: Group::Classic,
        credit: "Keeling and Whorf, Scripps Institution of Oceanography",
        source: Source::Series { csv: include_str!("sets/co2.csv"), first_year: 1959.0, per_year: 12.0 },
    },
    anscombe(
        "anscombe-1",
        "Anscombe I",
        "Four sets share one regression line",
        include_str!("sets/anscombe-1.csv"),
    ),
    anscombe("anscombe-2", "Anscombe II", "A parabola, with no noise", include_str!("sets/anscombe-2.csv")),
    anscombe(
        "anscombe-3",
        "Anscombe III",
        "Ten points agree, and one does not",
        include_str!("sets/anscombe-3.csv"),
    ),
    anscombe("anscombe-4", "Anscombe IV", "One point decides the slope", include_str!("sets/anscombe-4.csv")),
    simulated("sine", "Sine wave", "A good place to try the kernel width", TruthName::Sine, 60),
    simulated("line", "Straight line", "y = 1 + x/2, with noise", TruthName::Line, 20),
    simulated("step", "Step", "A jump that no smooth curve follows", TruthName::Step, 100),
    simulated("doppler", "Doppler wave", "No one width suits it all", TruthName::Doppler, 300),
    simulated("gap", "A gap in the data", "Doubt grows where points are missing", TruthName::Gap, 60),
    simulated("fan", "Growing noise", "The band has to fan out", TruthName::Fan, 150),
    simulated("outliers", "10% outliers", "A few wild points pull the curve", TruthName::Outliers, 100),
    Example {
        id: "topo",
        title: "Topographic survey",
        summary: "A landscape from 52 heights",
        group: Group::TwoInputs,
        credit: "Davis (1973), Statistics and Data Analysis in Geology",
        source: Source::Points { csv: include_str!("sets/topo.csv") },
    },
    Example {
        id: "ethanol",
        title: "Engine exhaust",
        summary: "One input matters far more",
        group: Group::TwoInputs,
        credit: "Brinkman (1981), SAE Transactions 90",
        source: Source::Points { csv: include_str!("sets/ethanol.csv") },
    },
    Example {
        id: "nottingham",
        title: "Nottingham's seasons",
        summary: "1920 to 1939: December joins January",
        group: Group::Circular,
        credit: "Anderson (1976), Time Series Analysis and Forecasting",
        source: Source::Seasons { csv: include_str!("sets/nottingham.csv") },
    },
    bishop("bishop-line", "Learning a line", "Figure 3.7: each posterior is the next prior", BISHOP_LINE),
    bishop("bishop-bumps", "Nine bumps", "Figures 3.8 and 3.9: sure only near the points", BISHOP_SINE),
    bishop(
        "bishop-kernel",
        "Equivalent kernel",
        "Figure 3.10: a global fit weights near points most",
        Design { formula: "sin(pi*x)", range: [-1.0, 1.0], even: true, size: 200, ..BISHOP_SINE },
    ),
    bishop(
        "bishop-degree",
        "Evidence for a cubic",
        "Figure 3.14: it dips at degree 2, and peaks at 3",
        Design { even: true, size: 10, ..BISHOP_SINE },
    ),
    bishop("bishop-alpha", "Choosing α", "Figure 3.16: the evidence picks the variance 1/α", BISHOP_SINE),
    hastie("hastie-neighbours", "Running mean", "Figure 6.1: 30 neighbours make a ragged curve"),
    hastie("hastie-average", "Kernel average", "Figures 6.1 and 6.3: smooth, but off at the edges"),
    hastie("hastie-line", "Local line", "Figures 6.3 and 6.4: a slope mends the edges"),
    hastie("hastie-quadratic", "Local quadratic", "Figure 6.5: a bend reaches the hilltop"),
];

const fn bishop(id: &'static str, title: &'static str, summary: &'static str, design: Design) -> Example {
    let credit = "Simulated after Bishop (2006), Pattern Recognition and Machine Learning";
    Example { id, title, summary, group: Group::Bishop, credit, source: Source::Textbook(design) }
}

const fn hastie(id: &'static str, title: &'static str, summary: &'static str) -> Example {
    let credit =
        "Simulated after Hastie, Tibshirani and Friedman (2009), The Elements of Statistical Learning";
    Example { id, title, summary, group: Group::Hastie, credit, source: Source::Textbook(HASTIE_SINE) }
}

const fn anscombe(
    id: &'static str,
    title: &'static str,
    summary: &'static str,
    csv: &'static str,
) -> Example {
    Example { id, title, summary, group: Group::Classic, credit: ANSCOMBE, source: Source::Points { csv } }
}

const fn simulated(
    id: &'static str,
    title: &'static str,
    summary: &'static str,
    truth: TruthName,
    usual_size: usize,
) -> Example {
    let source = Source::Simulated { truth, usual_size };
    Example { id, title, summary, group: Group::Simulated, credit: "Simulated", source }
}

impl Example {
    pub fn find(id: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.id == id)
    }

    /// The points. `seed` and `size` matter to simulated examples only; `size` is capped at [`MAX_ROWS`].
    pub fn dataset(&self, seed: u32, size: Option<usize>) -> Dataset {
        let dataset = match self.source {
            Source::Points { csv } => recorded(csv),
            Source::Series { csv, first_year, per_year } => {
                with_input(recorded(csv), "Year", |row| first_year + row / per_year)
            }
            Source::Seasons { csv } => {
                let mid_month = |row| row % 12.0 + 0.5;
                Dataset { period: Some(12.0), ..with_input(recorded(csv), "Months into the year", mid_month) }
            }
            Source::Simulated { .. } | Source::Textbook(_) => {
                let (truth, usual_size) = self.simulation().expect("both have a truth");
                let size = size.unwrap_or(usual_size).min(MAX_ROWS);
                truth.sample(seed, size).expect("a built-in truth has a value everywhere")
            }
        };
        Dataset { credit: self.credit.into(), ..dataset }
    }

    /// The truth that the points are drawn from and their usual number, unless they are real.
    pub fn simulation(&self) -> Option<(Truth, usize)> {
        match self.source {
            Source::Points { .. } | Source::Series { .. } | Source::Seasons { .. } => None,
            Source::Simulated { truth, usual_size } => Some((truth.into(), usual_size)),
            Source::Textbook(Design { formula, range: [from, to], noise, even, size }) => {
                let options = TruthOptions { even, ..TruthOptions::new(formula, from, to, noise) };
                Some((Truth::new(options).expect("a sound formula"), size))
            }
        }
    }
}

/// Takes the last column as the output and any others as inputs.
fn recorded(csv: &str) -> Dataset {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let mut inputs: Vec<Axis> = reader.headers().expect("a header").iter().map(Axis::titled).collect();
    let output = inputs.pop().unwrap_or_default();
    let (mut x, mut y) = (Vec::new(), Vec::new());
    for row in reader.deserialize::<Vec<f64>>() {
        x.extend(row.expect("a row of numbers"));
        y.extend(x.pop());
    }
    Dataset { inputs, output, x, y, ..Dataset::default() }
}

fn with_input(outputs: Dataset, title: &str, input_of_row: impl Fn(f64) -> f64) -> Dataset {
    let x = (0..outputs.y.len()).map(|row| input_of_row(row as f64)).collect();
    Dataset { inputs: vec![Axis::titled(title)], x, ..outputs }
}
