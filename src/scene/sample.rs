//! Drawing simulated points in slices.

use crate::data::{Dataset, Example, Truth, TruthError};
use crate::model::Error;
use crate::model::slices::spend;

/// How many points are drawn in a step, and the work of each in the units of a slice.
const BATCH: usize = 2048;
const DRAWING: usize = 80;

impl From<TruthError> for Error {
    fn from(TruthError { option, message }: TruthError) -> Self {
        Self::new(option, message)
    }
}

/// As [`Truth::sample`].
pub(super) async fn sample_of(truth: &Truth, seed: u32, size: usize) -> Result<Dataset, Error> {
    let mut sampling = truth.sampling(seed, size)?;
    while let drawn @ 1.. = sampling.draw(BATCH)? {
        spend(drawn * DRAWING).await;
    }
    Ok(sampling.into_dataset())
}

/// As [`Example::dataset`].
pub(super) async fn dataset_of(example: &Example, seed: u32, size: Option<usize>) -> Result<Dataset, Error> {
    let Some((truth, usual_size)) = example.simulation() else { return Ok(example.dataset(seed, size)) };
    Ok(Dataset {
        credit: example.credit.into(),
        ..sample_of(&truth, seed, size.unwrap_or(usual_size)).await?
    })
}
