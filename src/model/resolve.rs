//! Turns options into settings: what is given, over what there was, over what the data suggest.

use super::basis::{BasisFamily, Frame, Functions};
use super::error::{Allowed, Error};
use super::kernel::{Kernel, Reach};
use super::metric::Distance;
use super::options::{BasisKind, BasisOptions, DistanceKind, KernelKind, KernelOptions, Options, PriorKind};
use super::points::Points;
use super::resolve_prior::{self, Change};
use super::settings::{Count, Noise, Settings};
use super::suggest;

/// If [`wants_automatic_width`], the kernel's width in the result only holds the place.
pub(super) fn settings(
    points: &Points,
    current: Option<&Settings>,
    given: &Options,
) -> Result<Settings, Error> {
    let distance = distance(current.map(|current| current.distance), given)?;
    let kernel = kernel(current.map(|current| &current.kernel), given.kernel.as_ref(), points.inputs())?;
    let local = kernel != Kernel::None;
    let fits_input = |basis: &BasisFamily| distance.period().is_none() || basis.can_join(local);
    let kept =
        current.map(|current| current.basis).filter(|basis| given.basis.is_some() || fits_input(basis));
    let usual =
        if distance.period().is_some() && !local { BasisKind::Fourier } else { BasisKind::Polynomial };
    let basis = basis(kept, &given.basis.clone().unwrap_or_default(), usual)?;
    basis.validate(points.inputs())?;

    let x_scale = match (&given.x_scale, current) {
        (Some(scale), _) => scale.to_vec(points.inputs()),
        (None, Some(current)) if current.distance.period() == distance.period() => current.x_scale.clone(),
        (None, _) => suggest::scale(points, basis.intercept, distance),
    };
    let noise = given.noise.or(current.map(|current| current.noise)).unwrap_or(Noise::Normal);
    let count = given.count.or(current.map(|current| current.count)).unwrap_or(Count::Weighted);

    let size = basis.size(points.inputs());
    let suggested = || suggest::prior(points, points, basis, noise, PriorKind::UnknownNoise);
    let level_only = distance.period().is_some() && basis.kind() == BasisKind::Polynomial;
    let inherited = || match current {
        None => suggested(),
        Some(current) => {
            Change { from: current.basis, to: basis, size, level_only }.apply(&current.prior, points)
        }
    };
    let kind = current.map(|current| current.prior.kind());
    let prior = resolve_prior::prior(&given.prior.clone().unwrap_or_default(), kind, &inherited)?;
    Ok(Settings { x_scale, basis, kernel, prior, count, distance, noise })
}

/// Whether the options leave the width to be chosen from the data.
pub(super) fn wants_automatic_width(given: Option<&KernelOptions>, is_first_fit: bool) -> bool {
    match given {
        None | Some(KernelOptions { kind: None, width: None, span: None }) => is_first_fit,
        Some(KernelOptions { kind, width: None, span: None }) => *kind != Some(KernelKind::None),
        Some(_) => false,
    }
}

/// Refuses the first of these keys that was given, since it means nothing under `kind`.
pub(super) fn refuse_stray(keys: &[(&str, bool)], kind: &str) -> Result<(), Error> {
    match keys.iter().find(|(_, given)| *given) {
        Some((option, _)) => Err(Error::new(*option, format!("does not apply to {kind}"))),
        None => Ok(()),
    }
}

fn distance(current: Option<Distance>, given: &Options) -> Result<Distance, Error> {
    let kind = given.distance.or(current.map(Distance::kind)).unwrap_or(DistanceKind::Euclidean);
    match (kind, given.period) {
        (DistanceKind::Euclidean, None) => Ok(Distance::Euclidean),
        (DistanceKind::Manhattan, None) => Ok(Distance::Manhattan),
        (DistanceKind::Circular, period) => {
            let missing = || Error::new("period", "is needed for circular distance: 24 for hours, say");
            let period = period.or(current.and_then(Distance::period)).ok_or_else(missing)?;
            Allowed::Positive.check("period", period)?;
            Ok(Distance::Circular { period })
        }
        (_, Some(_)) => Err(Error::new("period", "applies only with distance \"circular\"")),
    }
}

pub(super) fn kernel(
    current: Option<&Kernel>,
    given: Option<&KernelOptions>,
    inputs: usize,
) -> Result<Kernel, Error> {
    let blank = KernelOptions::default();
    let given = given.unwrap_or(&blank);
    if let Some(current) = current.filter(|_| *given == blank) {
        return Ok(current.clone());
    }
    let kept = current.map(Kernel::kind).filter(|&kind| kind != KernelKind::None);
    let Some(shape) = given.kind.or(kept).unwrap_or(KernelKind::Gaussian).shape() else {
        let keys = [("kernel.width", given.width.is_some()), ("kernel.span", given.span.is_some())];
        return refuse_stray(&keys, "kernel kind \"none\"").map(|()| Kernel::None);
    };
    let reach = match (&given.width, given.span) {
        (Some(_), Some(_)) => {
            return Err(Error::new("kernel.span", "cannot be given together with kernel.width"));
        }
        (Some(width), None) => Reach::Width(width.to_vec(inputs)),
        (None, Some(span)) => Reach::Span(span),
        (None, None) => Reach::Width(vec![1.0; inputs]),
    };
    Ok(Kernel::Local { shape, reach })
}

fn basis(current: Option<BasisFamily>, given: &BasisOptions, usual: BasisKind) -> Result<BasisFamily, Error> {
    let implied = given.degree.map(|_| BasisKind::Polynomial);
    let kind = given.kind.or(implied).or(current.map(|basis| basis.kind())).unwrap_or(usual);
    let kept =
        current.filter(|basis| basis.kind() == kind).map(|basis| basis.to_options()).unwrap_or_default();
    let size = given.size.or(kept.size).unwrap_or(9);
    // Neighbouring bumps and steps should overlap, so the usual width follows their spacing.
    let width = |spacings: f64| {
        let usual = |size: usize| spacings * (2.0 / (size.max(2) - 1) as f64);
        let chosen = kept.width.filter(|&width| Some(width) != kept.size.map(usual));
        given.width.or(chosen).unwrap_or(usual(size))
    };
    let functions = match kind {
        BasisKind::Polynomial => Functions::Polynomial {
            degree: given.degree.or(kept.degree).unwrap_or(1),
            frame: given.frame.or(kept.frame).unwrap_or(Frame::Window),
        },
        BasisKind::Gaussian => Functions::Gaussian { size, width: width(1.0) },
        BasisKind::Sigmoid => Functions::Sigmoid { size, width: width(0.4) },
        BasisKind::Fourier => {
            Functions::Fourier { harmonics: given.harmonics.or(kept.harmonics).unwrap_or(3) }
        }
    };
    let intercept = given.intercept.or(current.map(|basis| basis.intercept)).unwrap_or(true);
    let basis = BasisFamily { functions, intercept };

    let used = basis.to_options();
    let keys = [
        ("basis.degree", given.degree.is_some() && used.degree.is_none()),
        ("basis.size", given.size.is_some() && used.size.is_none()),
        ("basis.width", given.width.is_some() && used.width.is_none()),
        ("basis.harmonics", given.harmonics.is_some() && used.harmonics.is_none()),
        ("basis.frame", given.frame == Some(Frame::Window) && used.frame.is_none()),
    ];
    refuse_stray(&keys, "this kind of basis").map(|()| basis)
}
