//! A staged position in English.

use cardc_interp::CardId;
use cardc_ir::swu::{Card, Pool};
use cardc_swu::{Placed, Position, SEATS, Setup, Step, seat_name};

use super::stage::SPARE;
use crate::trial::SUBJECT;

/// A line for the phase, one for each player, and one under it for each of that player's cards that matters.
pub(super) fn lines(pool: &Pool, setup: &Setup) -> Vec<String> {
    let phase = if setup.step == Step::Setup { "the opening hands".to_owned() } else { format!("the {}", setup.step) };
    let mut lines = vec![format!("Play begins with {phase}, and {} has the initiative.", seat_name(setup.initiative))];
    for seat in SEATS {
        let own = || setup.cards.iter().enumerate().filter(|(_, it)| it.controller.unwrap_or(it.owner) == seat);
        let resources = own().filter(|(_, placed)| placed.position == Position::Resource).count();
        lines.push(format!(
            "{} has {resources} {}.",
            seat_name(seat),
            if resources == 1 { "resource" } else { "resources" }
        ));
        let matters = |(index, placed): &(usize, &Placed)| {
            let card = &pool.cards[placed.card];
            let is_plain =
                card.face.aspects.is_empty() && card.abilities.is_empty() && placed.damage == 0 && !placed.exhausted;
            let is_scenery = card.name == SPARE || placed.position == Position::BaseZone && card.face.cost.is_none();
            *index == SUBJECT.index() || !(is_plain && is_scenery)
        };
        lines.extend(own().filter(matters).map(|(index, placed)| line(pool, setup, placed, index == SUBJECT.index())));
    }
    lines
}

fn line(pool: &Pool, setup: &Setup, placed: &Placed, is_subject: bool) -> String {
    let name = |id: CardId| &pool.cards[setup.cards[id.index()].card].name;
    let mut state = vec![match placed.position {
        Position::Deck => "in the deck".to_owned(),
        Position::Hand => "in the hand".to_owned(),
        Position::Discard => "in the discard pile".to_owned(),
        Position::Resource => "a resource".to_owned(),
        Position::BaseZone => "in the base zone".to_owned(),
        Position::Arena(arena) => format!("in the {} arena", arena.name().to_lowercase()),
        Position::Attached(host) => format!("on {}", name(host)),
        Position::Captured(host) => format!("captured by {}", name(host)),
        Position::SetAside => "set aside".to_owned(),
    }];
    state.extend(placed.exhausted.then(|| "exhausted".to_owned()));
    state.extend((placed.damage > 0).then(|| format!("{} damage", placed.damage)));
    state.extend(placed.controller.map(|_| format!("owned by {}", seat_name(placed.owner))));
    let card = &pool.cards[placed.card];
    let printed = if is_subject { String::new() } else { format!(" ({})", printed(card)) };
    format!("  {}{printed}: {}", card.name, state.join(", "))
}

fn printed(card: &Card) -> String {
    let face = &card.face;
    let marks = [(face.unique, "unique"), (face.token, "token")].into_iter().filter(|(is_so, _)| *is_so);
    let mut words: Vec<&str> = marks.map(|(_, word)| word).collect();
    words.extend(face.aspects.iter().map(|aspect| aspect.name()));
    words.extend(face.traits.iter().map(String::as_str));
    words.push(face.card_type.name());
    let parts = [
        Some(words.join(" ")),
        face.cost.map(|cost| format!("cost {cost}")),
        face.power.zip(face.hp).map(|(power, hp)| format!("{power}/{hp}")),
        face.upgrade.map(|bonus| format!("{:+}/{:+}", bonus.power, bonus.hp)),
        (!card.text.is_empty()).then(|| format!("\"{}\"", card.text)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
