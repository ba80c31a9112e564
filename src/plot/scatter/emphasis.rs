use std::rc::Rc;

use crate::analysis::FitKey;
use crate::model::{Footprint, Kernel, Model, Reach, Shape};
use crate::plot::chart::Chart;
use crate::plot::interaction::Projection;
use crate::plot::panels;
use crate::plot::stage::Stage;
use crate::plot::surface::Raster;
use crate::plot::theme::Ink;
use crate::scene::{Coordinate, Panel, Scene};

/// Without a kernel of fixed width, a slice is this thick, as a share of the other input's range.
const SLICE_THICKNESS: f64 = 0.125;

/// How many columns a veil has, and how much of the points it hides where the kernel has no weight.
const VEIL_COLUMNS: usize = 256;
const VEIL_OPACITY: f64 = 0.7;

/// How much each point counts in what is on show, from 0 to 1.
pub struct Emphasis<'a> {
    model: &'a Model,
    fit: FitKey,
    nearness: Nearness,
}

/// What a point has to be near in order to count.
#[derive(Clone, PartialEq)]
pub enum Nearness {
    Anywhere,
    Query(Rc<Option<Footprint>>),
    /// The value of the input that the figure does not show.
    Slice {
        input: usize,
        through: f64,
        shape: Shape,
        width: f64,
    },
}

impl<'a> Emphasis<'a> {
    pub fn of(stage: &'a Stage, projection: Projection) -> Self {
        let scene = stage.scene();
        let is_inspecting = panels::open(scene).is_some_and(|view| view.panel == Panel::AtThisX);
        let nearness = if is_inspecting && scene.settings().kernel != Kernel::None {
            Nearness::Query(stage.analysis.footprint())
        } else {
            let is_hidden = |&input: &usize| !projection.contains(&Coordinate::Input(input));
            (0..scene.points().inputs())
                .find(is_hidden)
                .map_or(Nearness::Anywhere, |input| slice(scene, input))
        };
        Self { model: stage.analysis.model(), fit: stage.analysis.fit_key(), nearness }
    }

    /// Changes whenever the emphasis of a point at rest may.
    pub fn key(&self) -> (Option<usize>, Option<FitKey>, Nearness) {
        (self.fit.1, self.model.discounts().map(|_| self.fit), self.nearness.clone())
    }

    pub fn of_point(&self, index: usize) -> f64 {
        let points = self.model.points();
        if index >= points.len() || points.weight(index) == 0.0 {
            return 0.0;
        }
        self.at(points.x(index)) * self.model.discounts().map_or(1.0, |discounts| discounts[index].min(1.0))
    }

    /// Fades a density away from the query, since it has no dots to shade.
    pub fn veil(&self, chart: &mut Chart, stage: &Stage) {
        if let Nearness::Query(_) = self.nearness {
            let [red, green, blue] = chart.pen.theme.rgb(Ink::Paper);
            let cell = |x: &[f64]| [red, green, blue, (255.0 * VEIL_OPACITY * (1.0 - self.at(x))) as u8];
            let cells = stage.analysis.across(VEIL_COLUMNS, cell).1;
            chart.pen.raster(&Raster { columns: VEIL_COLUMNS, cells }, chart.viewport.area);
        }
    }

    fn at(&self, x: &[f64]) -> f64 {
        match &self.nearness {
            Nearness::Anywhere => 1.0,
            Nearness::Query(footprint) => (**footprint).as_ref().map_or(0.0, |kernel| kernel.weight(x)),
            Nearness::Slice { input, through, shape, width } => shape.weight((x[*input] - through) / width),
        }
    }
}

fn slice(scene: &Scene, input: usize) -> Nearness {
    let (shape, width) = match &scene.settings().kernel {
        Kernel::Local { shape, reach: Reach::Width(widths) } => (*shape, widths[input]),
        _ => (Shape::Gaussian, SLICE_THICKNESS * scene.extent().inputs[input].width()),
    };
    Nearness::Slice { input, through: scene.view().query[input], shape, width }
}
