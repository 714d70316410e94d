//! Reading a deck, and holding it against the deck rules.

use std::collections::{BTreeMap, BTreeSet};

use cardc_formats::{DeckList, FileKind, file_kind, read_play_formats};
use cardc_ir::Pool;
use cardc_playtest::deck::resolve;
use cardc_source::{Diagnostic as Fault, Sources};
use serde::{Serialize, Serializer};

use crate::games::{Playable, with_cards, with_game};
use crate::{Diagnostic, Input, InputError, Project};

/// A deck list whose names have been looked up in one project.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deck {
    pub file: String,
    #[serde(flatten)]
    pub identity: Identity,
    /// How many cards the main deck lists.
    pub cards: u32,
    /// Faults in the list: lines that can't be read, unknown cards, and cards that did not compile.
    pub diagnostics: Vec<Diagnostic>,
    /// The deck rules that it breaks. While the list has errors, those that need a full count are left out.
    pub faults: Vec<DeckFault>,
    #[serde(skip)]
    pub(crate) list: DeckList,
}

/// A deck rule that a deck breaks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeckFault {
    /// Kebab-case, and named for the fault.
    pub code: &'static str,
    pub message: String,
}

/// What a deck is known by.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Identity {
    /// In the TCG, the side that has the most of its cards, such as `Dark Side`, or `Neutral` if all of them are.
    #[serde(serialize_with = "side_key", skip_serializing_if = "Option::is_none")]
    pub side: Option<&'static str>,
    /// In Unlimited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leader: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
}

/// Some deck rules that have a name.
#[derive(Clone, Debug)]
pub struct PlayFormat(Format);

#[derive(Clone, Debug)]
pub(crate) enum Format {
    /// Some sets whose cards are played together.
    OfSets(cardc_formats::PlayFormat),
    /// One of [`Playable::FORMATS`].
    OfRules(&'static str),
}

impl PlayFormat {
    /// Finds a format in LackeyCCG's `formats.txt`, by its label or by the code in front of the label's dash.
    pub fn find(formats: &Input, name: &str) -> Result<Self, InputError> {
        let mut sources = Sources::new();
        let file = formats.decode(&mut sources)?;
        let all = read_play_formats(sources.text(file)).map_err(|cause| formats.error(cause))?;
        all.iter().find(|format| format.is_named(name)).cloned().map(Format::OfSets).map(Self).ok_or_else(|| {
            let labels: Vec<_> = all.iter().map(|format| format.label.as_str()).collect();
            formats.error(format!("no play format is named \"{name}\"; there are: {}", labels.join("; ")))
        })
    }

    pub fn label(&self) -> &str {
        match &self.0 {
            Format::OfSets(format) => &format.label,
            Format::OfRules(name) => name,
        }
    }
}

impl Deck {
    /// Whether every line names a card that compiled. Such a deck can be played, even if it breaks deck rules.
    pub fn is_playable(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn is_legal(&self) -> bool {
        self.is_playable() && self.faults.is_empty()
    }
}

impl Project {
    /// The play formats that the game's rules name, the usual one first. Those of the TCG are [found](PlayFormat::find)
    /// in a file.
    pub fn play_formats(&self) -> Vec<PlayFormat> {
        with_game!(self.game(), G => G::FORMATS).iter().map(|name| PlayFormat(Format::OfRules(name))).collect()
    }

    /// Reads a text list, a table, a `.dek` file or a deck builder's JSON, and holds it against the deck rules, and those
    /// of a play format if one is given.
    pub fn deck(&self, input: &Input, format: Option<&PlayFormat>) -> Result<Deck, InputError> {
        with_cards!(&self.cards, cards => self.deck_of(&cards.pool, input, format))
    }

