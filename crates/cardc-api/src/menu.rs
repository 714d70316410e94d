//! The options of a decision, as a person is offered them.

use cardc_swtcg::{CardId, Decision, Game, Move, Spot, View};

use crate::table;

pub(crate) struct Item {
    pub words: String,
    /// An index into the decision's options.
    pub option: usize,
}

/// Copies of a card on the table are told apart by their numbers. Copies in a hand or a pile are offered once.
pub(crate) fn items(game: &Game, view: &View, decision: &Decision) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (option, offered) in decision.options.iter().enumerate() {
        let cards = cards_of(offered);
        let seen = cards.iter().filter_map(|id| view.card(*id));
        let copies: Vec<_> = seen.filter_map(|card| table::numbered_name(card, view, game.library().pool())).collect();
        let which = if copies.is_empty() { String::new() } else { format!(" ({})", copies.join(", ")) };
        let words = game.describe_move(offered) + &which;
        let is_twin = |earlier: &Item| {
            let others = cards_of(&decision.options[earlier.option]);
            let mut differing = others.into_iter().zip(&cards).filter(|(other, own)| other != *own).peekable();
            let is_loose = |id: CardId| !table::is_on_table(game.position(id));
            earlier.words == words
                && differing.peek().is_some()
                && differing.all(|(other, own)| is_loose(other) && game.position(other) == game.position(*own))
        };
        if decision.default == Some(option) || !items.iter().any(is_twin) {
            items.push(Item { words, option });
        }
    }
    items
}

fn cards_of(offered: &Move) -> Vec<CardId> {
    let with_spot = |card: &CardId, spot: Option<&Spot>| match spot {
        Some(Spot::OnTop(unit) | Spot::Beneath(unit)) => vec![*card, *unit],
        Some(Spot::Arena(_) | Spot::BuildZone) | None => vec![*card],
    };
    match offered {
        Move::Attack { attacker, defender } => vec![*defender, *attacker],
        Move::Pilot { pilot, unit } => vec![*pilot, *unit],
        Move::Equip { ability, unit } => vec![ability.card, *unit],
        Move::Use(ability) => vec![ability.card],
        Move::Damage(pending) => pending.source.into_iter().chain([pending.target]).collect(),
        Move::Deploy { card, to, .. } | Move::Relocate { card, to } => with_spot(card, Some(to)),
        Move::Complete { card, to, .. } => with_spot(card, to.as_ref()),
        Move::Tap(card)
        | Move::TakeTurn(card)
        | Move::Play { card, .. }
        | Move::Build(card)
        | Move::Detach(card)
        | Move::Rearrange { card, .. }
        | Move::Retreat(card)
        | Move::Resolve { card, .. }
        | Move::Card(card)
        | Move::Assign { to: card, .. } => vec![*card],
        Move::Pass
        | Move::Accept
        | Move::Decline
        | Move::Done
        | Move::Draw
        | Move::Hidden(_)
        | Move::Number(_)
        | Move::Option(_)
        | Move::Die(_)
        | Move::Arena(_)
        | Move::Player(_)
        | Move::Type(_)
        | Move::Name(_) => Vec::new(),
    }
}
