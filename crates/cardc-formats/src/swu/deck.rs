use cardc_source::{Diagnostic, FileId, Sources, Span};

use crate::json::Json;
use crate::spelling::quoted;
use crate::{MAX_COPIES, MAX_DECK_CARDS};

/// A deck as deck builders export it. Cards are not looked up, and no deck rule is applied.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    /// A Twin Suns deck has two.
    pub leaders: Vec<Entry>,
    pub bases: Vec<Entry>,
    pub main: Vec<Entry>,
    pub sideboard: Vec<Entry>,
}

/// The copies of a card with an id such as `SOR_010`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// In capitals.
    pub set: String,
    pub number: u32,
    /// From 1 to [`MAX_COPIES`].
    pub count: u32,
    /// The place of the id.
    pub span: Span,
}

/// With an error among the diagnostics, the deck lacks something and must not be played. The other error is why the
/// file is no deck.
pub fn read_deck(sources: &Sources, file: FileId) -> Result<(Deck, Vec<Diagnostic>), String> {
    let root = Json::parse(file, sources.text(file))?.members().filter(|it| it.get("deck").is_some());
    let root = root.ok_or("this JSON is no deck list: it has no \"deck\"")?;
    let (mut deck, mut diagnostics, mut total) = (Deck::default(), Vec::new(), 0);
    for (key, value) in root.0.into_iter().filter(|(_, value)| !value.is_null()) {
        let list = match key.to_lowercase().as_str() {
            "leader" | "secondleader" => &mut deck.leaders,
            "base" => &mut deck.bases,
            "deck" => &mut deck.main,
            "sideboard" => &mut deck.sideboard,
            _ => continue,
        };
        for item in value.items().unwrap_or(vec![value]) {
            match entry(item) {
                Ok(entry) if total + entry.count > MAX_DECK_CARDS => {
                    let message = format!("this list holds more than {MAX_DECK_CARDS} cards");
                    diagnostics.push(Diagnostic::error("oversized-deck", entry.span, message));
                    return Ok((deck, diagnostics));
                }
                Ok(entry) => {
                    total += entry.count;
                    list.push(entry);
                }
                Err(fault) => diagnostics.push(*fault),
            }
        }
    }
    if total == 0 && diagnostics.is_empty() {
        diagnostics.push(Diagnostic::error("empty-deck", Span::new(file, 0..0), "this deck lists no cards"));
    }
    Ok((deck, diagnostics))
}

fn entry(item: Json) -> Result<Entry, Box<Diagnostic>> {
    let text = |key| item.members()?.get(key)?.text();
    let id = text("id").ok_or_else(|| Diagnostic::error("unknown-card", item.span(), "this entry has no \"id\""))?;
    let parts = id.text().trim().rsplit_once('_').and_then(|(set, number)| Some((set, number.parse().ok()?)));
    let (set, number) = parts.filter(|(set, _)| !set.is_empty()).ok_or_else(|| {
        Diagnostic::error("unknown-card", id.span(), format!("{} is no card's id", quoted(id.text())))
            .help("an id is a set's code and a number, as in RIM_010")
    })?;
    let count =
        text("count").ok_or_else(|| Diagnostic::error("missing-count", id.span(), format!("{id} has no \"count\"")))?;
    let copies = count.text().parse().ok().filter(|copies| (1..=MAX_COPIES).contains(copies)).ok_or_else(|| {
        let message = format!("a count is from 1 to {MAX_COPIES}, not {}", quoted(count.text()));
        Diagnostic::error("count-out-of-range", count.span(), message)
    })?;
    Ok(Entry { set: set.to_uppercase(), number, count: copies, span: id.span() })
}
