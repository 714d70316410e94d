//! A player's view of a game, in English.

use cardc_ir::swu::{Arena, CardType, Pool, Swu};
use cardc_playtest::Seat;
use cardc_swu::{CardView, Position, Step, View, opponent, seat_name};

use super::face::bonus;
use crate::games::menu;
use crate::{Board, Piece, PlayerArea, Zone, ZoneKind};

pub(super) fn board(view: &View, pool: &Pool) -> Board {
    Board { players: [opponent(view.seat), view.seat].map(|seat| of_seat(view, pool, seat)).into(), roll: None }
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
    let name = |id| view.card(id).map_or("A hidden card".to_owned(), |card| piece(card, view, pool).in_words());
    lines.extend(view.attack.iter().map(|it| format!("{} is attacking {}.", name(it.attacker), name(it.defender))));
    lines
}

fn of_seat(view: &View, pool: &Pool, seat: Seat) -> PlayerArea {
    let base = ("Base zone", ZoneKind::Other, Position::BaseZone);
    let arenas = Arena::ALL.map(|arena| (arena.name(), ZoneKind::Arena, Position::Arena(arena)));
    let others = [
        ("Hand", ZoneKind::Hand, Position::Hand),
        ("Seen in deck", ZoneKind::Other, Position::Deck),
        ("Resources", ZoneKind::Pile, Position::Resource),
        ("Discard pile", ZoneKind::Pile, Position::Discard),
    ];
    let zone = |(name, kind, position)| {
        let seen = view.cards.iter().filter(|card| card.controller == seat && card.position == position);
        Zone { name, kind, cards: seen.map(|card| piece(card, view, pool)).collect() }
    };
    PlayerArea {
        seat: crate::Seat::at::<Swu>(seat),
        name: seat_name(seat),
        totals: vec![
            ("resources", format!("{} ({} ready)", view.resources[seat], view.ready_resources[seat])),
            ("hand", view.hand_size[seat].to_string()),
            ("deck", view.deck_size[seat].to_string()),
        ],
        zones: [base].into_iter().chain(arenas).chain(others).map(zone).collect(),
    }
}

fn piece(card: &CardView, view: &View, pool: &Pool) -> Piece {
    let name = |card: &CardView| numbered_name(card, view, pool).unwrap_or_else(|| pool.cards[card.card].name.clone());
    let mut piece = Piece { name: name(card), card: Some((card.id, card.card)), ..Piece::default() };
    let (face, notes) = (&pool.cards[card.card].face, &mut piece.notes);
    let aspects = face.aspects.iter().map(|aspect| aspect.name().to_owned());
    match card.position {
        Position::Discard | Position::Resource | Position::SetAside | Position::Captured(_) => return piece,
        Position::Hand | Position::Deck => {
            let arena = face.arena.map(|arena| format!("{} ", arena.name())).unwrap_or_default();
            piece.face.push(format!("{arena}{}", face.card_type.name()));
            piece.face.extend(face.cost.map(|cost| format!("cost {cost}")).into_iter().chain(aspects));
            piece.stats =
                face.power.zip(face.hp).map(|(power, hp)| format!("{power}/{hp}")).or(face.upgrade.map(bonus));
        }
        Position::BaseZone => {
            let what = if face.card_type == CardType::Base { format!("HP {}", card.stats.hp) } else { "Leader".into() };
            piece.face.extend([what].into_iter().chain(aspects));
        }
        Position::Arena(_) | Position::Attached(_) => {
            piece.stats = Some(format!("{}/{}", card.stats.power, card.stats.hp))
        }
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
    let (attacker, defender) = view.attack.as_ref().map(|attack| (attack.attacker, attack.defender)).unzip();
    Piece {
        is_tapped: card.exhausted,
        is_attacking: attacker == Some(card.id),
        is_defending: defender == Some(card.id),
        ..piece
    }
}

/// Such as `Shield #2`, if the player sees several cards of this name in play or captured.
pub(super) fn numbered_name(card: &CardView, view: &View, pool: &Pool) -> Option<String> {
    let name = &pool.cards[card.card].name;
    let is_on_table = |other: &CardView| other.position.is_face_up() || other.position.host().is_some();
    let copies = view.cards.iter().filter(|other| is_on_table(other) && pool.cards[other.card].name == *name);
    menu::numbered_name(name, card.id, copies.map(|other| other.id))
}
