use std::fmt;

/// One printing of a card, as deck builders name it: `RIM_010`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id {
    /// In capitals.
    pub set: String,
    pub number: u32,
}

impl Id {
    pub fn new(set: &str, number: &str) -> Option<Self> {
        let is_plain = !set.is_empty() && set.chars().all(char::is_alphanumeric);
        let number = number.parse().ok().filter(|_| is_plain && !number.starts_with('+'))?;
        Some(Self { set: set.to_uppercase(), number })
    }

    pub fn read(text: &str) -> Option<Self> {
        text.trim().rsplit_once('_').and_then(|(set, number)| Self::new(set, number))
    }

    /// Those of an `ids` field.
    pub fn all_in(field: &str) -> impl Iterator<Item = Self> {
        field.split(',').filter_map(Self::read)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}_{:03}", self.set, self.number)
    }
}
