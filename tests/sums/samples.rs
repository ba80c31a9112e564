//! Seeded data of the kinds that break sums of powers.

use localbayes::model::Points;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    pub fn normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Inputs {
    Uniform,
    Clusters,
    TightClusters,
    Ties,
    MostlyTied,
    HeavyTails,
    Timestamps,
    Gap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outputs {
    Noisy,
    NearlyNoiseless,
    ExactLine,
    ExactCubic,
    Step,
    NearBillion,
    Constant,
}

impl Inputs {
    pub const ALL: [Self; 8] = {
        use Inputs::*;
        [Uniform, Clusters, TightClusters, Ties, MostlyTied, HeavyTails, Timestamps, Gap]
    };

    /// Whether a polynomial through the origin means anything in double precision. Ten minutes of timestamps
    /// span 4e-7 of their size, so t² holds their curvature to three digits, whatever the solver.
    pub fn can_do_without_intercept(self) -> bool {
        self != Self::Timestamps
    }

    /// A position, mostly between 0 and 10.
    fn draw(self, random: &mut Random) -> f64 {
        let centre = random.pick(&[0.5, 1.0, 4.0, 8.5, 9.5]);
        match self {
            Self::Uniform | Self::Timestamps => 10.0 * random.uniform(),
            Self::Clusters => centre + 0.03 * random.normal(),
            Self::TightClusters => centre + 1e-6 * random.normal(),
            Self::Ties => random.below(11) as f64,
            Self::MostlyTied if random.uniform() < 0.9 => 3.0,
            Self::MostlyTied => 10.0 * random.uniform(),
            Self::HeavyTails => 5.0 + random.normal() / random.normal(),
            Self::Gap => 2.0 * random.uniform() + random.pick(&[0.0, 8.0]),
        }
    }
}

impl Outputs {
    pub const ALL: [Self; 7] = {
        use Outputs::*;
        [Noisy, NearlyNoiseless, ExactLine, ExactCubic, Step, NearBillion, Constant]
    };

    fn draw(self, position: f64, random: &mut Random) -> f64 {
        match self {
            Self::Noisy => position.sin() + 0.3 * random.normal(),
            Self::NearlyNoiseless => position.sin() + 1e-7 * random.normal(),
            Self::ExactLine => 3.0 * position - 7.0,
            Self::ExactCubic => (position - 2.0) * (position - 5.0) * (position - 9.0),
            Self::Step => f64::from(position > 4.0) + 1e-4 * random.normal(),
            Self::NearBillion => 1e9 + 100.0 * position.sin() + 30.0 * random.normal(),
            Self::Constant => 2.5,
        }
    }
}

pub fn sample(count: usize, inputs: Inputs, outputs: Outputs, random: &mut Random) -> Points {
    let positions: Vec<f64> = (0..count).map(|_| inputs.draw(random)).collect();
    let ys = positions.iter().map(|&position| outputs.draw(position, random)).collect();
    let to_x =
        |&position: &f64| if inputs == Inputs::Timestamps { 1.7e9 + 60.0 * position } else { position };
    Points::new(positions.iter().map(to_x).collect(), ys).unwrap()
}

/// The same points with weights over six orders of magnitude, a fifth of them zero.
pub fn weigh(points: Points, random: &mut Random) -> Points {
    let mut draw = || if random.uniform() < 0.2 { 0.0 } else { 10f64.powf(6.0 * random.uniform() - 3.0) };
    let weights = (0..points.len()).map(|_| draw()).collect();
    points.weighted(weights).unwrap()
}
