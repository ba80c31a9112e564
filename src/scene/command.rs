use std::mem::replace;

use serde::Deserialize;

use super::circle::suggested_period;
use super::{Change, Controls, Display, Ghost, Layer, Parameter, Ranges, Scene, Switch, View, ViewChange};
use crate::model::{DistanceKind, Error, KernelKind, KernelOptions, Options, Point, Settings, select};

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
    /// Draws a simulated example's points again from this seed, and keeps the model.
    Resample(u32),

    /// Replaces the settings given and keeps the others.
    Update(Box<Options>),
    /// Sets one number. Infinity makes a width global and a prior variance flat.
    Set(Parameter, f64),
    /// Chooses the kernel's width by leave-one-out score.
    SuggestWidth,
    SuggestPrior,
    Switch(Switch, bool),
    /// Changes the distance. A circle gets a period that suits the data, and the view shows one turn of it.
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

impl Scene {
    /// Carries out `command`. Returns the change that undoes it, if undo covers it and it changed anything.
    /// A refused command leaves the scene as it was.
    pub fn apply(&mut self, command: Command) -> Result<Option<Change>, Error> {
        match command {
            Command::SetPoint(index, point) if point == self.point(index)? => Ok(None),
            Command::SetPoint(index, point) => self.change(Change::SetPoint(index, point)).map(Some),
            Command::AddPoint(point) => {
                self.change(Change::InsertPoint(self.points().len(), point)).map(Some)
            }
            Command::RemovePoint(index) => self.change(Change::RemovePoint(index)).map(Some),
            Command::Clear if self.points().is_empty() => Ok(None),
            Command::Clear => Ok(Some(self.replace(self.cleared()?))),
            Command::LoadExample(id, seed, size) => {
                let example = Self::example(&id, seed, size, &Options::default())?;
                Ok(Some(self.replace(example.styled_like(self))))
            }
            Command::Resample(seed) => Ok(Some(self.replace(self.resampled(seed)?))),
            Command::Update(options) => self.update(&options),
            Command::Set(Parameter::Level, level) => self.edit_display(|display| display.level = level),
            Command::Set(parameter, value) => self.set_settings(parameter.set(self, value)?),
            Command::SuggestWidth => {
                let kind = KernelKind::Local(self.last_shape);
                let kernel = KernelOptions { kind: Some(kind), ..KernelOptions::default() };
                self.update(&Options { kernel: Some(kernel), ..Options::default() })
            }
            Command::SuggestPrior => {
                let settings =
                    Settings { prior: select::suggested_prior(&self.model), ..self.settings().clone() };
                self.change_settings(settings, true)
            }
            Command::Switch(switch, on) => self.set_switch(switch, on),
            Command::UseDistance(kind) => self.use_distance(kind),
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
            Command::FitView => Ok(self.look(View { ranges: Ranges::default(), ..self.view.clone() })),
        }
    }

    /// Takes over what does not depend on the data from `other`: level, layers, controls and the open panel.
    pub fn styled_like(mut self, other: &Self) -> Self {
        self.display = Display { pinned: None, seed: self.display.seed, ..other.display.clone() };
        self.view.panel = other.view.panel;
        self.view.notation = other.view.notation;
        self
    }

    pub(super) fn update(&mut self, options: &Options) -> Result<Option<Change>, Error> {
        let before = Box::new(self.settings().clone());
        self.model.update(options)?;
        if *before == *self.settings() {
            return Ok(None);
        }
        self.settings_changed();
        let suggested = self.suggested && options.prior.is_none();
        Ok(Some(Change::Settings { settings: before, suggested: replace(&mut self.suggested, suggested) }))
    }

    fn use_distance(&mut self, kind: DistanceKind) -> Result<Option<Change>, Error> {
        let becomes_circle = kind == DistanceKind::Circular && self.turn().is_none();
        let period = becomes_circle.then(|| suggested_period(&self.model, self.source.inputs[0].dates));
        let inverse = self.update(&Options { distance: Some(kind), period, ..Options::default() })?;
        if period.is_some() {
            self.view.ranges.inputs = Ranges::fitting(&self.model).inputs;
        }
        Ok(inverse)
    }

    pub(super) fn set_settings(&mut self, settings: Settings) -> Result<Option<Change>, Error> {
        let suggested = self.suggested && settings.prior == self.settings().prior;
        self.change_settings(settings, suggested)
    }

    fn change_settings(&mut self, settings: Settings, suggested: bool) -> Result<Option<Change>, Error> {
        if settings == *self.settings() && suggested == self.suggested {
            return Ok(None);
        }
        self.change(Change::Settings { settings: Box::new(settings), suggested }).map(Some)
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
