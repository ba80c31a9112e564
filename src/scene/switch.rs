use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Change, Control, Scene};
use crate::model::{
    Count, Error, Frame, Functions, Kernel, Noise, Options, Prior, PriorKind, Reach, Settings,
};

/// A setting that is on or off. Its label and help are `more.<name>` and `more.<name>.help` in the text table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantArray)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Switch {
    /// The noise variance is known.
    Known,
    /// Points far from the curve are discounted.
    Outliers,
    Intercept,
    /// The kernel reaches a share of the points, and not a width.
    Span,
    /// Every point counts and the regression is in the global frame, as in Moore's note.
    Moore,
}

impl Switch {
    /// `None` if the switch would do nothing in the present model.
    pub fn is_on(self, scene: &Scene) -> Option<bool> {
        let settings = scene.settings();
        Some(match self {
            Self::Known => matches!(settings.prior, Prior::KnownNoise { .. }),
            Self::Outliers => settings.noise == Noise::OutlierTolerant,
            Self::Intercept => settings.basis.intercept,
            Self::Span | Self::Moore if settings.kernel == Kernel::None => return None,
            Self::Span => matches!(settings.kernel, Kernel::Local { reach: Reach::Span(_), .. }),
            Self::Moore => *settings == following_moore(settings, true),
        })
    }

    /// A switch is also locked if it would replace a locked number.
    pub fn is_locked(self, scene: &Scene) -> bool {
        let replaced: &[Control] = match self {
            Self::Known => &Control::PRIOR,
            Self::Span => &[Control::Width],
            _ => &[],
        };
        scene
            .display
            .controls
            .locked
            .iter()
            .any(|locked| *locked == Control::More || replaced.contains(locked))
    }
}

impl Scene {
    pub(super) fn set_switch(&mut self, switch: Switch, on: bool) -> Result<Option<Change>, Error> {
        let mut options = Options::default();
        match switch {
            Switch::Known => {
                let kind = if on { PriorKind::KnownNoise } else { PriorKind::UnknownNoise };
                options.prior.get_or_insert_default().kind = Some(kind);
            }
            Switch::Outliers => options.noise = Some(if on { Noise::OutlierTolerant } else { Noise::Normal }),
            Switch::Intercept => options.basis.get_or_insert_default().intercept = Some(on),
            Switch::Span => return self.set_settings(self.with_reach_as_span(on)),
            Switch::Moore => return self.set_settings(following_moore(self.settings(), on)),
        }
        self.update(&options)
    }

    /// The settings with about the same reach at the query, measured the other way.
    fn with_reach_as_span(&self, use_span: bool) -> Settings {
        let mut settings = self.settings().clone();
        if let (Kernel::Local { reach, .. }, Some(widths)) =
            (&mut settings.kernel, self.model.width_at(&self.view.query))
        {
            let ranges = || widths.iter().zip(&self.extent.inputs);
            *reach = match (&reach, use_span) {
                (Reach::Width(_), true) => {
                    let covered: f64 = ranges().map(|(width, range)| 2.0 * width / range.width()).product();
                    Reach::Span(covered.clamp(0.05, 1.0))
                }
                (Reach::Span(_), false) => {
                    Reach::Width(ranges().map(|(width, range)| width.max(range.width() / 100.0)).collect())
                }
                _ => reach.clone(),
            };
        }
        settings
    }
}

fn following_moore(settings: &Settings, follow: bool) -> Settings {
    let mut settings = settings.clone();
    settings.count = if follow { Count::All } else { Count::Weighted };
    if let Functions::Polynomial(polynomial) = &mut settings.basis.functions {
        polynomial.frame = if follow { Frame::Global } else { Frame::Window };
    }
    settings
}
