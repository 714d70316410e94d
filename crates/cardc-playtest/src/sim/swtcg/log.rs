//! What a game's log says of each card.

use cardc_ir::swtcg::{CardType, Resource, Swtcg};
use cardc_swtcg::{CardId, Entry, Game, Logged, Position};

use super::uses::Deed;
use crate::sim::Marks;

#[derive(Default)]
struct Reader {
    attacker: Option<CardId>,
    /// The card that is being paid for.
    completing: Option<CardId>,
}

pub(super) fn read(game: &Game, marks: &mut Marks<Swtcg>) {
    // A Resource from outside the deck starts in the hand, and an Event in play. They are dealt after both decks.
    let decks = marks.decks();
    let (inside, outside) =
        (decks.iter().map(|it| it.cards.len()).sum(), decks.iter().map(|it| it.outside.len()).sum());
    for card in game.ids().skip(inside).take(outside) {
        marks.drawn(card);
        if game.card(card).face.is(CardType::Event) {
            marks.played(card);
        }
    }
    let mut reader = Reader::default();
    game.log().for_each(|entry| reader.read(entry, marks));
}

impl Reader {
    fn read(&mut self, entry: &Entry, marks: &mut Marks<Swtcg>) {
        if let Some(cause) = entry.cause {
            match entry.event {
                Logged::Triggered { .. } => marks.triggered(cause),
                Logged::Played { .. } | Logged::Activated { .. } => marks.used(cause),
                // A trigger such as Upkeep has no effect but its cost.
                _ if entry.cost || entry.is_effect() => marks.used(cause),
                _ => {}
            }
        }
        let completing = self.completing.take();
        match entry.event {
            Logged::Drew { card, .. } | Logged::Moved { card, to: Position::Hand, from: Position::Deck, .. } => {
                marks.drawn(card);
            }
            Logged::Fielded { card, .. } => marks.played(card),
            Logged::Played { card, chance, .. } | Logged::Deployed { card, chance, .. } => {
                marks.played(card);
                self.completing = Some(card);
                if chance.is_some() {
                    marks.did(card, |deed| *deed == Deed::IsCompletedWithForce);
                }
            }
            Logged::Paid { resource, .. } => match (completing, resource) {
                (Some(card), Resource::Force) => marks.did(card, |deed| *deed == Deed::IsCompletedWithForce),
                (_, Resource::Force | Resource::BuildPoints) => self.completing = completing,
            },
            Logged::Moved { card, to, .. } if is_in_play(to) => {
                marks.played(card);
                if matches!(to, Position::Piloting(_)) {
                    marks.did(card, |deed| *deed == Deed::Boards);
                }
            }
            Logged::Attacks { attacker, ref using, .. } => {
                self.attacker = Some(attacker);
                if let Some(using) = using {
                    marks.did(attacker, |deed| matches!(deed, Deed::Attacks(keyword) if **keyword == **using));
                }
            }
            Logged::HitsMoved { .. } => {
                self.attacker.into_iter().for_each(|attacker| marks.did(attacker, |deed| *deed == Deed::DividesHits));
            }
            _ => {}
        }
    }
}

fn is_in_play(position: Position) -> bool {
    match position {
        Position::Arena(_)
        | Position::BuildZone
        | Position::Piloting(_)
        | Position::Attached(_)
        | Position::Beneath(_) => true,
        Position::Deck
        | Position::Hand
        | Position::Discard
        | Position::PartiallyBuilt
        | Position::Under(_)
        | Position::Resolving
        | Position::SetAside
        | Position::OutOfGame => false,
    }
}
