//! The log in English.

use cardc_ir::swtcg::{Counter, Resource, Side};

use super::{counted, listed};
use crate::{CardId, Chance, Entry, Game, Logged, Move, Outcome, Position, Purpose, Spot, Step};

impl Game {
    /// The entry in English. With a `viewer`, it names no card that was hidden from that player.
    pub fn describe(&self, entry: &Entry, viewer: Option<Side>) -> String {
        let text = self.tell(&entry.event, viewer);
        let names_its_cause = matches!(
            entry.event,
            Logged::Played { .. } | Logged::Activated { .. } | Logged::Triggered { .. } | Logged::GameOver(_)
        );
        let is_about = |card: CardId| {
            text.starts_with(self.name(card))
                || matches!(entry.event, Logged::Prevented { target, .. } if target == card)
        };
        match entry.cause {
            Some(cause) if matches!(entry.event, Logged::Expired | Logged::Delayed) => {
                format!("The effect of {} {text}.", self.name(cause.card))
            }
            Some(cause) if !names_its_cause && !entry.cost && !is_about(cause.card) => {
                format!("{text} ({}).", self.name(cause.card))
            }
            _ => format!("{text}."),
        }
    }

    pub fn describe_outcome(&self, outcome: &Outcome) -> String {
        match outcome {
            Outcome::Won(side) => format!("{} wins", side.name()),
            Outcome::EndlessLoop(cards) => format!("an endless loop of {} stops the game", self.names(cards)),
            Outcome::OutOfDice { needed, left } => {
                format!("a roll needs {}, and the script has {left} left", counted(*needed, "die", "dice"))
            }
        }
    }

    pub(super) fn name(&self, id: CardId) -> &str {
        self.table.pieces.get(id.index()).map_or("an unknown card", |piece| &self.library.pool().cards[piece.card].name)
    }

    fn names(&self, cards: &[CardId]) -> String {
        listed(cards.iter().map(|id| self.name(*id)))
    }

