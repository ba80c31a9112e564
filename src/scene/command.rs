use serde::Deserialize;

use super::choice::Choice;
use super::circle::joined_up;
use super::{
    Aid, Change, Controls, Display, Experiment, Ghost, Layer, Parameter, Scene, Switch, Tuning, View,
    ViewChange,
};
use crate::model::{BasisOptions, DistanceKind, Error, Kernel, KernelKind, Options, Point, Reach, Settings};

/// Everything that a person can do to a scene.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Command {
    SetPoint(usize, Point),
    AddPoint(Point),
    RemovePoint(usize),
    /// Removes every point, which leaves the prior.
    Clear,
    /// Loads a built-in example by its id, with a seed and a size for the simulated ones.
    LoadExample(String, u32, Option<usize>),

    /// Begins an experiment on the present truth, alters it, or leaves it.
    Experiment(#[cfg_attr(feature = "web", tsify(type = "Experiment | null"))] Option<Experiment>),
    /// Begins one on random hills in so many inputs, from this seed.
    HideHills(usize, u32),
    /// Measures the hidden truth at these inputs.
    Measure(Vec<f64>),

    /// Replaces the settings given and keeps the others.
    Update(Box<Options>),
    /// Sets one number. Infinity makes a width global and a prior variance flat.
    Set(Parameter, f64),
    SuggestPrior,

    // The automatic settings follow each of these, and going back on one loses nothing.
    /// Makes the kernel's width or span automatic, or fixes it.
    AutoWidth(bool),
    Switch(Switch, bool),
    UseKernel(KernelKind),
    UseBasis(BasisOptions),
    /// Changes the distance. A circle gets a period that suits the data.
    UseDistance(DistanceKind),

    ShowLayer(Layer, bool),
    Reseed(u32),
    Pin(Option<Ghost>),
    SetControls(Controls),

    Look(Box<View>),
    ChangeView(ViewChange),
    /// Pans and zooms so that all the data shows.
    FitView,
}

impl Command {
    /// Whether it only looks elsewhere, which is no edit.
    pub fn is_look(&self) -> bool {
        matches!(self, Self::Look(_) | Self::ChangeView(_) | Self::FitView)
    }
}

impl Scene {
    /// Carries out `command`. Returns the change that undoes it, if undo covers it and it changed anything.
    /// A refused command leaves the scene as it was.
    pub fn apply(&mut self, command: Command) -> Result<Option<Change>, Error> {
        match command {
            Command::SetPoint(..) | Command::AddPoint(_) | Command::RemovePoint(_)
                if self.experiment().is_some() =>
            {
                Err(Error::new("", "The points of an experiment are measurements, and cannot be edited."))
            }
            Command::SetPoint(index, point) if point == self.point(index)? => Ok(None),
            Command::SetPoint(index, point) => self.change(Change::SetPoint(index, point)).map(Some),
            Command::AddPoint(point) => {
                self.change(Change::InsertPoint(self.points().len(), point)).map(Some)
            }
            Command::RemovePoint(index) => self.change(Change::RemovePoint(index)).map(Some),
            Command::Clear if self.experiment().is_some() => Ok(Some(self.replace(self.restarted()?))),
            Command::Clear if self.points().is_empty() => Ok(None),
            Command::Clear => Ok(Some(self.replace(self.cleared()?))),
            Command::LoadExample(id, seed, size) => {
                let example = Self::example(&id, seed, size, &Options::default())?;
                Ok(Some(self.replace(example.styled_like(self))))
            }
            Command::Experiment(experiment) => self.set_experiment(experiment),
            Command::HideHills(inputs, seed) => Ok(Some(self.replace(self.on_new_hills(inputs, seed)?))),
            Command::Measure(x) => self.measure(&x).map(Some),
            Command::Update(options) => self.edit_model(|scene| scene.update(&options)),
            Command::Set(Parameter::Level, level) => self.edit_display(|display| display.level = level),
            Command::Set(parameter, value) => self.edit_model(|scene| scene.set(parameter, value)),
            Command::SuggestPrior if !self.display.grants(Aid::Suggest) => Err(withheld()),
            Command::AutoWidth(true) if !self.display.grants(Aid::Auto) => Err(withheld()),
            Command::SuggestPrior => self.edit_model(Self::suggest_prior),
            Command::AutoWidth(on) => self.pick(Choice::AutoWidth(on)),
            Command::Switch(switch, on) => self.pick(Choice::Switch(switch, on)),
            Command::UseKernel(kind) => self.pick(Choice::Kernel(kind)),
            Command::UseBasis(given) => {
                let implied = given.implied_kind().unwrap_or(self.settings().basis.kind());
                self.pick(Choice::Basis(BasisOptions { kind: given.kind.or(Some(implied)), ..given }))
            }
            Command::UseDistance(kind) => self.pick(Choice::Distance(kind)),
            Command::ShowLayer(layer, shown) if shown == self.display.shows(layer) => Ok(None),
            Command::ShowLayer(layer, true) => self.edit_display(|display| display.layers.push(layer)),
            Command::ShowLayer(layer, false) => {
                self.edit_display(|display| display.layers.retain(|&l| l != layer))
            }
            Command::Reseed(seed) => self.edit_display(|display| display.seed = seed),
            Command::Pin(ghost) => self.edit_display(|display| display.pinned = ghost),
            Command::SetControls(controls) => self.edit_display(|display| display.controls = controls),
            Command::Look(view) => Ok(self.look(*view)),
            Command::ChangeView(change) => Ok(self.look(self.view.clone().with(change))),
            Command::FitView => {
                let ranges = self.source.framing(&self.model);
                Ok(self.look(View { ranges, ..self.view.clone() }))
            }
        }
    }

