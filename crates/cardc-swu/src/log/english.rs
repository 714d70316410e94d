//! The log in English.

use cardc_interp::{CardId, Seat, counted, listed};
use cardc_ir::swu::CardType;

use crate::{Entry, Game, Logged, Move, Outcome, Position, Sees, seat_name};

impl Game {
    /// The entry in English. With a `viewer`, it names no card that was hidden from that player.
    pub fn describe(&self, entry: &Entry, viewer: Option<Seat>) -> String {
        let text = self.tell(&entry.event, viewer);
        let names_its_cause = matches!(entry.event, Logged::Activated { .. } | Logged::Triggered { .. });
        match entry.cause {
            Some(cause) if matches!(entry.event, Logged::Expired | Logged::Delayed) => {
                format!("The effect of {} {text}.", self.name(cause.card))
            }
            Some(cause) if !names_its_cause && !entry.cost && !text.contains(&self.name(cause.card)) => {
                format!("{text} ({}).", self.name(cause.card))
            }
            _ => format!("{text}."),
        }
    }

    pub fn describe_outcome(&self, outcome: &Outcome) -> String {
        match outcome {
            Outcome::Won(seat) => format!("{} wins", seat_name(*seat)),
            Outcome::Draw => "the game is a draw".to_owned(),
            Outcome::EndlessLoop(cards) => {
                let mut names: Vec<String> = cards.iter().map(|id| self.name(*id)).collect();
                names.sort();
                names.dedup();
                format!("an endless loop of {} stops the game", listed(names))
            }
        }
    }

    /// A base goes by its player, since both players may have the same.
    pub(super) fn name(&self, id: CardId) -> String {
        let Some(piece) = self.table.pieces.get(id.index()) else { return "an unknown card".to_owned() };
        let card = &self.library.pool().cards[piece.card];
        if card.face.card_type == CardType::Base {
            format!("{}'s base", seat_name(piece.owner))
        } else {
            card.name.clone()
        }
    }

    fn names(&self, cards: &[CardId]) -> String {
        listed(cards.iter().map(|id| self.name(*id)))
    }

