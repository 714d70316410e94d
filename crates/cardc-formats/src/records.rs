use cardc_source::{Diagnostic, Excerpt, Span};

use crate::{Game, Scenario};

/// All that a set file holds.
#[derive(Clone, Debug, Default)]
pub struct SetFile {
    /// The value of a `game:` line, or the game that the file's form tells. A LackeyCCG set file has none.
    pub game: Option<Excerpt>,
    /// A card whose row or block is broken is not here, but has an error with its name in `card`.
    pub cards: Vec<CardRecord>,
    /// Rows and blocks of the type `Reminder`, which are player aids and not cards.
    pub reminders: Vec<CardRecord>,
    /// The headings of the columns that not every set file has, filled or not.
    pub columns: Vec<String>,
    /// Titles and comments: what is there only for people to read.
    pub remarks: Vec<Span>,
    /// The keys of a JSON file that no record has a field for.
    pub unread_keys: Vec<String>,
    pub keywords: Vec<KeywordRecord>,
    /// What `subtypes:` and `counters:` lines declare.
    pub subtypes: Vec<Excerpt>,
    pub counters: Vec<Excerpt>,
    pub errata: Vec<ErrataRecord>,
    pub scenarios: Vec<Scenario>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One card's fields: trimmed and unquoted, but not interpreted. An empty field is `None`. From a table, a side and a
/// number are spelt as LackeyCCG has them.
#[derive(Clone, Debug)]
pub struct CardRecord {
    pub name: Excerpt,
    pub set: String,
    pub side: Option<Excerpt>,
    pub card_type: Option<Excerpt>,
    pub subtype: Option<Excerpt>,
    pub cost: Option<Excerpt>,
    pub speed: Option<Excerpt>,
    pub power: Option<Excerpt>,
    pub health: Option<Excerpt>,
    /// The whole text box, with ` | ` between abilities.
    pub text: Excerpt,
    /// Every other field that is not empty, by its name in lower case.
    pub others: Vec<(String, Excerpt)>,
}

/// A `keyword` block.
#[derive(Clone, Debug)]
pub struct KeywordRecord {
    /// Such as `Salvage X` or `Bounty: [effect]`.
    pub header: Excerpt,
    pub copies: Option<Excerpt>,
    /// The cost that is assumed when a card prints the keyword with none.
    pub cost: Option<Excerpt>,
    pub text: Excerpt,
}

/// An `errata` block: the text to compile in place of a card's printed text.
#[derive(Clone, Debug)]
pub struct ErrataRecord {
    pub name: Excerpt,
    pub text: Excerpt,
}

impl SetFile {
    /// An empty set of a game that is told at this place.
    pub fn of(game: Game, place: Span) -> Self {
        Self { game: Some(Excerpt::standing_for(place, game.name())), ..Self::default() }
    }

    /// `None` if the file names a game that is not known.
    pub fn known_game(&self) -> Option<Game> {
        self.game.as_ref().map_or(Some(Game::default()), |name| Game::named(name.text()))
    }

    /// Takes in a further sheet of the same file.
    pub fn append(&mut self, sheet: SetFile) {
        if sheet.known_game() != self.known_game() {
            let message = "this sheet is for another game than the first, and is not read";
            let place = sheet.cards.first().map(|card| card.name.span());
            return self.diagnostics.extend(place.map(|place| Diagnostic::error("second-game", place, message)));
        }
        self.cards.extend(sheet.cards);
        self.reminders.extend(sheet.reminders);
        self.columns.extend(sheet.columns);
        self.remarks.extend(sheet.remarks);
        self.diagnostics.extend(sheet.diagnostics);
    }

    pub(crate) fn add(&mut self, record: CardRecord) {
        let is_reminder = record.card_type.as_ref().is_some_and(|kind| crate::column::is_reminder(kind.text()));
        if is_reminder { &mut self.reminders } else { &mut self.cards }.push(record);
    }
}

impl CardRecord {
    /// The fields that hold card text. Only Unlimited has the last two.
    pub const TEXT_BOXES: [&str; 3] = ["text", "epic", "back"];

    /// The value under the lower-case name of a column, which may be empty.
    pub fn value(&self, column: &str) -> &str {
        if column == "set" { &self.set } else { self.field(column).map_or("", Excerpt::text) }
    }

    /// The same with its place, for any column but the set's.
    pub fn field(&self, column: &str) -> Option<&Excerpt> {
        match column {
            "name" => Some(&self.name),
            "side" => self.side.as_ref(),
            "type" => self.card_type.as_ref(),
            "subtype" => self.subtype.as_ref(),
            "cost" => self.cost.as_ref(),
            "speed" => self.speed.as_ref(),
            "power" => self.power.as_ref(),
            "health" => self.health.as_ref(),
            "text" => Some(&self.text),
            _ => self.others.iter().find(|(name, _)| name == column).map(|(_, value)| value),
        }
    }

    /// A card with no text and no other field.
    pub fn named(name: Excerpt, set: impl Into<String>) -> Self {
        Self {
            text: name.slice(0..0),
            name,
            set: set.into(),
            side: None,
            card_type: None,
            subtype: None,
            cost: None,
            speed: None,
            power: None,
            health: None,
            others: Vec::new(),
        }
    }

    /// Files a value under the lower-case name of its column.
    pub fn fill(&mut self, column: &str, value: Excerpt) {
        if value.is_empty() {
            return;
        }
        match column {
            "name" => self.name = value,
            "set" => self.set = value.text().to_owned(),
            "side" => self.side = Some(value),
            "type" => self.card_type = Some(value),
            "subtype" => self.subtype = Some(value),
            "cost" => self.cost = Some(value),
            "speed" => self.speed = Some(value),
            "power" => self.power = Some(value),
            "health" => self.health = Some(value),
            "text" => self.text = value,
            _ => self.others.push((column.to_owned(), value)),
        }
    }
}