    fn deck_of<G: Playable>(
        &self,
        pool: &Pool<G>,
        input: &Input,
        format: Option<&PlayFormat>,
    ) -> Result<Deck, InputError> {
        let foreign = |label| InputError::new(label, format!("this is no play format of {}", G::KIND.title()));
        let format = format.map(|format| G::format(&format.0).ok_or_else(|| foreign(format.label()))).transpose()?;
        let mut sources = Sources::new();
        let files = input.open(&mut sources)?;
        let lists: Vec<_> = files.iter().filter(|file| file_kind(&sources, **file) == FileKind::Deck).collect();
        if lists.len() > 1 {
            let names: Vec<_> = lists.iter().map(|sheet| sources.name(**sheet)).collect();
            return Err(input.error(format!("each of {} is a deck; give each a file of its own", names.join(", "))));
        }
        let file = lists.first().map_or(files[0], |file| **file);
        let (list, mut found) = G::read_list(&sources, file, pool, &self.for_lints.sets);
        if let Some(wrong_file) = found.iter().find(|fault| fault.code == "not-a-deck") {
            return Err(input.error(&wrong_file.message));
        }
        found.extend(files.iter().filter(|sheet| **sheet != file).map(|sheet| {
            let place = cardc_source::Span::new(*sheet, 0..0);
            Fault::warning("unread-file", place, "this sheet is passed over").help("it is no deck list")
        }));
        let (resolved, unknown) = G::read_deck(pool, &list, &self.refused_names());
        found.extend(self.with_missing_sets(unknown, &list));
        found.sort_by_key(|fault| fault.span);

        let is_whole = !found.iter().any(Fault::is_error);
        let faults = G::faults(pool, &resolved, format.as_ref());
        let faults = faults.into_iter().filter(|fault| is_whole || !fault.needs_full_count);
        let main = list.entries.iter().filter(|entry| entry.section == cardc_formats::Section::Main);
        Ok(Deck {
            file: input.name.clone(),
            identity: G::identity(&resolved, pool),
            cards: main.map(|entry| entry.count).sum(),
            diagnostics: found.iter().map(|fault| Diagnostic::new(fault, &sources)).collect(),
            faults: faults.map(|fault| DeckFault { code: fault.code, message: fault.message }).collect(),
            list,
        })
    }

    /// Where an entry names a set that the pool lacks, its fault says so.
    fn with_missing_sets(&self, faults: Vec<Fault>, list: &DeckList) -> Vec<Fault> {
        let known: BTreeSet<_> = self.names().take(self.card_count()).map(|(_, set)| set.to_lowercase()).collect();
        let sets = list.entries.iter().filter_map(|entry| Some((entry.span, entry.set.as_ref()?)));
        let missing: BTreeMap<_, _> = sets.filter(|(_, set)| !known.contains(&set.to_lowercase())).collect();
        let helped = |fault: Fault| match missing.get(&fault.span) {
            Some(set) if fault.help.is_none() => {
                fault.help(format!("its set is {set}; add that set's file to the paths"))
            }
            Some(_) | None => fault,
        };
        faults.into_iter().map(helped).collect()
    }

    /// The names are looked up afresh, since the deck may have been read for another project.
    pub(crate) fn cards_of<G: Playable>(&self, pool: &Pool<G>, deck: &Deck) -> Result<G::Deck, InputError> {
        let error = |message: &str| InputError::new(&deck.file, message);
        if let Some(fault) = deck.diagnostics.iter().find(|fault| fault.is_error()) {
            return Err(error(&fault.message));
        }
        let resolved = resolve(pool, &deck.list, &self.refused_names());
        let resolved = resolved.map_err(|faults| error(faults.first().map_or("", |fault| &fault.message)))?;
        G::for_play(pool, resolved).map_err(|cause| error(&cause))
    }

    fn refused_names(&self) -> Vec<&str> {
        self.refused().iter().map(|card| card.name.as_str()).collect()
    }
}

/// `"dark"`, `"light"`, `"yuuzhan vong"` or `"neutral"`.
fn side_key<S: Serializer>(side: &Option<&str>, serializer: S) -> Result<S::Ok, S::Error> {
    side.map(|side| side.trim_end_matches(" Side").to_lowercase()).serialize(serializer)
}
