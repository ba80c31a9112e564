//! Regression on strings. The model needs only a distance between inputs and a basis.
//!
//!     cargo run --example edit_distance

use localbayes::model::{Basis, CustomModel, Error, from_json};

/// Words and their numbers of syllables.
const WORDS: [(&str, f64); 18] = [
    ("nation", 2.0),
    ("station", 2.0),
    ("relation", 3.0),
    ("rotation", 3.0),
    ("creation", 3.0),
    ("education", 4.0),
    ("operation", 4.0),
    ("population", 4.0),
    ("imagination", 5.0),
    ("night", 1.0),
    ("light", 1.0),
    ("bright", 1.0),
    ("weight", 1.0),
    ("freight", 1.0),
    ("thought", 1.0),
    ("brought", 1.0),
    ("straight", 1.0),
    ("delight", 2.0),
];

/// Among similar words, syllables grow in a straight line with length.
struct LineInLength;

impl Basis<&str> for LineInLength {
    fn size(&self) -> usize {
        2
    }

    fn evaluate(&self, word: &&str, z: &mut [f64]) {
        z.copy_from_slice(&[1.0, (word.len() as f64 - 8.0) / 3.0]);
    }

    fn has_intercept(&self) -> bool {
        true
    }
}

fn main() -> Result<(), Error> {
    let (words, syllables) = WORDS.into_iter().unzip();
    let edit_distance = |a: &&str, b: &&str| strsim::levenshtein(a, b) as f64;
    let options = from_json(r#"{ "kernel": { "kind": "gaussian", "width": 2.5 } }"#)?;
    let model = CustomModel::fit(words, syllables, None, edit_distance, LineInLength, &options)?;

    // The first two are equally long but have different neighbours. The last has none, so its band is the prior's.
    let queries = ["donation", "sleights", "generation", "jabberwocky"];
    let bands = model.predict(&queries, 0.95)?;
    println!("{:<12} syllables   95% credible", "word");
    for (i, word) in queries.iter().enumerate() {
        let (mean, lower, upper) = (bands.mean[i], bands.credible_lower[i], bands.credible_upper[i]);
        println!("{word:<12} {mean:>9.1}   {lower:>4.1} to {upper:>4.1}");
    }
    Ok(())
}
