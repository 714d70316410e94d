use cardc_ir::swu::CardType::{self, Base, Event, Leader, Unit};
use cardc_ir::swu::{AbilityKind, Card, Face, Frame, Pool, Swu};

use super::{Deck, Format};
use crate::deck::Decks;

/// A deck, and the pool of its cards.
struct Draft {
    pool: Pool,
    deck: Deck,
}

impl Draft {
    /// With a leader, a base, and one copy each of that many cards.
    fn new(cards: usize) -> Self {
        let (setting, game) = (Default::default(), "swu".into());
        let pool = Pool { format: cardc_ir::FORMAT, game, setting, keywords: Vec::new(), cards: Vec::new() };
        let mut draft = Self { pool, deck: Deck::default() };
        draft.deck.leaders = draft.copies(1, "Ila Voss", Leader);
        draft.deck.bases = draft.copies(1, "Dry Dock", Base);
        draft.deck.cards = (0..cards).flat_map(|index| draft.copies(1, &format!("Card {index}"), Unit)).collect();
        draft
    }

    /// Each call makes a printing of its own.
    fn copies(&mut self, count: usize, name: &str, card_type: CardType) -> Vec<usize> {
        let (title, subtitle) = name.split_once(", ").map_or((name, None), |(title, rest)| (title, Some(rest.into())));
        let face = Face { subtitle, ..Face::plain(title, card_type) };
        self.pool.cards.push(Card { set: format!("S{}", self.pool.cards.len()), ..Card::bare(name, face) });
        vec![self.pool.cards.len() - 1; count]
    }

    fn add(&mut self, count: usize, name: &str) -> &mut Card {
        let copies = self.copies(count, name, Event);
        self.deck.cards.extend(&copies);
        &mut self.pool.cards[copies[0]]
    }

    fn codes(&self, format: Format) -> Vec<&'static str> {
        Swu::faults(&self.pool, &self.deck, Some(&format)).iter().map(|fault| fault.code).collect()
    }

    fn is_legal(&self, format: Format) -> bool {
        self.codes(format).is_empty()
    }
}

#[test]
fn each_format_has_its_least_size() {
    for (format, least) in [(Format::Premier, 50), (Format::Sealed, 30), (Format::Draft, 30)] {
        assert!(Draft::new(least).is_legal(format));
        assert_eq!(Draft::new(least - 1).codes(format), ["too-few-cards"]);
    }
}

#[test]
fn a_base_can_change_the_least_size() {
    for (change, least) in [(10, 60), (-5, 45)] {
        let is_legal = |cards| {
            let mut draft = Draft::new(cards);
            draft.pool.cards[draft.deck.bases[0]].abilities.push(AbilityKind::Frame(Frame::DeckSize(change)).into());
            draft.is_legal(Format::Premier)
        };
        assert!(is_legal(least) && !is_legal(least - 1));
    }
}

#[test]
fn reprints_and_the_sideboard_count_as_copies_but_another_subtitle_does_not() {
    let mut draft = Draft::new(50);
    draft.add(2, "Tam Orrel, Ferry Pilot");
    draft.add(1, "Tam Orrel, Ferry Pilot");
    draft.add(3, "Tam Orrel, Old Hand");
    assert!(draft.is_legal(Format::Premier));
    draft.deck.sideboard = draft.copies(1, "Tam Orrel, Ferry Pilot", Event);
    let message = "the deck with its sideboard may have at most 3 copies of Tam Orrel, Ferry Pilot, and has 4";
    assert_eq!(Swu::faults(&draft.pool, &draft.deck, None)[0].message, message);
    assert!(draft.is_legal(Format::Sealed) && draft.is_legal(Format::Draft));
}

#[test]
fn a_card_can_allow_more_copies_of_itself() {
    for (copies, is_legal) in [(15, true), (16, false)] {
        let mut draft = Draft::new(50);
        draft.add(copies, "Drone").abilities.push(AbilityKind::Frame(Frame::Copies(15)).into());
        assert_eq!(draft.is_legal(Format::Premier), is_legal);
    }
}

#[test]
fn all_faults_come_at_once() {
    let mut draft = Draft::new(20);
    draft.deck.leaders.push(draft.deck.leaders[0]);
    draft.deck.bases = draft.copies(1, "Tow Cable", Event);
    draft.add(4, "Feint");
    draft.add(1, "Decoy").face.token = true;
    draft.deck.sideboard = draft.deck.cards[..11].to_vec();
    let expected = [
        "wrong-leader-count",
        "not-a-deck-card",
        "wrong-base-count",
        "too-few-cards",
        "oversized-sideboard",
        "too-many-copies",
        "not-a-deck-card",
    ];
    assert_eq!(draft.codes(Format::Premier), expected);
    let refusal = Swu::for_play(&draft.pool, draft.deck).unwrap_err();
    assert_eq!(refusal, "the deck has no base; add a line such as \"Base: NAME\"");
}
