use super::Editor;
use crate::plot::{Stage, format_value};
use crate::scene::Coordinate;
use crate::text::percent;

impl Editor {
    /// What is selected and what the fit says there, or else at the query, for a screen reader.
    pub(super) fn summary(&self, stage: &Stage) -> String {
        let (scene, text, view) = (&self.scene, &self.text, self.scene.view());
        let along = Coordinate::Input(view.along);
        let written = |coordinate, value| {
            format_value(scene.source().axis(coordinate), value, view.ranges.of(coordinate).width() / 300.0)
        };
        let point = self.focus.selected_point.and_then(|index| Some((index, scene.point(index).ok()?)));
        let handle = self
            .focus
            .selected_handle
            .and_then(|(figure, number)| self.interaction(figure)?.1.handles.into_iter().nth(number));
        let count = scene.points().len().to_string();

        let subject = match (&point, handle) {
            (Some((index, point)), _) => {
                let inputs: Vec<_> = point
                    .x
                    .iter()
                    .enumerate()
                    .map(|(input, &x)| written(Coordinate::Input(input), x))
                    .collect();
                let (number, y) = ((index + 1).to_string(), written(Coordinate::Output, point.y));
                text.fill(
                    "summary.point",
                    &[("number", &number), ("count", &count), ("x", &inputs.join(", ")), ("y", &y)],
                )
            }
            (None, Some(handle)) => handle.label + ".",
            (None, None) => text.fill("summary.count", &[("count", &count)]),
        };

        let curve = stage.analysis.curve();
        let x = point.map_or(view.query[view.along], |(_, point)| along.of(&point));
        let nearest = (view.ranges.of(along).fraction(x).clamp(0.0, 1.0) * (curve.x.len() as f64 - 1.0))
            .round() as usize;
        let bands = &curve.bands;
        if bands.mean.get(nearest).is_none_or(|mean| mean.is_nan()) {
            return subject;
        }
        let y = |values: &[f64]| written(Coordinate::Output, values[nearest]);
        let fit = text.fill(
            "summary.fit",
            &[
                ("x", &written(along, curve.x[nearest])),
                ("mean", &y(&bands.mean)),
                ("level", &percent(scene.display().level)),
                ("credibleLower", &y(&bands.credible_lower)),
                ("credibleUpper", &y(&bands.credible_upper)),
                ("predictiveLower", &y(&bands.predictive_lower)),
                ("predictiveUpper", &y(&bands.predictive_upper)),
            ],
        );
        format!("{subject} {fit}")
    }
}
