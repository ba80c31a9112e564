use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Control, Scene};
use crate::model::{
    Count, Error, Frame, Functions, Kernel, Noise, Options, Prior, PriorKind, Reach, Settings, XTransform,
    XTransformKind,
};

/// A setting that is on or off. Its label and help are `more.<name>` and `more.<name>.help` in the text table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantArray)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Switch {
    /// The x axis is logarithmic.
    Log,
    /// The noise variance is known.
    Known,
    /// Points far from the curve are discounted.
    Outliers,
    Intercept,
    /// The kernel reaches a share of the points, and not a width.
    Span,
    /// The kernel widens where points are sparse.
    Widen,
    /// Every point counts, the regression is in the global frame and the kernel never widens, as in Moore's note.
    Moore,
}

impl Switch {
    /// `None` if the switch would do nothing in the present model.
    pub fn is_on(self, scene: &Scene) -> Option<bool> {
        let settings = scene.settings();
        Some(match self {
            Self::Log if settings.x_transform == XTransform::Linear => {
                scene.suits_log_axis().then_some(false)?
            }
            Self::Log => true,
            Self::Known => matches!(settings.prior, Prior::KnownNoise { .. }),
            Self::Outliers => settings.noise == Noise::OutlierTolerant,
            Self::Intercept => settings.basis.intercept,
            Self::Span | Self::Moore if settings.kernel == Kernel::None => return None,
            Self::Span => matches!(settings.kernel, Kernel::Local { reach: Reach::Span(_), .. }),
            Self::Widen => match &settings.kernel {
                Kernel::Local { reach: Reach::Width(widths), widen, .. } if widths.len() == 1 => *widen,
                _ => return None,
            },
            Self::Moore => *settings == following_moore(settings, true, false),
        })
    }

    /// A switch is also locked if it would replace a locked number.
    pub fn is_locked(self, scene: &Scene) -> bool {
        let replaced: &[Control] = match self {
            Self::Known => &Control::PRIOR,
            Self::Log | Self::Span => &[Control::Width],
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
    pub(super) fn set_switch(&mut self, switch: Switch, on: bool) -> Result<(), Error> {
        let mut options = Options::default();
        match switch {
            Switch::Log => {
                options.x_transform = Some(if on { XTransformKind::Log } else { XTransformKind::Linear })
            }
            Switch::Known => {
                let kind = if on { PriorKind::KnownNoise } else { PriorKind::UnknownNoise };
                options.prior.get_or_insert_default().kind = Some(kind);
            }
            Switch::Outliers => options.noise = Some(if on { Noise::OutlierTolerant } else { Noise::Normal }),
            Switch::Intercept => options.basis.get_or_insert_default().intercept = Some(on),
            Switch::Span => self.model.set_settings(self.with_reach_as_span(on))?,
            // Widening is a departure from the note, so it takes the other departures with it.
            Switch::Widen if on && Switch::Moore.is_on(self) == Some(true) => {
                self.model.set_settings(following_moore(self.settings(), false, true))?
            }
            Switch::Widen => options.kernel.get_or_insert_default().widen = Some(on),
            Switch::Moore => {
                self.model.set_settings(following_moore(self.settings(), on, !on && self.last_widen))?
            }
        }
        self.update(&options)?;
        self.follow()
    }

    /// Whether x is a plain quantity that is positive, or no further below zero than a margin.
    fn suits_log_axis(&self) -> bool {
        let is_plain =
            self.points().inputs() == 1 && self.turn().is_none() && !self.source.has_dates_across();
        is_plain && !self.points().is_empty() && self.extent.inputs[0].fraction(0.0) < 0.1
    }

    /// The settings with about the same reach at the query, measured the other way.
    fn with_reach_as_span(&self, use_span: bool) -> Settings {
        let mut settings = self.settings().clone();
        if let (Kernel::Local { reach, .. }, Some(widths)) =
            (&mut settings.kernel, self.model.width_at(&self.view.query))
        {
            let length = |input: usize| self.extent_of_positions(input).width();
            let lengths = || widths.iter().zip((0..).map(length));
            *reach = match (&reach, use_span) {
                (Reach::Width(_), true) => {
                    let covered: f64 = lengths().map(|(width, length)| 2.0 * width / length).product();
                    Reach::Span(covered.clamp(0.05, 1.0))
                }
                (Reach::Span(_), false) => {
                    Reach::Width(lengths().map(|(width, length)| width.max(length / 100.0)).collect())
                }
                _ => reach.clone(),
            };
        }
        settings
    }
}

fn following_moore(settings: &Settings, follow: bool, widens: bool) -> Settings {
    let mut settings = settings.clone();
    if let Kernel::Local { widen, .. } = &mut settings.kernel {
        *widen = widens;
    }
    settings.count = if follow { Count::All } else { Count::Weighted };
    if let Functions::Polynomial(polynomial) = &mut settings.basis.functions {
        polynomial.frame = if follow { Frame::Global } else { Frame::Window };
    }
    settings
}
