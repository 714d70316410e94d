//! A player's view of a game, in English.

use cardc_ir::swu::{Arena, CardType, Pool};
use cardc_playtest::Seat;
use cardc_swu::{CardView, Position, Step, View, opponent, seat_name};

use super::face::bonus;
use crate::games::menu;

pub(super) fn lines(view: &View, pool: &Pool) -> Vec<String> {
    [opponent(view.seat), view.seat].into_iter().flat_map(|seat| of_seat(view, pool, seat)).collect()
}

pub(super) fn situation(view: &View, pool: &Pool) -> Vec<String> {
    let mut lines = Vec::new();
    if view.step != Step::Setup {
        let (ready, all) = (view.ready_resources[view.seat], view.resources[view.seat]);
        let holder = if view.initiative == view.seat {
            "you have".into()
        } else {
            format!("{} has", seat_name(view.initiative))
        };
        let taken = if view.initiative_taken { "taken " } else { "" };
        let (round, step) = (view.round, view.step);
        lines.push(format!(
            "Round {round}, {step}. {ready} of your {all} resources are ready, and {holder} {taken}the initiative."
        ));
    }
    let name = |id| view.card(id).map_or("A hidden card".to_owned(), |card| describe(card, view, pool));
    lines.extend(view.attack.iter().map(|it| format!("{} is attacking {}.", name(it.attacker), name(it.defender))));
    lines
}

fn of_seat(view: &View, pool: &Pool, seat: Seat) -> Vec<String> {
    let (ready, all) = (view.ready_resources[seat], view.resources[seat]);
    let (hand, deck) = (view.hand_size[seat], view.deck_size[seat]);
    let mut lines = vec![format!("{}: resources {all} ({ready} ready), hand {hand}, deck {deck}", seat_name(seat))];
    let cards = |position| -> Vec<_> {
        let seen = view.cards.iter().filter(|card| card.controller == seat && card.position == position);
        seen.map(|card| describe(card, view, pool)).collect()
    };
    let arenas = Arena::ALL.map(|arena| (arena.name(), Position::Arena(arena)));
    let others = [("Hand", Position::Hand), ("Seen in deck", Position::Deck)];
    for (name, position) in [("Base zone", Position::BaseZone)].into_iter().chain(arenas).chain(others) {
        lines.extend(menu::zone_lines(name, &cards(position)));
    }
    for (name, position) in [("Resources", Position::Resource), ("Discard pile", Position::Discard)] {
        lines.extend(
            Some(cards(position)).filter(|all| !all.is_empty()).map(|all| format!("  {name}: {}", all.join("; "))),
        );
    }
    lines
}

fn describe(card: &CardView, view: &View, pool: &Pool) -> String {
    let name = |card: &CardView| numbered_name(card, view, pool).unwrap_or_else(|| pool.cards[card.card].name.clone());
    let (face, mut notes) = (&pool.cards[card.card].face, Vec::new());
    match card.position {
        Position::Discard | Position::Resource | Position::SetAside | Position::Captured(_) => return name(card),
        Position::Hand | Position::Deck => {
            let arena = face.arena.map(|arena| format!("{} ", arena.name())).unwrap_or_default();
            notes.push(format!("{arena}{}", face.card_type.name()));
            notes.extend(face.cost.map(|cost| format!("cost {cost}")));
            notes.extend(face.aspects.iter().map(|aspect| aspect.name().to_owned()));
            notes
                .extend(face.power.zip(face.hp).map(|(power, hp)| format!("{power}/{hp}")).or(face.upgrade.map(bonus)));
        }
        Position::BaseZone => {
            notes.push(if face.card_type == CardType::Base {
                format!("HP {}", card.stats.hp)
            } else {
                "Leader".into()
            });
            notes.extend(face.aspects.iter().map(|aspect| aspect.name().to_owned()));
        }
        Position::Arena(_) | Position::Attached(_) => notes.push(format!("{}/{}", card.stats.power, card.stats.hp)),
    }
    notes.extend(
        card.keywords.iter().map(|(name, number)| number.map_or(name.to_string(), |it| format!("{name} {it}"))),
    );
    notes.extend((card.damage > 0).then(|| format!("damage {}", card.damage)));
    let states = [(card.exhausted, "exhausted"), (card.epic_used, "Epic Action used")];
    notes.extend(states.into_iter().filter(|(holds, _)| *holds).map(|(_, state)| state.to_owned()));
    for other in view.cards.iter().filter(|other| other.position.host() == Some(card.id)) {
        notes.push(format!("{} {}", if other.position.is_face_up() { "with" } else { "guarding" }, name(other)));
    }
    format!("{} [{}]", name(card), notes.join(", "))
}

/// Such as `Shield #2`, if the player sees several cards of this name in play or captured.
pub(super) fn numbered_name(card: &CardView, view: &View, pool: &Pool) -> Option<String> {
    let name = &pool.cards[card.card].name;
    let is_on_table = |other: &CardView| other.position.is_face_up() || other.position.host().is_some();
    let copies = view.cards.iter().filter(|other| is_on_table(other) && pool.cards[other.card].name == *name);
    menu::numbered_name(name, card.id, copies.map(|other| other.id))
}
