//! The rules for building a deck (9.2, 10.2 and 10.3), and the sideboard of tournament play.

use std::collections::BTreeMap;

use cardc_ir::swu::{AbilityKind, Card, CardType, Definition, Frame, Pool};

use super::{Deck, is_deck_card};
use crate::deck::{Fault, distinct_names};
use crate::names::fold;

const PREMIER_CARDS: i32 = 50;
const LIMITED_CARDS: i32 = 30;
const MAX_COPIES: u32 = 3;
const MAX_SIDEBOARD: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Premier,
    Sealed,
    Draft,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Premier, Self::Sealed, Self::Draft];

    pub fn name(self) -> &'static str {
        match self {
            Self::Premier => "premier",
            Self::Sealed => "sealed",
            Self::Draft => "draft",
        }
    }

    /// In any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// Every rule that the deck breaks. In a limited format the sideboard is the rest of the player's cards, and has no rule.
pub(super) fn check(pool: &Pool, deck: &Deck, format: Format) -> Vec<Fault> {
    let cards = |part: &[usize]| part.iter().map(|card| &pool.cards[*card]).collect::<Vec<_>>();
    let (main, sideboard) = (cards(&deck.cards), cards(&deck.sideboard));
    let mut faults = single_faults(cards(&deck.leaders), CardType::Leader, "wrong-leader-count");
    faults.extend(single_faults(cards(&deck.bases), CardType::Base, "wrong-base-count"));

    let (main, mut strays): (Vec<_>, Vec<_>) = main.into_iter().partition(|card| is_deck_card(&card.face));
    let sizes = cards(&deck.leaders).into_iter().chain(cards(&deck.bases)).flat_map(|card| frames(card, pool));
    let least = sizes.fold(if format == Format::Premier { PREMIER_CARDS } else { LIMITED_CARDS }, |least, frame| {
        if let Frame::DeckSize(more) = frame { least.saturating_add(*more) } else { least }
    });
    if (main.len() as i64) < i64::from(least) {
        let message = format!("a {} deck needs at least {least} cards, and this one has {}", format.name(), main.len());
        faults.push(Fault { code: "too-few-cards", message, needs_full_count: true });
    }
    if format == Format::Premier {
        if sideboard.len() > MAX_SIDEBOARD {
            let message = format!("the sideboard may have at most {MAX_SIDEBOARD} cards, and has {}", sideboard.len());
            faults.push(fault("oversized-sideboard", message));
        }
        let (sideboard, others): (Vec<_>, Vec<_>) = sideboard.into_iter().partition(|card| is_deck_card(&card.face));
        strays.extend(others);
        faults.extend(copy_faults(pool, &main, &sideboard));
    }
    if !strays.is_empty() {
        let names = distinct_names(strays).join("; ");
        let message =
            format!("a deck and its sideboard hold only units, events and upgrades that are no tokens, so not {names}");
        faults.push(fault("not-a-deck-card", message));
    }
    faults
}

/// The faults of the leaders, or of the bases.
fn single_faults(listed: Vec<&Card>, card_type: CardType, code: &'static str) -> Vec<Fault> {
    let (right, wrong): (Vec<_>, Vec<_>) = listed.into_iter().partition(|card| card.face.card_type == card_type);
    let (name, count) = (card_type.name().to_lowercase(), right.len());
    let misplaced =
        |card: String| fault("not-a-deck-card", format!("{card} is listed as the {name}, and is no {name}"));
    let mut faults: Vec<_> = distinct_names(wrong).into_iter().map(misplaced).collect();
    if count != 1 {
        let has = if count == 0 { "none".to_owned() } else { format!("{count}: {}", distinct_names(right).join("; ")) };
        let message = format!("the deck needs exactly one {name}, and has {has}");
        faults.push(Fault { code, message, needs_full_count: count == 0 });
    }
    faults
}

/// Cards with one title and subtitle are copies, whatever their sets.
fn copy_faults(pool: &Pool, main: &[&Card], sideboard: &[&Card]) -> Vec<Fault> {
    let name = |card: &Card| (fold(&card.face.title), card.face.subtitle.as_deref().map(fold));
    let mut copies: BTreeMap<_, Vec<&Card>> = BTreeMap::new();
    main.iter().chain(sideboard).for_each(|card| copies.entry(name(card)).or_default().push(card));
    let too_many = |(key, copies): (_, Vec<&Card>)| {
        let allowed = copies.iter().flat_map(|card| frames(card, pool));
        let allowed = allowed.filter_map(|frame| if let Frame::Copies(most) = frame { Some(*most) } else { None });
        let (most, count) = (allowed.max().unwrap_or(MAX_COPIES), copies.len());
        let aside = if sideboard.iter().any(|card| name(card) == key) { " with its sideboard" } else { "" };
        let message = format!("the deck{aside} may have at most {most} copies of {}, and has {count}", copies[0].name);
        (count > most as usize).then(|| fault("too-many-copies", message))
    };
    copies.into_iter().filter_map(too_many).collect()
}

/// Those that the card prints, and those of its keywords.
fn frames<'p>(card: &'p Card, pool: &'p Pool) -> impl Iterator<Item = &'p Frame> {
    let abilities = card.abilities.iter().flat_map(|ability| {
        let keyword = if let AbilityKind::Keyword(used) = &ability.kind { pool.keyword(&used.name) } else { None };
        match keyword.map(|keyword| &keyword.definition) {
            Some(Definition::Abilities(abilities)) => abilities,
            Some(Definition::Action(_)) | None => std::slice::from_ref(ability),
        }
    });
    abilities.filter_map(|ability| if let AbilityKind::Frame(frame) = &ability.kind { Some(frame) } else { None })
}

fn fault(code: &'static str, message: String) -> Fault {
    Fault { code, message, needs_full_count: false }
}