    fn tell(&self, event: &Logged, viewer: Option<Seat>) -> String {
        let (name, who) = (|id: &CardId| self.name(*id), |seat: &Seat| seat_name(*seat));
        let on = |unit: &Option<CardId>| unit.map_or(String::new(), |unit| format!(" on {}", self.name(unit)));
        let own_cards = |player: &Seat, cards: &[CardId]| match viewer {
            Some(viewer) if viewer != *player => counted(cardc_interp::count_of(cards), "card", "cards"),
            Some(_) | None => self.names(cards),
        };
        let seen = |card: &CardId, seen_by: &Sees| match (viewer, seen_by) {
            (None, _) | (_, Sees::Both) => name(card),
            (Some(viewer), Sees::Only(seat)) if viewer == *seat => name(card),
            (Some(_), Sees::Only(_) | Sees::Neither) => "a card".to_owned(),
        };
        match event {
            Logged::RoundStarts(round) => format!("Round {round} starts"),
            Logged::StepStarts(step) => format!("The {step} starts"),
            Logged::GoesFirst(player) => format!("{} has the initiative", who(player)),
            Logged::Mulligan(player) => format!("{} takes a mulligan", who(player)),
            Logged::Passed(player) => format!("{} passes", who(player)),
            Logged::TookInitiative(player) => format!("{} takes the initiative", who(player)),
            Logged::Played { player, card, on: unit, paid, keyword } => {
                let using = keyword.as_ref().map_or(String::new(), |keyword| format!(" using {keyword}"));
                format!("{} plays {}{}{using} for {}", who(player), name(card), on(unit), resources(*paid))
            }
            Logged::Activated { player, card, .. } => format!("{} uses the action of {}", who(player), name(card)),
            Logged::Triggered { player, card, keyword } => {
                format!("{} resolves {} of {}", who(player), keyword.as_deref().unwrap_or("the ability"), name(card))
            }
            Logged::Chose { player, choice: Move::Decline, .. } => format!("{} declines", who(player)),
            Logged::Chose { player, secret: true, .. } if viewer.is_some_and(|viewer| viewer != *player) => {
                format!("{} chooses a card", who(player))
            }
            Logged::Chose { player, choice, .. } => format!("{} chooses {}", who(player), self.name_choice(choice)),
            Logged::Deployed { player, card, on: unit } => {
                format!("{} deploys {}{}", who(player), name(card), on(unit))
            }
            Logged::Created { player, card, on: None } => format!("{} creates {}", who(player), token(&name(card))),
            Logged::Created { card, on: Some(unit), .. } => format!("{} gets {}", name(unit), token(&name(card))),
            Logged::Attacks { player, attacker, defender } => {
                format!("{} attacks {} with {}", who(player), name(defender), name(attacker))
            }
            Logged::Damaged { source, target, amount, combat } => {
                let damage = format!("{amount} {}damage", if *combat { "combat " } else { "" });
                match source {
                    Some(source) => format!("{} deals {damage} to {}", name(source), name(target)),
                    None => format!("{} takes {damage} for the empty deck", name(target)),
                }
            }
            Logged::Prevented { target, amount } => format!("{amount} damage to {} is prevented", name(target)),
            Logged::Healed { card, amount } => format!("{} is healed of {amount} damage", name(card)),
            Logged::Defeated(card) => format!("{} is defeated", name(card)),
            Logged::Replaced(card) => format!("What was about to happen to {} is replaced", name(card)),
            Logged::Exhausted(card) => format!("{} is exhausted", name(card)),
            Logged::Readied(card) => format!("{} is readied", name(card)),
            Logged::Paid { player, amount } => format!("{} pays {}", who(player), resources(*amount)),
            Logged::Resources { player, amount, ready } => {
                format!("{} {} {}", who(player), if *ready { "readies" } else { "exhausts" }, resources(*amount))
            }
            Logged::Drew { player, cards } => format!("{} draws {}", who(player), own_cards(player, cards)),
            Logged::Discarded { player, card, from } => {
                let place = if *from == Position::Deck { " from their deck" } else { "" };
                format!("{} discards {}{place}", who(player), name(card))
            }
            Logged::Moved { player, card, from, to, seen_by } => {
                self.tell_move(&seen(card, seen_by), (*from, *to), *player)
            }
            Logged::Control { player, card, seen_by } => {
                format!("{} takes control of {}", who(player), seen(card, seen_by))
            }
            Logged::Shuffled(player) => format!("{} shuffles their deck", who(player)),
            Logged::Looked { player, cards } => format!("{} looks at {}", who(player), own_cards(player, cards)),
            Logged::Revealed(cards) => {
                format!("{} {} revealed", self.names(cards), if cards.len() == 1 { "is" } else { "are" })
            }
            Logged::Lasting { cards, what } if cards.is_empty() => format!("An effect begins: {what}"),
            Logged::Lasting { cards, what } => {
                format!("{} {} {what}", self.names(cards), if cards.len() == 1 { "gets" } else { "get" })
            }
            Logged::Delayed => "begins to wait".to_owned(),
            Logged::Expired => "ends".to_owned(),
            Logged::ExtraAction(player) => format!("{} will take another action", who(player)),
            Logged::Loses(player) => format!("{} loses", who(player)),
            Logged::GameOver(outcome) => format!("The game is over: {}", self.describe_outcome(outcome)),
        }
    }

    fn tell_move(&self, card: &str, (from, to): (Position, Position), player: Seat) -> String {
        let who = seat_name(player);
        match to {
            Position::Resource => format!("{who} makes {card} a resource"),
            Position::Hand => format!("{who} takes {card} into their hand"),
            Position::Deck if from == Position::Deck => format!("{who} puts {card} back in their deck"),
            Position::Deck => format!("{who} puts {card} in their deck"),
            Position::Discard => format!("{who} puts {card} in their discard pile"),
            Position::BaseZone => format!("{card} returns to the base zone"),
            Position::Arena(_) if matches!(from, Position::Captured(_)) => format!("{card} is rescued"),
            Position::Arena(arena) => format!("{card} moves to the {} arena", arena.name().to_lowercase()),
            Position::Attached(unit) => format!("{card} is attached to {}", self.name(unit)),
            Position::Captured(unit) => format!("{} captures {card}", self.name(unit)),
            Position::SetAside => format!("{card} is set aside"),
        }
    }
}

pub(super) fn resources(amount: u32) -> String {
    counted(amount, "resource", "resources")
}

/// "a Shield token", "an X-Wing token".
fn token(title: &str) -> String {
    let has_vowel_sound = title.starts_with(['A', 'E', 'I', 'O', 'U']) || title.starts_with("X-");
    format!("{} {title} token", if has_vowel_sound { "an" } else { "a" })
}