    fn tell(&self, event: &Logged, viewer: Option<Side>) -> String {
        let name = |id: &CardId| self.name(*id);
        let knows = |player: &Side| viewer.is_none_or(|viewer| viewer == *player);
        match event {
            Logged::TurnStarts(turn) => format!("Turn {turn}"),
            Logged::StepStarts(Step::Setup) => "Setup".into(),
            Logged::StepStarts(step) => capital(step.to_string()),
            Logged::Played { player, card, enhanced, chance } => {
                let verb =
                    if self.card(*card).face.is(cardc_ir::swtcg::CardType::Battle) { "plays" } else { "completes" };
                let mode = if *enhanced { ", enhanced," } else { "" };
                format!("{} {verb} {}{mode}{}", player.name(), name(card), during(*chance)).trim_end_matches(',').into()
            }
            Logged::Activated { player, card, keyword, chance } => {
                format!(
                    "{} uses {}'s {}{}",
                    player.name(),
                    name(card),
                    keyword.as_deref().unwrap_or("ability"),
                    during(*chance)
                )
            }
            Logged::Triggered { card, keyword, .. } => {
                format!("{}'s {} triggers", name(card), keyword.as_deref().unwrap_or("ability"))
            }
            Logged::Chose { player, choice: Move::Decline, .. } => format!("{} declines", player.name()),
            Logged::Chose { player, secret: true, .. } if !knows(player) => format!("{} chooses a card", player.name()),
            Logged::Chose { player, choice, .. } => format!("{} chooses {}", player.name(), self.describe_move(choice)),
            Logged::Deployed { player, card, to, chance } => {
                format!("{} deploys {} {}{}", player.name(), name(card), self.spot(*to), during(*chance))
            }
            Logged::Fielded { player, card, to } => {
                let into = if matches!(to, Spot::Arena(_)) { "in" } else { "" };
                format!("{} puts {} {into}{}", player.name(), name(card), self.spot(*to))
            }
            Logged::Attacks { attacker, defender, using } => {
                let using = using.as_ref().map_or(String::new(), |keyword| format!(" using {keyword}"));
                format!("{} attacks {}{using}", name(attacker), name(defender))
            }
            Logged::Redirected { defender } => format!("{} is now the defender", name(defender)),
            Logged::Ordered { attacker } => format!("{} is sent to attack", name(attacker)),
            Logged::AttackStopped => "The attack ends early".into(),
            Logged::Rolled { player, purpose, dice } => {
                let purpose = match purpose {
                    Purpose::Build => " for build points".into(),
                    Purpose::Attack | Purpose::Effect => String::new(),
                    Purpose::Damage(target) => format!(" against {}", name(target)),
                };
                format!("{} rolls {}{purpose}", player.name(), faces(dice))
            }
            Logged::Rerolled { player, from, to } => {
                format!("{} rerolls {} into {}", player.name(), faces(from), faces(to))
            }
            Logged::Hits { attacker, hits } => format!("{} scores {}", name(attacker), counted(*hits, "hit", "hits")),
            Logged::HitsMoved { to, hits } => format!("{} to {}", counted(*hits, "hit goes", "hits go"), name(to)),
            Logged::DamageAdded { target, amount } => format!("{amount} more damage is aimed at {}", name(target)),
            Logged::Prevented { target, amount } => format!("{amount} damage to {} is prevented", name(target)),
            Logged::Damaged { source: Some(source), target, amount } => {
                format!("{} does {amount} damage to {}", name(source), name(target))
            }
            Logged::Damaged { source: None, target, amount } => format!("{} takes {amount} damage", name(target)),
            Logged::Disrupted { card } => format!("{} is disrupted", name(card)),
            Logged::Replaced { card } => format!("What would happen to {} is replaced", name(card)),
            Logged::Gained { player, resource, amount } => {
                format!("{} gains {}", player.name(), sum(*resource, *amount))
            }
            Logged::Paid { player, resource, amount } => format!("{} pays {}", player.name(), sum(*resource, *amount)),
            Logged::Lost { player, resource, amount } => format!("{} loses {}", player.name(), sum(*resource, *amount)),
            Logged::Drew { player, card } => {
                format!("{} draws {}", player.name(), if knows(player) { name(card) } else { "a card" })
            }
            Logged::Discarded { card, from: Position::Resolving } => format!("{} is discarded", name(card)),
            Logged::Discarded { card, from } => format!("{} is discarded from {}", name(card), self.origin(*from)),
            Logged::Retreated { card } => format!("{} retreats", name(card)),
            Logged::Moved { player, card: id, from, to } => {
                let shows = |position: &Position| match position {
                    Position::Hand | Position::PartiallyBuilt => knows(player),
                    Position::Deck | Position::Under(_) | Position::SetAside | Position::OutOfGame => viewer.is_none(),
                    _ => true,
                };
                let card =
                    if shows(from) || shows(to) { name(id).into() } else { format!("A card of {}", player.name()) };
                match (from, to) {
                    (Position::SetAside, Position::Arena(_)) if self.card(*id).face.is_subordinate() => {
                        format!("{} puts {card} in{}", player.name(), self.destination(*to))
                    }
                    (Position::Beneath(_), _) if crate::flow::is_in_play(*to) => {
                        format!("{card} comes to the top of its stack")
                    }
                    _ => format!("{card} goes {}", self.destination(*to)),
                }
            }
            Logged::Tapped { card } => format!("{} taps", name(card)),
            Logged::Untapped { card } => format!("{} untaps", name(card)),
            Logged::Counters { player, card, counter, by, face_down } => {
                let card = if *face_down && !knows(player) {
                    format!("A face-down card of {}", player.name())
                } else {
                    name(card).into()
                };
                let kind = counter_kind(counter);
                let counters = counted(by.unsigned_abs(), &format!("{kind} counter"), &format!("{kind} counters"));
                format!("{card} {} {counters}", if *by < 0 { "loses" } else { "gets" })
            }
            Logged::Noted { keeper, cards } if cards.is_empty() => {
                format!("{} keeps track of hidden cards", name(keeper))
            }
            Logged::Noted { keeper, cards } => format!("{} keeps track of {}", name(keeper), self.names(cards)),
            Logged::Shuffled { player } => format!("{}'s deck is shuffled", player.name()),
            Logged::Searched { player, owner } => format!("{} searches {}'s cards", player.name(), owner.name()),
            Logged::Looked { player, cards } if knows(player) => {
                format!("{} looks at {}", player.name(), self.names(cards))
            }
            Logged::Looked { player, cards } => {
                format!("{} looks at {}", player.name(), counted(crate::state::count_of(cards), "card", "cards"))
            }
            Logged::Revealed { player, cards } => format!("{} reveals {}", player.name(), self.names(cards)),
            Logged::Lasting { cards, what } => match cards.len() {
                0 => format!("Now in force: {what}"),
                1 => format!("{} gets {what}", self.names(cards)),
                _ => format!("{} get {what}", self.names(cards)),
            },
            Logged::Expired => "ends".into(),
            Logged::Delayed => "waits for its time".into(),
            Logged::Contest { dark, light } => {
                format!("Dark's {} and Light's {} are contested", name(dark), name(light))
            }
            Logged::Bid { player, amount } => format!("{} bids {amount} Force", player.name()),
            Logged::ContestWon { card } => format!("{} wins the contest", name(card)),
            Logged::GameOver(outcome) => capital(self.describe_outcome(outcome)),
        }
    }

