//! A seeded user who does anything at all. `RANDOM_STEPS` and `RANDOM_SEED` set how much, and what.

use localbayes::analysis::{Analysis, Cache};
use localbayes::data::EXAMPLES;
use localbayes::editor::{Key, Phase, PointerInput};
use localbayes::model::{Error, from_json};
use localbayes::plot::{svg, visible_figures};
use localbayes::scene::{Command, Scene};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::desk::{Desk, SIZE};

pub struct RandomUser {
    pub desk: Desk,
    pub rng: Xoshiro256PlusPlus,
}

const TYPED: &[&str] =
    &["0", "1", "-1", "0.37", "12", "250", "1e-12", "1e12", "1e-99", "1e99", "flat", "global", "", "x"];

impl RandomUser {
    pub fn new(seed: u64) -> Self {
        Self { desk: Desk::new(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())].clone()
    }

    /// Does one thing, and lets a frame pass that has time for one slice of each job.
    pub fn act(&mut self) {
        let outcome = match self.rng.random_range(0..100) {
            0..30 => self.gesture(),
            30..40 => self.key(),
            40..58 => self.field(),
            58..62 => self.desk.editor.undo(),
            62..64 => self.desk.editor.redo(),
            64 => self.desk.editor.reset(),
            65 => self.desk.editor.pin(),
            66..68 => {
                let (index, column, typed) =
                    (self.rng.random_range(0..9), self.rng.random_range(0..4), self.one_of(TYPED));
                match self.rng.random() {
                    true => self.desk.editor.enter_cell(index, column, typed),
                    false => self.desk.editor.paste_cells(index, column, &format!("1\t2\n3\t{typed}")),
                }
            }
            68 => {
                let typed = self.one_of(TYPED);
                self.desk.editor.enter_query(typed)
            }
            69..78 => self.look(),
            78..80 => self.change_truth(),
            _ => self.command(),
        };
        assert!(outcome.err().is_none_or(|refusal| !refusal.message.is_empty()));
        self.desk.frame_until(Some(Box::new(|| true)));
    }

    pub fn figure(&mut self) -> &'static str {
        self.one_of(&visible_figures(self.desk.scene()).map(|figure| figure.id).collect::<Vec<_>>())
    }

    pub fn anywhere(&mut self) -> [f64; 2] {
        SIZE.map(|length| self.rng.random_range(-0.05..1.05) * length)
    }

    fn gesture(&mut self) -> Result<(), Error> {
        use Phase::*;
        let (figure, count) = (self.figure(), self.desk.scene().points().len());
        let index = self.rng.random_range(0..=2 * count);
        let on_point =
            (index < count).then(|| self.desk.editor.to_pixel(figure, self.desk.point(index))).flatten();
        let mut at = on_point.unwrap_or_else(|| self.anywhere());
        let is_touch = self.rng.random();
        let phases: &[Phase] = self.one_of(&[
            &[Down, Move, Move, Up][..],
            &[Down, Move, Up],
            &[Down, Up],
            &[Down, Up, Down, Up],
            &[Down, Move, Cancel],
            &[Down],
            &[Up],
            &[Move],
            &[Leave],
            &[DoubleClick],
            &[RightClick],
        ]);
        for &phase in phases {
            at = if phase == Move { self.anywhere() } else { at };
            let input = PointerInput {
                phase,
                id: i32::from(is_touch),
                at,
                is_touch,
                is_constrained: self.rng.random_bool(0.1),
                time: Some(self.rng.random_range(0.0..300.0)),
            };
            self.desk.editor.pointer(figure, input)?;
        }
        Ok(())
    }

    fn key(&mut self) -> Result<(), Error> {
        use Key::*;
        let figure = self.figure();
        let key = self.one_of(&[
            Nudge(3.0, 0.0),
            Nudge(0.0, -20.0),
            NextPoint,
            PreviousPoint,
            NextHandle,
            Add,
            Delete,
            Escape,
            ZoomIn,
            ZoomOut,
            ZoomToFit,
        ]);
        self.desk.editor.key(figure, key).map(drop)
    }

    fn field(&mut self) -> Result<(), Error> {
        let (parameter, typed) =
            (self.one_of(&self.desk.editor.status().fields).parameter, self.one_of(TYPED));
        let editor = &mut self.desk.editor;
        // The field stays in use through whatever comes next, which may take its number away.
        editor.use_field(self.rng.random_bool(0.7).then_some(parameter));
        match self.rng.random_range(0..10) {
            0..6 => editor.slide(parameter, self.rng.random_range(-0.1..1.1)),
            6 => editor.step_slider(parameter, if self.rng.random() { 1.0 } else { -1.0 }),
            7 => editor.enter(parameter.symbolic().unwrap_or(parameter), typed),
            _ => editor.enter(parameter, typed),
        }
    }

    fn look(&mut self) -> Result<(), Error> {
        let mut view = self.desk.scene().view().clone();
        let panels = self.desk.editor.status().panels;
        match self.rng.random_range(0..9) {
            0 => {
                view.query = view
                    .ranges
                    .inputs
                    .iter()
                    .map(|range| range.at(self.rng.random_range(-0.5..1.5)))
                    .collect()
            }
            1 => (view.along, view.coefficient) = (self.rng.random_range(0..3), self.rng.random_range(0..15)),
            2 => view.pair = [self.rng.random_range(0..15), self.rng.random_range(0..4)],
            3 => view.step = Some(self.rng.random_range(0..18)).filter(|&seen| seen < 12),
            4 => view.notation = from_json(self.one_of(&["\"moore\"", "\"bagnell\"", "\"bishop\""]))?,
            5 => (view.close, view.compare) = self.rng.random(),
            _ => view.panel = panels.get(self.rng.random_range(0..=panels.len())).copied(),
        }
        self.desk.editor.run(Command::Look(Box::new(view)))
    }

    fn change_truth(&mut self) -> Result<(), Error> {
        let (on, small): (bool, usize) = (self.rng.random(), self.rng.random_range(0..14));
        let formula = self.one_of(&["sin(x)", "1/x", "0", "log(x + 1)", "x1*x2", "exp(40*x)"]);
        let change = self.one_of(&[
            json!({"seed": small}),
            json!({"size": (3 * small).to_string()}),
            json!({"formula": formula}),
            json!({"from": [0, "-1"]}),
            json!({"to": [0, small.to_string()]}),
            json!({"even": on}),
        ]);
        self.desk.editor.change_truth(from_json(&change.to_string()).expect("a well-formed change"))
    }

    fn command(&mut self) -> Result<(), Error> {
        let (on, small): (bool, usize) = (self.rng.random(), self.rng.random_range(0..14));
        let example = &EXAMPLES[self.rng.random_range(0..EXAMPLES.len())];
        let layer = self.one_of(&self.desk.editor.status().layers).0;
        let kernel = self.one_of(&["none", "gaussian", "tricube", "epanechnikov", "uniform"]);
        let basis = self.one_of(&["polynomial", "gaussian", "sigmoid", "fourier", "gaussian-process"]);
        let goal = self.one_of(&["maximum", "minimum", "learn"]);
        let distance = self.one_of(&[
            json!({"distance": "euclidean"}),
            json!({"distance": "manhattan"}),
            json!({"distance": "circular", "period": small}),
        ]);
        let command = self.one_of(&[
            json!("clear"),
            json!({"autoWidth": on}),
            json!({"useKernel": kernel}),
            json!({"useBasis": {"kind": basis}}),
            json!({"useBasis": {"degree": small}}),
            json!({"switch": ["log", on]}),
            json!({"switch": ["widen", on]}),
            json!({"switch": ["known", on]}),
            json!({"switch": ["outliers", small < 3]}),
            json!("suggestPrior"),
            json!("fitView"),
            json!({"loadExample": [example.id, small, small * small]}),
            json!({"removePoint": small}),
            json!({"switch": ["moore", on]}),
            json!({"switch": ["span", on]}),
            json!({"showLayer": [layer, on]}),
            json!({"reseed": small}),
            json!({"experiment": (small > 2).then(|| json!({"goal": goal, "tries": small, "revealed": small > 11}))}),
            json!({"hideHills": [1 + small / 10, small]}),
            json!({"pin": null}),
            json!({"useDistance": distance["distance"]}),
            json!({"switch": ["intercept", on]}),
            json!({"update": distance}),
            json!({"update": {"kernel": {"kind": kernel}}}),
            json!({"update": {"basis": {"kind": basis}}}),
            json!({"update": {"basis": {"kind": "polynomial", "degree": small}}}),
            json!({"update": {"basis": {"intercept": on}}}),
            json!({"update": {"prior": {"kind": if on { "known-noise" } else { "unknown-noise" }}}}),
            json!({"update": {"noise": if small < 3 { "outlier-tolerant" } else { "normal" }}}),
        ]);
        self.desk.editor.run(from_json(&command.to_string()).expect("a well-formed command"))
    }
}

pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

#[test]
fn nothing_panics_every_gap_is_explained_and_undo_returns_to_the_start() {
    let mut user = RandomUser::new(setting("RANDOM_SEED", 1));
    let start = user.desk.work();
    for step in 0..setting("RANDOM_STEPS", 1500) {
        user.act();
        let editor = &user.desk.editor;
        let (curve, readout, status) = (editor.analysis().curve(), editor.readout(), editor.status());
        let bands = &curve.bands;
        let has_gap = [&bands.mean, &bands.credible_upper, &bands.predictive_lower]
            .into_iter()
            .flatten()
            .any(|y| y.is_nan());
        let scene = || editor.scene().to_json();
        assert!(!has_gap || bands.improper.is_some(), "unexplained gap at step {step} in {}", scene());
        let shown = serde_json::to_string(&(status, readout)).unwrap();
        assert!(!shown.contains("NaN"), "NaN at step {step} in {}", scene());
        if step % 250 == 0 {
            let (reopened, cache) = (Scene::from_json(&scene()).unwrap(), Cache::default());
            assert!(!svg(Analysis::new(&reopened, &cache), editor.text(), [400, 300]).contains("NaN"));
        }
    }
    while user.desk.editor.status().can_undo {
        user.desk.editor.undo().unwrap();
    }
    assert_eq!(user.desk.work(), start);
}

#[test]
fn moving_a_point_never_changes_a_setting() {
    let mut user = RandomUser::new(setting("RANDOM_SEED", 4));
    let mut moves = 0;
    for _ in 0..setting("RANDOM_STEPS", 400) {
        user.act();
        let count = user.desk.scene().points().len();
        if count == 0 {
            continue;
        }
        let (index, before) = (user.rng.random_range(0..count), user.desk.work());
        user.desk.editor.select(Some(index));
        let typed = user.one_of(TYPED);
        // A refused move must leave the settings alone too.
        let _ = match user.rng.random_range(0..2) {
            0 => user.desk.editor.key("main", Key::Nudge(7.0, -30.0)).map(drop),
            _ => user.desk.editor.enter_cell(index, user.rng.random_range(0..3), typed),
        };
        user.desk.editor.finish();
        let mut after = user.desk.work();
        moves += usize::from(after["data"] != before["data"]);
        after["data"] = before["data"].clone();
        assert_eq!(after, before);
    }
    assert!(moves > 50);
}
