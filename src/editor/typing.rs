//! Points and the query as text that can be edited.

use super::Editor;
use crate::data::{Axis, format_date, parse_cell};
use crate::model::Error;
use crate::scene::{Command, Coordinate};
use crate::text::significant;

impl Editor {
    /// The cells of a point: its inputs, its output, then its weight. None if there is no such point.
    pub fn row(&self, index: usize) -> Vec<String> {
        let Ok(point) = self.scene.point(index) else { return Vec::new() };
        let cell = |coordinate: Coordinate| {
            let value = coordinate.of(&point);
            if self.scene.source().axis(coordinate).dates {
                format_date(value)
            } else {
                significant(value, 15)
            }
        };
        self.columns().map(cell).chain([significant(point.weight, 15)]).collect()
    }

    /// Takes what a person typed into a cell.
    pub fn enter_cell(&mut self, index: usize, column: usize, typed: &str) -> Result<(), Error> {
        let mut point = self.scene.point(index)?;
        match self.columns().nth(column) {
            Some(coordinate) => {
                coordinate.set(&mut point, read(typed, self.scene.source().axis(coordinate))?)
            }
            None => point.weight = read(typed, &Axis::default())?,
        }
        self.run(Command::SetPoint(index, point))
    }

    /// Takes what a person typed as the query's place along the main plot.
    pub fn enter_query(&mut self, typed: &str) -> Result<(), Error> {
        let mut view = self.scene.view().clone();
        view.query[view.along] = read(typed, &self.scene.source().inputs[view.along])?;
        self.scene.points().check_input("", &view.query)?;
        self.look(view)
    }

    fn columns(&self) -> impl Iterator<Item = Coordinate> + use<> {
        (0..self.scene.points().inputs()).map(Coordinate::Input).chain([Coordinate::Output])
    }
}

/// A number, or a date if `axis` has dates.
pub fn read(typed: &str, axis: &Axis) -> Result<f64, Error> {
    parse_cell(typed, axis).map_err(|message| Error::new("", message))
}
