//! A staged position in English.

use cardc_ir::swtcg::{Card, Pool, Printed, Side};
use cardc_swtcg::{CardId, Placed, Position, Setup};

use crate::trial::SUBJECT;

/// A line for the step, one for each player, and one under it for each of that player's cards.
pub(super) fn lines(pool: &Pool, setup: &Setup) -> Vec<String> {
    let mut lines = vec![format!("Play begins with the {}.", setup.step)];
    for side in Side::BOTH {
        let (force, points) = (setup.force[side], setup.build_points[side]);
        lines.push(format!("{} has {force} Force and {points} build points.", side.name()));
        let own = setup.cards.iter().enumerate().filter(|(_, placed)| placed.owner == side);
        let cards: Vec<String> =
            own.map(|(index, placed)| line(pool, setup, placed, index == SUBJECT.index())).collect();
        lines.extend(cards.chunk_by(|a, b| a == b).map(|copies| match copies.len() {
            1 => format!("  {}", copies[0]),
            count => format!("  {count} of {}", copies[0]),
        }));
    }
    lines
}

fn line(pool: &Pool, setup: &Setup, placed: &Placed, is_subject: bool) -> String {
    let name = |id: CardId| &pool.cards[setup.cards[id.index()].card].name;
    let mut state = vec![match placed.position {
        Position::Deck => "in the deck".to_owned(),
        Position::Hand => "in the hand".to_owned(),
        Position::Discard => "in the discard pile".to_owned(),
        Position::PartiallyBuilt => "partially built".to_owned(),
        Position::BuildZone => "in the build zone".to_owned(),
        Position::Arena(arena) => format!("in the {} arena", arena.name()),
        Position::Piloting(host) => format!("piloting {}", name(host)),
        Position::Attached(host) => format!("attached to {}", name(host)),
        Position::Beneath(host) => format!("in the stack of {}", name(host)),
        Position::Under(host) => format!("face down under {}", name(host)),
        Position::Resolving | Position::SetAside | Position::OutOfGame => "out of the game".to_owned(),
    }];
    state.extend(placed.tapped.then(|| "tapped".to_owned()));
    let counters = [("damage", placed.damage), ("build", placed.build_counters)];
    let counters = counters.into_iter().chain(placed.counters.iter().map(|(kind, count)| (kind.as_str(), *count)));
    state.extend(
        counters
            .filter(|(_, count)| *count > 0)
            .map(|(kind, count)| format!("{count} {kind} {}", if count == 1 { "counter" } else { "counters" })),
    );
    let card = &pool.cards[placed.card];
    let printed = if is_subject { String::new() } else { format!(" ({})", printed(card)) };
    format!("{}{printed}: {}", card.name, state.join(", "))
}

fn printed(card: &Card) -> String {
    let face = &card.face;
    let number = |printed: Option<Printed>| printed?.number();
    let mut kind = face.types.iter().map(|card_type| card_type.name()).collect::<Vec<_>>().join("/");
    if !face.subtypes.is_empty() {
        kind = format!("{kind} - {}", face.subtypes.join(" "));
    }
    let stats = number(face.speed).zip(number(face.power)).zip(number(face.health));
    let parts = [
        Some(format!("{:?} {kind}", face.side)),
        number(face.cost).map(|cost| format!("cost {cost}")),
        stats.map(|((speed, power), health)| format!("{speed}/{power}/{health}")),
        (!card.text.is_empty()).then(|| format!("\"{}\"", card.text)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
