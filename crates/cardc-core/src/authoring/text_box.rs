//! One pasted text box, on a card that is made up around it.

use cardc_formats::{CardRecord, SetFile};
use cardc_ir::swtcg::Edition;
use cardc_source::{Excerpt, Sources};

use crate::authoring::Compiling;
use crate::authoring::gathered::Gathered;
use crate::games::{Cards, Supported, with_cards, with_game};
use crate::{CardExplanation, Diagnostic, GameKind, Input, InputError};

/// The text of one card, with as much of the card as the text needs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextBox {
    /// Its abilities, each on a line of its own or with ` | ` between them.
    pub text: String,
    /// `None` for that of the context, or else the TCG.
    pub game: Option<GameKind>,
    /// A type, with any subtypes after ` - `. `None` for a Character, or in Unlimited a Unit.
    pub type_line: Option<String>,
    /// The name by which the text may speak of its card.
    pub name: String,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedText {
    pub diagnostics: Vec<Diagnostic>,
    /// The type line that the card was given.
    pub type_line: String,
    /// What was understood, unless the text is refused.
    pub card: Option<CardExplanation>,
}

/// The file names that diagnostics give. The first is also the card's set, which no other card can be in.
const TEXT: &str = "<text>";
const FACE: &str = "<type>";

impl TextBox {
    /// The text of a unit with no name.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), game: None, type_line: None, name: "Unnamed".into() }
    }

    /// Compiles and lints the text. It may use the keywords, subtypes and names of `context`, whose own faults are not reported.
    pub fn check(&self, context: &[Input], rules: Option<Edition>) -> Result<CheckedText, InputError> {
        let mut gathered = Gathered::read(context)?;
        let game = self.game.or(gathered.game()?).unwrap_or_default();
        let type_line = self.type_line.clone().unwrap_or_else(|| with_game!(game, G => G::USUAL_TYPE).to_owned());
        let record = self.record(with_game!(game, G => G::made_up_face(&type_line)), &mut gathered.sources);
        let (place, text) = (record.text.span(), record.text.span().file);
        // Errata for a namesake would be compiled in place of the text.
        gathered.sets.iter_mut().for_each(|set| set.errata.clear());
        gathered.sets.push(SetFile { cards: vec![record], ..SetFile::of(game, place) });
        let project = gathered.compile(rules)?;
        let diagnostics = project.lint_files(|file| file == text);
        let in_file = |file| diagnostics.iter().filter(move |diagnostic| diagnostic.place.file == file);
        if let Some(error) = in_file(FACE).find(|diagnostic| diagnostic.is_error()) {
            let help = error.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            return Err(InputError::new("the card's type", format!("{}{help}", error.message)));
        }
        let card = with_cards!(&project.cards, cards => explanation(cards));
        Ok(CheckedText { diagnostics: in_file(TEXT).cloned().collect(), type_line, card })
    }

    fn record(&self, face: Vec<(&str, String)>, sources: &mut Sources) -> CardRecord {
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
        for (name, value) in face {
            record.fill(name, field(&value));
        }
        record
    }
}

fn explanation<G: Supported>(Cards { pool, .. }: &Cards<G>) -> Option<CardExplanation> {
    pool.cards.iter().find(|card| card.set == TEXT).map(|card| CardExplanation::new(card, pool))
}