    /// Takes over what does not depend on the data from `other`: level, layers, controls and the open panel.
    /// A textbook's figure keeps its own layers and view, and does not hand them on.
    pub fn styled_like(mut self, other: &Self) -> Self {
        let display = Display { pinned: None, seed: self.display.seed, ..other.display.clone() };
        if self.follows_textbook() || other.follows_textbook() {
            self.view.panel.take_if(|panel| !display.controls.offers(*panel));
            self.view.placement =
                self.view.placement.or(other.view.placement.filter(|_| !other.follows_textbook()));
            self.display = Display { layers: self.display.layers, ..display };
        } else {
            self.view = other.view.clone().onto(self.view);
            self.display = display;
        }
        self.view.conform(&self.model);
        self
    }

    /// Makes an `edit` of the settings, in as many steps as it takes, and returns the one change that undoes it.
    pub(super) fn edit_model(
        &mut self,
        edit: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Option<Change>, Error> {
        let (before, memory) = (self.tuning(), self.memory.clone());
        let outcome = edit(self);
        if before == self.tuning() {
            return outcome.map(|()| None);
        }
        let inverse = Change::Settings(Box::new(before), memory);
        if let Err(refusal) = outcome {
            return self.change(inverse).and(Err(refusal));
        }
        self.settings_changed();
        Ok(Some(inverse))
    }

    fn pick(&mut self, choice: Choice) -> Result<Option<Change>, Error> {
        self.edit_model(|scene| scene.make(choice, false))
    }

    fn update(&mut self, options: &Options) -> Result<(), Error> {
        self.source.check_axis(options)?;
        let before = self.tuning();
        let free = self.model.update_before_choosing(options)?;
        if options.prior.is_none() && self.settings().basis != before.settings.basis {
            let mut settings = self.settings().clone();
            self.memory.recall_prior(&before.settings, &mut settings);
            self.model.set_settings(settings)?;
        }
        // On a new axis the model has chosen a width afresh.
        self.automatic.width |= self.settings().x_transform != before.settings.x_transform
            && matches!(self.settings().kernel, Kernel::Local { reach: Reach::Width(_), .. });
        self.automatic = self.automatic.after_update(options);
        if free.is_worth_a_search() {
            self.search_for(free)?;
        }
        self.memory.note(before, self.tuning(), None, self.revision().points);
        Ok(())
    }

    fn set(&mut self, parameter: Parameter, value: f64) -> Result<(), Error> {
        let mut settings = parameter.set(self, value)?;
        // The far end of the width's slider is a global fit, so the slider works the kernel's menu too.
        if settings.is_local() != self.settings().is_local() {
            let (kernel, was_ever_local) =
                (settings.kernel, self.memory.settings().any(|each| each.is_local()));
            self.make(Choice::Kernel(kernel.kind()), true)?;
            self.automatic.width = false;
            // With two inputs, the other one gets back the width that it had.
            settings = parameter
                .set(self, value)
                .ok()
                .filter(|_| was_ever_local)
                .unwrap_or_else(|| Settings { kernel, ..self.settings().clone() });
        }
        if parameter == Parameter::Period {
            settings = joined_up(settings);
        }
        if settings == *self.settings() {
            return Ok(());
        }
        let automatic = self.automatic.untouched(self.settings(), &settings);
        self.retune(Tuning { settings, automatic })
    }

    fn edit_display(&mut self, edit: impl FnOnce(&mut Display)) -> Result<Option<Change>, Error> {
        let mut display = Box::new(self.display.clone());
        edit(&mut display);
        if *display == self.display { Ok(None) } else { self.change(Change::Display(display)).map(Some) }
    }

    fn look(&mut self, view: View) -> Option<Change> {
        self.view = view;
        self.view.conform(&self.model);
        None
    }
}

fn withheld() -> Error {
    Error::new("", "This homework leaves that choice to you.")
}
