use crate::model::{Functions, Settings};
use crate::text::{Text, with_superscript};

/// A short name for each coefficient, after the basis function that it multiplies.
pub fn coefficient_names(settings: &Settings, text: &Text) -> Vec<String> {
    let numbered =
        |key: &str, count: usize| (1..=count).map(|j| text.fill(key, &[("j", &j.to_string())])).collect();
    let mut names: Vec<String> = match settings.basis.functions {
        Functions::Polynomial { .. } if settings.x_scale.len() == 2 => {
            ["t₁", "t₂", "t₁²", "t₁t₂", "t₂²"].map(String::from).into()
        }
        Functions::Polynomial { degree, .. } => (1..=degree)
            .map(|power| {
                if power == 1 {
                    text.get("coefficient.slope").to_owned()
                } else {
                    with_superscript("t", power)
                }
            })
            .collect(),
        Functions::Gaussian { size, .. } => numbered("coefficient.bump", size),
        Functions::Sigmoid { size, .. } => numbered("coefficient.step", size),
        Functions::Fourier { harmonics } => {
            (1..=harmonics).flat_map(|j| [format!("cos {j}"), format!("sin {j}")]).collect()
        }
    };
    if settings.basis.intercept {
        names.insert(0, text.get("coefficient.intercept").to_owned());
    }
    names.truncate(settings.coefficients());
    names
}
