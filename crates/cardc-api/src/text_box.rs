//! One pasted text box, on a card that is made up around it.

use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swtcg::{Arena, CardType, Edition};
use cardc_source::{Excerpt, Sources};

use crate::project::Gathered;
use crate::{CardExplanation, Diagnostic, Input, InputError};

/// The text of one card, with as much of the card as the text needs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextBox {
    /// Its abilities, each on a line of its own or with ` | ` between them.
    pub text: String,
    /// A type, with any subtypes after ` - `.
    pub type_line: String,
    /// The name by which the text may speak of its card.
    pub name: String,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedText {
    pub diagnostics: Vec<Diagnostic>,
    /// What was understood, unless the text is refused.
    pub card: Option<CardExplanation>,
}

/// The file names that diagnostics give. The first is also the card's set, which no other card can be in.
const TEXT: &str = "<text>";
const FACE: &str = "<type>";

impl TextBox {
    /// The text of a Character with no name.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), type_line: CardType::Character.name().into(), name: "Unnamed".into() }
    }

    /// Compiles and lints the text. It may use the keywords, subtypes and names of `context`, whose own faults are not reported.
    pub fn check(&self, context: &[Input], rules: Option<Edition>) -> Result<CheckedText, InputError> {
        let mut gathered = Gathered::read(context)?;
        let record = self.record(&mut gathered.sources);
        let text = record.text.span().file;
        // Errata for a namesake would be compiled in place of the text.
        gathered.sets.iter_mut().for_each(|set| set.errata.clear());
        gathered.sets.push(SetFile { cards: vec![record], ..SetFile::default() });
        let project = gathered.compile(rules)?;
        let diagnostics = project.lint_files(|file| file == text);
        let in_file = |file| diagnostics.iter().filter(move |diagnostic| diagnostic.place.file == file);
        if let Some(error) = in_file(FACE).find(|diagnostic| diagnostic.is_error()) {
            let help = error.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            return Err(InputError::new("the card's type", format!("{}{help}", error.message)));
        }
        let card = project.pool.cards.iter().find(|card| card.set == TEXT);
        let card = card.map(|card| CardExplanation::new(card, &project.pool));
        Ok(CheckedText { diagnostics: in_file(TEXT).cloned().collect(), card })
    }

    fn record(&self, sources: &mut Sources) -> CardRecord {
        let file = sources.add_text(TEXT, &self.text);
        let mut text = Excerpt::new(file, 0, "");
        for (start, line) in sources.lines(file) {
            // A line pasted from a `.cards` file starts with a bar.
            let line = Excerpt::new(file, start, line).trim();
            let line = line.slice(usize::from(line.text().starts_with('|'))..usize::MAX).trim();
            if !text.is_empty() && !line.is_empty() {
                text.push(&Excerpt::standing_for(line.span_of(0..0), " | "));
            }
            text.push(&line);
        }
        let mut field = |value: &str| Excerpt::new(sources.add_text(FACE, value), 0, value).trim();
        let mut record = CardRecord::named(field(&self.name), TEXT);
        record.text = text;
        for (name, value) in self.face() {
            record.fill(name, field(&value));
        }
        record
    }

    /// The fields that a card of this type must have.
    fn face(&self) -> Vec<(&'static str, String)> {
        let (types, subtype) = self.type_line.split_once(" - ").unwrap_or((&self.type_line, ""));
        let starts = |text: &str, word: &str| text.trim().to_lowercase().starts_with(&word.to_lowercase());
        let card_type = CardType::ALL.into_iter().find(|known| starts(types, known.name()));
        let lacks_arena =
            card_type == Some(CardType::Location) && !Arena::ALL.iter().any(|arena| starts(subtype, arena.name()));
        let subtype = if lacks_arena { format!("{} {subtype}", Arena::Ground.name()) } else { subtype.to_owned() };
        let numbers: &[&str] = match card_type {
            Some(CardType::Space | CardType::Ground | CardType::Character) => &["cost", "speed", "power", "health"],
            Some(CardType::Mission | CardType::Location | CardType::Equipment | CardType::Resource) => &["cost"],
            Some(CardType::Battle | CardType::Event) | None => &[],
        };
        let fields = [("side", "Neutral".to_owned()), ("type", types.to_owned()), ("subtype", subtype)];
        fields.into_iter().chain(numbers.iter().map(|name| (*name, "1".to_owned()))).collect()
    }
}