    pub(super) fn spot(&self, spot: Spot) -> String {
        match spot {
            Spot::Arena(arena) => format!("to the {} arena", arena.name()),
            Spot::BuildZone => "to the build zone".into(),
            Spot::OnTop(top) => format!("on top of {}", self.name(top)),
            Spot::Beneath(top) => format!("beneath {}", self.name(top)),
        }
    }

    fn destination(&self, position: Position) -> String {
        match position {
            Position::Deck
            | Position::Hand
            | Position::Discard
            | Position::BuildZone
            | Position::Arena(_)
            | Position::Resolving => {
                format!("to {}", self.origin(position))
            }
            Position::PartiallyBuilt => "face down to the build zone".into(),
            Position::Piloting(unit) | Position::Attached(unit) => format!("onto {}", self.name(unit)),
            Position::Beneath(top) => format!("beneath {}", self.name(top)),
            Position::Under(unit) => format!("face down under {}", self.name(unit)),
            Position::SetAside => "aside".into(),
            Position::OutOfGame => "out of the game".into(),
        }
    }

    fn origin(&self, position: Position) -> String {
        match position {
            Position::Deck => "the deck".into(),
            Position::Hand => "the hand".into(),
            Position::Discard => "the discard pile".into(),
            Position::PartiallyBuilt | Position::BuildZone => "the build zone".into(),
            Position::Arena(arena) => format!("the {} arena", arena.name()),
            Position::Piloting(unit) | Position::Attached(unit) => self.name(unit).into(),
            Position::Beneath(host) | Position::Under(host) => format!("under {}", self.name(host)),
            Position::Resolving => "the table".into(),
            Position::SetAside | Position::OutOfGame => "outside the game".into(),
        }
    }
}

pub(crate) fn counter_kind(counter: &Counter) -> &str {
    match counter {
        Counter::Damage => "damage",
        Counter::Build => "build",
        Counter::Named(kind) => kind,
        Counter::Any => "assorted",
    }
}

fn during(chance: Option<Chance>) -> String {
    chance.map_or(String::new(), |chance| format!(" in the {} chance", chance.name()))
}

fn faces(dice: &[u8]) -> String {
    if dice.is_empty() { "no dice".into() } else { dice.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") }
}

pub(super) fn sum(resource: Resource, amount: u32) -> String {
    match resource {
        Resource::Force => format!("{amount} Force"),
        Resource::BuildPoints => counted(amount, "build point", "build points"),
    }
}

fn capital(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
