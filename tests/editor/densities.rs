//! The density of large data, in frames that have time for one slice of each job.

use std::rc::Rc;

use localbayes::editor::Editor;
use localbayes::model::{Points, from_json};
use localbayes::plot::{Mark, Pen, Raster, Rect, Subject, Surface, Theme, draw_for_export};
use localbayes::scene::{Command, Scene, Source};
use localbayes::text::Text;

use crate::desk::SIZE;

/// Three slices' worth.
const MANY: u32 = 450_000;
const NARROW: [f64; 2] = [600.0, 500.0];

/// Keeps the cells of the last raster, and the width that they were stretched over.
#[derive(Default)]
struct Film(Option<(Vec<[u8; 4]>, f64)>);

impl Surface for Film {
    fn draw(&mut self, _: Mark) {}

    fn raster(&mut self, raster: &Raster, area: Rect) {
        self.0 = Some((raster.cells.clone(), area.width()));
    }

    fn reuse(&mut self, _: &Rc<()>, draw: &dyn Fn(&mut dyn Surface)) {
        draw(self);
    }
}

/// Sorted, so that any part of the points looks unlike the whole.
fn editor(count: u32) -> Editor {
    let x: Vec<f64> = (0..count).map(|i| f64::from(i) / f64::from(count)).collect();
    let y = (0..count).map(|i| (f64::from(i) * 0.618_033_988_7).fract()).collect();
    let options = from_json(r#"{"kernel":{"kind":"gaussian","width":0.1},"basis":{"degree":1}}"#).unwrap();
    let scene = Scene::new(Points::new(x, y).unwrap(), &options, Source::default()).unwrap();
    Editor::new(scene, Text::english())
}

fn frame(editor: &mut Editor, size: [f64; 2], is_hurried: bool) -> Option<(Vec<[u8; 4]>, f64)> {
    let mut film = Film::default();
    editor.begin_frame(is_hurried.then(|| Box::new(|| true) as _));
    editor.draw("main", &mut Pen::new(&mut film, &Theme::light(), size));
    film.0
}

fn zoom(editor: &mut Editor, from: f64, to: f64) {
    let mut view = editor.scene().view().clone();
    view.ranges.inputs[0] = editor.scene().extent().inputs[0].part(from, to);
    editor.run(Command::Look(Box::new(view))).unwrap();
}

#[test]
fn new_points_and_a_new_size_are_counted_in_slices() {
    let mut finished = editor(MANY);
    let [wide, narrow] = [SIZE, NARROW].map(|size| frame(&mut finished, size, false).unwrap());
    let mut editor = editor(MANY);
    assert!([(); 3].map(|()| frame(&mut editor, SIZE, true)) == [None, None, Some(wide.clone())]);

    frame(&mut editor, SIZE, false);
    let stretched = (wide.0, narrow.1);
    for (expected, is_finished) in [(&stretched, false), (&stretched, false), (&narrow, true)] {
        assert!(frame(&mut editor, NARROW, true).as_ref() == Some(expected));
        assert_eq!(editor.status().finished.figures, is_finished);
    }
}

#[test]
fn a_zoom_or_an_edit_is_counted_in_its_own_frame() {
    let mut editor = editor(MANY);
    let is_final_at_once = |editor: &mut Editor| {
        let first = frame(editor, SIZE, true);
        first.is_some() && first == frame(editor, SIZE, false)
    };
    frame(&mut editor, SIZE, true);
    zoom(&mut editor, 0.2, 1.2);
    assert!(is_final_at_once(&mut editor));
    editor.run(from_json(r#"{"addPoint":{"x":[1.1],"y":0.5,"weight":1}}"#).unwrap()).unwrap();
    assert!(is_final_at_once(&mut editor));

    zoom(&mut editor, 0.5, 0.501);
    assert!(frame(&mut editor, SIZE, true).is_none(), "so close, the points are dots");
    zoom(&mut editor, 0.0, 1.0);
    assert!(is_final_at_once(&mut editor));
}

#[test]
fn fewer_points_show_in_the_first_frame_and_an_export_has_them_all() {
    assert!(frame(&mut editor(100_000), SIZE, true).is_some());

    let exported = [true, false].map(|is_hurried| {
        let (mut editor, mut film) = (editor(MANY), Film::default());
        frame(&mut editor, SIZE, is_hurried);
        editor.with_finished_analysis(|analysis, text| {
            draw_for_export(&mut Pen::new(&mut film, &Theme::light(), SIZE), analysis, text, Subject::Plot);
        });
        film.0.unwrap()
    });
    assert!(exported[0] == exported[1]);
}

#[test]
fn a_density_on_a_logarithmic_axis_has_its_points_where_that_axis_puts_them() {
    let places = [1.0, 30.0, 1000.0];
    let x: Vec<f64> = places.into_iter().cycle().take(3000).collect();
    let options = from_json(r#"{"xTransform":"log","logThreshold":0.01,"kernel":{"width":1}}"#).unwrap();
    let points = Points::new(x, (0..3000).map(f64::from).collect()).unwrap();
    let mut editor = Editor::new(Scene::new(points, &options, Source::default()).unwrap(), Text::english());
    let (cells, width) = frame(&mut editor, SIZE, false).unwrap();

    let columns = (width / 2.0).ceil();
    let is_marked =
        |column: &usize| cells[*column..].iter().step_by(columns as usize).any(|cell| cell[3] > 0);
    let [low, high] = <[f64; 2]>::from(editor.scene().view().ranges.inputs[0]);
    let expected = places.map(|x| (columns * (x / low).ln() / (high / low).ln()) as usize);
    assert_eq!(Vec::from_iter((0..columns as usize).filter(is_marked)), expected);
}
