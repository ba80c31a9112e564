//! Text with lines that apply only to some models, and gaps for values.
//!
//! A line that ends in `#: local !span` is kept only if `local` is set and `span` is not. `«name»` is a gap.

/// What is set, each with its value. Something that is only true or false has an empty value.
#[derive(Default)]
pub struct Values(Vec<(&'static str, String)>);

impl Values {
    pub fn set(&mut self, name: &'static str, value: String) {
        self.0.push((name, value));
    }

    pub fn set_if(&mut self, name: &'static str, is_true: bool) {
        if is_true {
            self.set(name, String::new());
        }
    }

    /// Values are never read as template text.
    pub fn fill(&self, template: &str) -> String {
        let mut text = String::new();
        for line in template.lines() {
            let (line, conditions) = line.split_once("#:").unwrap_or((line, ""));
            let holds = |condition: &str| match condition.strip_prefix('!') {
                Some(name) => self.get(name).is_none(),
                None => self.get(condition).is_some(),
            };
            if conditions.split_ascii_whitespace().all(holds) {
                for (index, piece) in line.trim_ascii_end().split(['«', '»']).enumerate() {
                    text += if index % 2 == 0 { piece } else { self.get(piece).unwrap_or(piece) };
                }
                text.push('\n');
            }
        }
        text
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}
