//! How much each point counts at a query.
//!
//! A new shape is a file here that holds its [`Definition`], a variant of [`Shape`] with its arms below, and a name in `text/en.json`.

mod definition;
mod epanechnikov;
mod gaussian;
mod neighbourhood;
mod options;
mod reach;
mod spacing;
mod tricube;
mod uniform;

pub use definition::{Bounds, Definition, Stretch, Support, Weighing};
pub use neighbourhood::{Footprint, Neighbourhood};
pub use options::{Kernel, KernelKind, KernelOptions};
pub use reach::{Reach, span_radius, span_rank};
pub use spacing::{LEVELS_A_SIDE, Levels, SHARE_OF_SPACING, Spacing, spacing_among};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// K(u), where u is distance over width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Gaussian,
    Tricube,
    Epanechnikov,
    Uniform,
}

impl Shape {
    #[inline(always)]
    pub fn definition(self) -> &'static Definition {
        match self {
            Self::Gaussian => &gaussian::DEFINITION,
            Self::Tricube => &tricube::DEFINITION,
            Self::Epanechnikov => &epanechnikov::DEFINITION,
            Self::Uniform => &uniform::DEFINITION,
        }
    }

    /// Runs a loop over this shape's weights.
    #[inline(always)]
    pub(crate) fn weigh(self, task: impl Weighing) {
        match self {
            Self::Gaussian => gaussian::weigh(task),
            Self::Tricube => tricube::weigh(task),
            Self::Epanechnikov => epanechnikov::weigh(task),
            Self::Uniform => uniform::weigh(task),
        }
    }

    /// What the tree needs in order to sum a block of points without reading them.
    #[inline(always)]
    pub(crate) fn bounds(self, stretch: Stretch) -> Bounds {
        match self {
            Self::Gaussian => gaussian::bounds(stretch),
            Self::Tricube => tricube::bounds(stretch),
            Self::Epanechnikov | Self::Uniform => Bounds::of_polynomial(stretch),
        }
    }

    /// K(|u|).
    #[inline(always)]
    pub fn weight(self, u: f64) -> f64 {
        (self.definition().weight)(u.abs())
    }

    /// The standard deviation of u under K taken as a density. Kernels that share it smooth about alike.
    pub fn deviation(self) -> f64 {
        let [numerator, denominator] = self.definition().variance.map(f64::from);
        (numerator / denominator).sqrt()
    }

    /// Whether the weight ends at u = 1.
    #[inline(always)]
    pub fn is_compact(self) -> bool {
        !matches!(self.definition().support, Support::Until(_))
    }
}
