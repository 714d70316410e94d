//! Which options of one decision a written move stands for.

use cardc_formats::scenario::CardName;
use cardc_formats::scenario::swu::{self as written, Choice, Fixture, Zone};
use cardc_interp::CardId;
use cardc_ir::swu::{Aspect, CardType};
use cardc_swu::{Decision, Game, Move, Play, Position, Question};

use super::{Cast, terms};
use crate::names::fold;
use crate::scenario::answer::is_ability;

/// A decision, read with a scenario's names.
pub(super) struct Offer<'a> {
    pub game: &'a Game,
    pub decision: &'a Decision,
    pub cast: &'a Cast<'a>,
}

impl Offer<'_> {
    /// The options that fit a move of one step, or the first step of a longer one.
    pub fn fitting(&self, action: &written::Move) -> Vec<usize> {
        (0..self.decision.options.len()).filter(|&index| self.fits(action, &self.decision.options[index])).collect()
    }

    /// The option for one entry of a `chooses` line.
    pub fn choosing(&self, choice: &Choice) -> Option<usize> {
        let is_for_another_verb = matches!(
            self.question(),
            None | Some(Question::FirstToResolve | Question::Resource { .. } | Question::Exploit { .. })
        );
        self.option(|option| !is_for_another_verb && self.is_chosen(choice, option))
    }

    pub fn naming(&self, name: &CardName) -> Option<usize> {
        self.option(|option| self.is_card(name, option))
    }

    pub fn option(&self, test: impl Fn(&Move) -> bool) -> Option<usize> {
        self.decision.options.iter().position(test)
    }

    pub fn question(&self) -> Option<&Question> {
        self.decision.context.question()
    }

    pub fn is(&self, name: &CardName, id: CardId) -> bool {
        self.cast.fits(self.game, name, id)
    }

    fn fits(&self, action: &written::Move, option: &Move) -> bool {
        use written::Move as Line;
        let is_mulligan = self.question() == Some(&Question::Mulligan);
        match (action, option) {
            (Line::Play(written), Move::Play(play)) => self.is_play(written, play),
            (Line::Attack { target, attacker }, Move::Attack { attacker: by, defender }) => {
                self.is(attacker, *by) && self.is(target, *defender)
            }
            (Line::Use { card, ability }, Move::Use(usable)) => {
                self.is(card, usable.card)
                    && (ability.is_some() || !usable.deploys)
                    && is_ability(ability.as_ref(), usable.card, usable.source, usable.keyword.as_deref())
            }
            (Line::Deploy { leader, .. }, Move::Use(usable)) => usable.deploys && self.is(leader, usable.card),
            (Line::Resolve { card, ability }, Move::Resolve { card: id, source, keyword }) => {
                self.is(card, *id) && is_ability(ability.as_ref(), *id, *source, keyword.as_deref())
            }
            (Line::First(player), Move::Player(seat)) => {
                terms::seat(*player) == *seat
                    && matches!(self.question(), Some(Question::FirstToResolve | Question::FirstPlayer))
            }
            (Line::Name(title), Move::Name(offered)) => fold(title) == fold(offered),
            (Line::Accept, Move::Accept) => !is_mulligan,
            (Line::Mulligan, Move::Accept) => is_mulligan,
            (Line::Decline, Move::Done) => !matches!(self.question(), Some(Question::Exploit { .. })),
            (Line::Decline, Move::Decline)
            | (Line::Pass, Move::Pass)
            | (Line::TakeInitiative, Move::TakeInitiative) => true,
            _ => false,
        }
    }

    /// A card is played by a keyword only if the line says so.
    fn is_play(&self, written: &written::Play, play: &Play) -> bool {
        let is_pilot = play.on.is_some() && self.game.card(play.card).face.card_type != CardType::Upgrade;
        let is_way = match (&written.using, &play.keyword) {
            (Some(using), keyword) => keyword.as_ref().is_some_and(|keyword| fold(keyword) == fold(using)),
            (None, Some(_)) => is_pilot && self.game.position(play.card) != Position::Resource,
            (None, None) => true,
        };
        let is_role =
            if written.as_pilot { is_pilot } else { !is_pilot || written.on.is_some() || written.using.is_some() };
        let is_host = written.on.as_ref().is_none_or(|name| play.on.is_some_and(|host| self.is(name, host)));
        self.is(&written.card, play.card) && is_way && is_role && is_host
    }

    fn is_chosen(&self, choice: &Choice, option: &Move) -> bool {
        match (choice, option) {
            (Choice::Option(number) | Choice::Number(number), Move::Option(index)) => *number as usize == index + 1,
            (Choice::Number(number), Move::Number(offered)) => number == offered,
            (Choice::Named(name), Move::Card(_) | Move::Hidden(_)) => self.is_card(name, option),
            (Choice::Named(name), Move::Arena(arena)) => {
                Zone::from_name(&name.name).and_then(terms::position) == Some(Position::Arena(*arena))
            }
            (Choice::Named(name), Move::Player(seat)) => {
                written::Player::from_name(&name.name).map(terms::seat) == Some(*seat)
            }
            (Choice::Named(name), Move::Name(offered)) => fold(&name.name) == fold(offered),
            _ => false,
        }
    }

    fn is_card(&self, name: &CardName, option: &Move) -> bool {
        self.game.card_behind(option).is_some_and(|id| self.is(name, id))
    }
}

/// Whether a `chooses` line can mean something other than a card of the pool by that word.
pub(super) fn is_term(word: &str) -> bool {
    matches!(Zone::from_name(word), Some(Zone::Ground | Zone::Space))
        || written::Player::from_name(word).is_some()
        || Fixture::from_name(word).is_some()
        || Aspect::ALL.iter().any(|aspect| fold(aspect.name()) == fold(word))
}
