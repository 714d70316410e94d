//! A player's view of a game, in English.

use std::sync::Arc;

use cardc_ir::swtcg::{Arena, Face, Pool, Printed, Side, Swtcg};
use cardc_playtest::engine::swtcg::seat_of;
use cardc_swtcg::{CardView, Context, FaceDown, Position, View};

use crate::games::menu;
use crate::{Board, Piece, PlayerArea, Roll, Seat, Zone, ZoneKind};

pub(super) fn board(view: &View, pool: &Pool) -> Board {
    let roll = view.roll.as_ref().map(|roll| Roll {
        player: roll.player.name(),
        dice: roll.dice.clone(),
        hits_on: roll.hits_on,
        is_open: true,
    });
    Board { players: [view.side.opponent(), view.side].map(|side| of_side(view, pool, side)).into(), roll }
}

pub(super) fn situation(view: &View, pool: &Pool) -> Vec<String> {
    let (force, points) = (view.force[view.side], view.build_points[view.side]);
    let mut lines = Vec::new();
    if view.turn > 0 {
        let points = if points > 0 { format!(" and {}", build_points(points)) } else { String::new() };
        lines.push(format!("Turn {}, {}. You have {force} Force{points}.", view.turn, view.step));
    } else if view.decision.as_ref().is_some_and(|decision| decision.context == Context::Setup) {
        let own = view.cards.iter().filter(|card| card.owner == view.side);
        let cost = |card: &CardView| match (card.position, &pool.cards[card.card].face) {
            (Position::Arena(_), Face { cost: Some(Printed::Number(cost)), .. }) => cost.unsigned_abs(),
            (position, _) => u32::from(matches!(position, Position::Beneath(_))),
        };
        lines.push(format!(
            "Your units so far cost {} of 30.",
            build_points(own.map(cost).fold(0, u32::saturating_add))
        ));
    }
    let name = |id| view.card(id).map_or("A hidden card".to_owned(), |card| piece(card, view, pool).in_words());
    lines.extend(view.attack.iter().map(|it| format!("{} is attacking {}.", name(it.attacker), name(it.defender))));
    if let Some(roll) = &view.roll {
        let faces: Vec<_> = roll.dice.iter().map(u8::to_string).collect();
        let hits = roll.hits_on.map_or(String::new(), |face| format!(", and hit on {face} or more"));
        lines.push(format!("{}'s dice show {}{hits}.", roll.player.name(), faces.join(" ")));
    }
    let disruptable = view.disruptable.filter(|_| view.attack.is_none());
    lines.extend(
        disruptable.map(|(card, side)| format!("What {} does with {} can be disrupted.", side.name(), name(card))),
    );
    lines.extend(view.pending.iter().map(|it| format!("{} damage is coming to {}.", it.amount, name(it.target))));
    lines
}

fn build_points(count: u32) -> String {
    format!("{count} build point{}", if count == 1 { "" } else { "s" })
}

fn of_side(view: &View, pool: &Pool, side: Side) -> PlayerArea {
    let arenas = Arena::ALL.map(|arena| (arena.name(), ZoneKind::Arena, Position::Arena(arena)));
    let others = [
        ("Build zone", ZoneKind::Other, Position::BuildZone),
        ("Partially built", ZoneKind::Other, Position::PartiallyBuilt),
        ("Hand", ZoneKind::Hand, Position::Hand),
        ("Discard pile", ZoneKind::Pile, Position::Discard),
    ];
    let face_down = |card: &FaceDown| Piece {
        name: "a face-down card".into(),
        notes: vec![format!("build counters {}", card.build_counters)],
        ..Piece::default()
    };
    let zone = |(name, kind, position)| {
        let seen = view.cards.iter().filter(|card| card.controller == side && card.position == position);
        let unseen = view.face_down.iter().filter(|card| card.owner == side && card.position == position);
        Zone { name, kind, cards: seen.map(|card| piece(card, view, pool)).chain(unseen.map(face_down)).collect() }
    };
    PlayerArea {
        seat: Seat::at::<Swtcg>(seat_of(side)),
        name: side.name(),
        totals: vec![
            ("Force", view.force[side].to_string()),
            ("build points", view.build_points[side].to_string()),
            ("hand", view.hand_size[side].to_string()),
            ("deck", view.deck_size[side].to_string()),
        ],
        zones: arenas.into_iter().chain(others).map(zone).collect(),
    }
}

fn piece(card: &CardView, view: &View, pool: &Pool) -> Piece {
    let name = |card: &CardView| numbered_name(card, view, pool).unwrap_or_else(|| pool.cards[card.card].name.clone());
    let mut piece = Piece { name: name(card), card: Some((card.id, card.card)), ..Piece::default() };
    let (face, notes) = (&pool.cards[card.card].face, &mut piece.notes);
    if card.position == Position::Discard {
        return piece;
    } else if matches!(card.position, Position::Hand | Position::PartiallyBuilt) {
        piece.face.push(face.types.iter().map(|card_type| card_type.name()).collect::<Vec<_>>().join("/"));
        piece.face.extend(face.cost.map(|cost| match cost {
            Printed::Number(cost) => format!("cost {cost}"),
            Printed::Variable => "cost X".to_owned(),
        }));
    }
    if let (Some(speed), Some(power), Some(health)) = (card.stats.speed, card.stats.power, card.stats.health) {
        piece.stats = Some(format!("{speed}/{power}/{health}"));
    }
    let keyword =
        |(name, number): &(Arc<str>, Option<i32>)| number.map_or(name.to_string(), |it| format!("{name} {it}"));
    notes.extend(card.keywords.iter().map(keyword));
    notes.extend(card.tapped.then(|| "tapped".to_owned()));
    let counts = [("damage".to_owned(), card.damage), ("build counters".to_owned(), card.build_counters)];
    let counts =
        counts.into_iter().chain(card.counters.iter().map(|(kind, count)| (format!("{kind} counters"), *count)));
    notes.extend(counts.filter(|(_, count)| *count > 0).map(|(what, count)| format!("{what} {count}")));
    let carried = view.cards.iter().filter(|other| other.position.host() == Some(card.id));
    notes.extend(carried.map(|other| format!("with {}", name(other))));
    let (attacker, defender) = view.attack.as_ref().map(|attack| (attack.attacker, attack.defender)).unzip();
    Piece {
        is_tapped: card.tapped,
        is_attacking: attacker == Some(card.id),
        is_defending: defender == Some(card.id),
        ..piece
    }
}

/// Such as `Rim Picket #2`, if the player sees several cards of this name on the table.
pub(super) fn numbered_name(card: &CardView, view: &View, pool: &Pool) -> Option<String> {
    let name = &pool.cards[card.card].name;
    let copies = view.cards.iter().filter(|other| is_on_table(other.position) && pool.cards[other.card].name == *name);
    menu::numbered_name(name, card.id, copies.map(|other| other.id))
}

/// Elsewhere, one copy of a card is as good as another.
pub(super) fn is_on_table(position: Position) -> bool {
    !matches!(position, Position::Hand | Position::Deck | Position::Discard | Position::OutOfGame)
}
