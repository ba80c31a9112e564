//! An editor with somewhere to draw, and the verbs of its user.

use std::rc::Rc;

use localbayes::editor::{Editor, Key, Phase, PointerInput, TruthChange};
use localbayes::model::{Options, Points, from_json};
use localbayes::plot::{Mark, Pen, Pixel, Raster, Rect, Surface, Theme, visible_figures};
use localbayes::scene::{Command, Scene, Source, View};
use localbayes::text::Text;

pub const SIZE: [f64; 2] = [800.0, 500.0];

/// Takes every mark and keeps none.
struct Blank;

impl Surface for Blank {
    fn draw(&mut self, _: Mark) {}

    fn raster(&mut self, _: &Raster, _: Rect) {}

    fn reuse(&mut self, _: &Rc<()>, draw: &dyn Fn(&mut dyn Surface)) {
        draw(self);
    }
}

pub struct Desk {
    pub editor: Editor,
    theme: Theme,
}

impl Desk {
    pub fn with(scene: Scene) -> Self {
        let mut desk = Self::glancing_at(scene);
        desk.frame();
        desk
    }

    /// After one frame that had time for one slice of each job.
    pub fn glancing_at(scene: Scene) -> Self {
        let mut desk = Self { editor: Editor::new(scene, Text::english()), theme: Theme::light() };
        desk.frame_until(Some(Box::new(|| true)));
        desk
    }

    /// Five points at x = 0, 2, 4, 6 and 8.
    pub fn new() -> Self {
        let points = Points::new(vec![0.0, 2.0, 4.0, 6.0, 8.0], vec![1.0, 3.0, 2.0, 5.0, 4.0]).unwrap();
        let options = from_json(r#"{"kernel":{"kind":"gaussian","width":2}}"#).unwrap();
        Self::with(Scene::new(points, &options, Source::default()).unwrap())
    }

    pub fn example(id: &str) -> Self {
        Self::with(Scene::example(id, 1, None, &Options::default()).unwrap())
    }

    pub fn frame(&mut self) {
        self.frame_until(None);
    }

    pub fn frame_until(&mut self, is_late: Option<Box<dyn Fn() -> bool>>) {
        self.editor.begin_frame(is_late);
        for figure in visible_figures(self.editor.scene()).collect::<Vec<_>>() {
            self.editor.draw(figure.id, &mut Pen::new(&mut Blank, &self.theme, SIZE));
        }
    }

    pub fn scene(&self) -> &Scene {
        self.editor.scene()
    }

    pub fn point(&self, index: usize) -> [f64; 2] {
        [self.scene().points().x(index)[0], self.scene().points().y(index)]
    }

    /// What undo covers: the whole document but the view.
    pub fn work(&self) -> serde_json::Value {
        let mut document: serde_json::Value = serde_json::from_str(&self.scene().to_json()).unwrap();
        document["view"].take();
        document
    }

    pub fn run(&mut self, command: &str) {
        self.editor.run(from_json::<Command>(command).unwrap()).unwrap();
        self.frame();
    }

    pub fn change_truth(&mut self, change: TruthChange) {
        self.editor.change_truth(change).unwrap();
        self.frame();
    }

    pub fn look(&mut self, change: impl FnOnce(&mut View)) {
        let mut view = self.scene().view().clone();
        change(&mut view);
        self.editor.run(Command::Look(Box::new(view))).unwrap();
        self.frame();
    }

    pub fn pixel(&self, position: [f64; 2]) -> Pixel {
        self.editor.to_pixel("main", position).unwrap()
    }

    pub fn send(&mut self, input: PointerInput) {
        self.editor.pointer("main", input).unwrap();
        self.frame();
    }

    pub fn mouse(&mut self, phase: Phase, at: Pixel) {
        self.send(mouse(phase, at));
    }

    pub fn finger(&mut self, id: i32, phase: Phase, at: Pixel) {
        self.send(PointerInput { id, is_touch: true, ..mouse(phase, at) });
    }

    /// A finger's tap that begins at `time` and lasts 50 ms.
    pub fn tap(&mut self, position: [f64; 2], time: f64) {
        tap(self.pixel(position), time).into_iter().for_each(|input| self.send(input));
    }

    pub fn click(&mut self, position: [f64; 2]) {
        let at = self.pixel(position);
        self.mouse(Phase::Down, at);
        self.mouse(Phase::Up, at);
    }

    pub fn double_click(&mut self, position: [f64; 2]) {
        self.click(position);
        self.click(position);
        self.mouse(Phase::DoubleClick, self.pixel(position));
    }

    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        let (from, to) = (self.pixel(from), self.pixel(to));
        self.mouse(Phase::Down, from);
        self.mouse(Phase::Move, [(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0]);
        self.mouse(Phase::Move, to);
        self.mouse(Phase::Up, to);
    }

    pub fn key(&mut self, key: Key) {
        self.editor.key("main", key).unwrap();
        self.editor.finish();
        self.frame();
    }
}

pub fn tap(at: Pixel, time: f64) -> [PointerInput; 2] {
    [(Phase::Down, time), (Phase::Up, time + 50.0)].map(|(phase, time)| PointerInput {
        is_touch: true,
        time: Some(time),
        ..mouse(phase, at)
    })
}

pub fn mouse(phase: Phase, at: Pixel) -> PointerInput {
    PointerInput { phase, id: 1, at, is_touch: false, is_constrained: false, time: None }
}
