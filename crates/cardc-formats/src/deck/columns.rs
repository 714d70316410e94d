//! A deck that is kept as a table, perhaps under a header.

use cardc_source::Excerpt;

use super::text::Parts;
use crate::cells::Form;
use crate::spelling::is_heading;

const COUNT: [&str; 5] = ["count", "quantity", "qty", "copies", "amount"];
const NAME: [&str; 3] = ["name", "card", "cardname"];

pub(super) struct Columns {
    count: usize,
    name: usize,
    set: Option<usize>,
    width: usize,
}

pub(crate) fn is_header(line: &str) -> bool {
    header_form(line).is_some()
}

/// How a line divides its cells, if it is a deck's header.
pub(super) fn header_form(line: &str) -> Option<Form> {
    let fits =
        |form: &Form| line.contains(form.separator()) && Columns::from_headings(line.split(form.separator())).is_some();
    [Form::Tabs, Form::Semicolons, Form::Commas].into_iter().find(fits)
}

impl Columns {
    pub const USUAL: Self = Self { count: 0, name: 1, set: Some(2), width: 3 };

    pub fn from_header(cells: &[Excerpt]) -> Option<Self> {
        Self::from_headings(cells.iter().map(Excerpt::text))
    }

    /// A set's sheet may count its cards too, but it has their text.
    fn from_headings<'a>(headings: impl Iterator<Item = &'a str>) -> Option<Self> {
        let headings: Vec<_> = headings.take(256).collect();
        let find =
            |words: &[&str]| headings.iter().position(|heading| words.iter().any(|word| is_heading(heading, word)));
        let (count, name) = (find(&COUNT)?, find(&NAME)?);
        // With no heading of its own, a set's code may follow the other two.
        let set = find(&["set"]).or((headings.len() == 2).then_some(2));
        let columns = Self { count, name, set, width: headings.len().max(3) };
        find(&["text"]).is_none().then_some(columns)
    }

    pub fn parts(&self, cells: &[Excerpt]) -> Option<Parts> {
        let cell = |index: usize| cells.get(index).filter(|cell| !cell.is_empty()).cloned();
        let stray = (self.width..cells.len()).find_map(cell);
        Some(Parts { count: cell(self.count)?, name: cell(self.name)?, set: self.set.and_then(cell), stray })
    }
}
