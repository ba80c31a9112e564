//! The marginals of the posterior: Student's t for the curve, and the scaled inverse χ² for the noise.

mod chi_squared;
mod quantile_table;
mod student_t;

pub use chi_squared::ScaledInverseChiSquared;
pub use quantile_table::tabulated_half_width;
pub use student_t::{StudentT, half_width};
