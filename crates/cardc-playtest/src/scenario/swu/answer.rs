//! Makes a written move, which may take several of the game's decisions. It is tried on a copy of the game.

use cardc_formats::scenario::CardName;
use cardc_formats::scenario::swu as written;
use cardc_interp::{CardId, Seat};
use cardc_ir::swu::Swu;
use cardc_swu::{Context, Game, Move, Position, Question, Usable};

use super::Cast;
use super::pick::Offer;
use crate::scenario::Reply;
use crate::scenario::answer::{MAX_LOOK_AHEAD, after_yes, choose, continues, pick_all, replied, taken};

type Answer = crate::scenario::answer::Answer<Swu>;

/// How many questions may come between a leader's ability and its deployment.
const MAX_STEPS_TO_DEPLOY: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub cast: &'a Cast<'a>,
    pub player: Seat,
}

impl<'a> Mover<'a> {
    /// `None` if the move is not legal at the decision where the game stands.
    pub fn answer(self, game: &Game, action: &written::Move) -> Option<Answer> {
        use written::Move::{Assign, Attack, Choose, Name, Play};
        let (is_own, directly) = (|game: &Game| self.offer(game).is_some(), |game: &Game| self.directly(game, action));
        let says_yes = matches!(action, Play(_) | Attack { .. } | Choose(_) | Assign(_) | Name(_));
        directly(game).or_else(|| says_yes.then(|| after_yes(game, &is_own, &directly, MAX_LOOK_AHEAD)).flatten())
    }

    fn offer<'g>(self, game: &'g Game) -> Option<Offer<'g>>
    where
        'a: 'g,
    {
        let decision = game.decision().filter(|decision| decision.player == self.player)?;
        Some(Offer { game, decision, cast: self.cast })
    }

    fn directly(self, game: &Game, action: &written::Move) -> Option<Answer> {
        let offer = self.offer(game)?;
        let game = match (action, offer.question()) {
            (written::Move::Choose(choices), _) => {
                choose::<Swu, _>(game, choices, |game, choice| self.offer(game)?.choosing(choice))?
            }
            (written::Move::Resource(cards), Some(Question::Resource { .. })) => self.pick_cards(game, cards)?,
            (written::Move::Assign(shares), Some(Question::Divide { .. })) => self.divide(game, shares)?,
            (written::Move::Play(written::Play { card, .. }), Some(Question::Cards { .. }))
            | (written::Move::Attack { attacker: card, .. }, Some(Question::Cards { .. })) => {
                return self.by_choosing(&offer, card, action);
            }
            (written::Move::Play(play), _) => return self.play(&offer, action, &play.exploiting),
            (written::Move::Deploy { on, .. }, _) => offer.fitting(action).into_iter().find_map(|option| {
                let Move::Use(usable) = &offer.decision.options[option] else { return None };
                self.deploy(taken::<Swu>(game, option)?, usable, on.as_ref(), MAX_STEPS_TO_DEPLOY)
            })?,
            _ => return self.likeliest(&offer, offer.fitting(action)),
        };
        Some(Answer::only(game))
    }

    /// Of the options that fit, the one that a line means which says no more: one that is no keyword.
    fn likeliest(self, offer: &Offer, fitting: Vec<usize>) -> Option<Answer> {
        let options = &offer.decision.options;
        let is_keyword = |index: &&usize| matches!(options[**index], Move::Resolve { keyword: Some(_), .. });
        let chosen = *fitting.iter().min_by_key(is_keyword)?;
        let differs = |index: &usize| match (&options[chosen], &options[*index]) {
            (Move::Use(a), Move::Use(b)) => {
                let printed = |usable: &Usable| (offer.game.card_index(usable.source.card), usable.source.ability);
                a.card == b.card && printed(a) != printed(b)
            }
            _ => false,
        };
        let rivals = if fitting.iter().any(differs) { described(offer, &fitting) } else { Vec::new() };
        Some(Answer { game: taken::<Swu>(offer.game, chosen)?, rivals })
    }

    /// An ability's play or attack begins with the choice of the card, and that may be any copy that fits.
    fn by_choosing(self, offer: &Offer, card: &CardName, action: &written::Move) -> Option<Answer> {
        let is_meant = |option: &usize| {
            offer.game.card_behind(&offer.decision.options[*option]).is_some_and(|id| offer.is(card, id))
        };
        (0..offer.decision.options.len()).filter(is_meant).find_map(|option| {
            let mut game = taken::<Swu>(offer.game, option)?;
            if continues::<Swu>(&game) {
                game = replied::<Swu>(&game, Reply::Done)?;
            }
            matches!(self.offer(&game)?.question()?, Question::Play | Question::Attack).then_some(())?;
            self.directly(&game, action)
        })
    }

    fn play(self, offer: &Offer, action: &written::Move, exploiting: &[CardName]) -> Option<Answer> {
        let host = |index: usize| if let Move::Play(play) = &offer.decision.options[index] { play.on } else { None };
        let mut ways = offer.fitting(action).into_iter().filter_map(|option| {
            let game = taken::<Swu>(offer.game, option)?;
            Some((option, self.exploit(game, exploiting)?))
        });
        let (chosen, game) = ways.next()?;
        let card = |id: Option<CardId>| id.map(|id| offer.game.card_index(id));
        let others = ways.map(|(option, _)| option).filter(|&other| card(host(other)) != card(host(chosen)));
        let all: Vec<usize> = [chosen].into_iter().chain(others).collect();
        Some(Answer { game, rivals: if all.len() > 1 { described(offer, &all) } else { Vec::new() } })
    }

    /// Defeats exactly these units to pay for the card that is being played.
    fn exploit(self, game: Game, units: &[CardName]) -> Option<Game> {
        let is_asked =
            self.offer(&game).is_some_and(|offer| matches!(offer.question(), Some(Question::Exploit { .. })));
        match (is_asked, units.is_empty()) {
            (true, true) => replied::<Swu>(&game, Reply::Done),
            (true, false) => self.pick_cards(&game, units),
            (false, is_none) => is_none.then_some(game),
        }
    }

    fn pick_cards(self, game: &Game, cards: &[CardName]) -> Option<Game> {
        pick_all::<Swu, _>(game, cards, |game, card| self.offer(game)?.naming(card))
    }

    /// Answers the ability's questions so that the leader becomes a unit, or an upgrade `on` that unit. A choice of
    /// cards to pay with is left to the next line.
    fn deploy(self, game: Game, usable: &Usable, on: Option<&CardName>, steps: usize) -> Option<Game> {
        match (game.position(usable.card), on) {
            (Position::Arena(_), None) => return Some(game),
            (Position::Attached(host), Some(name)) => return self.cast.fits(&game, name, host).then_some(game),
            (Position::BaseZone, _) if steps > 0 => {}
            _ => return None,
        }
        let offer = self.offer(&game)?;
        let Context::Question { question, .. } = &offer.decision.context else { return None };
        let after = |option| self.deploy(taken::<Swu>(&game, option)?, usable, on, steps - 1);
        match (question, on.and_then(|name| offer.naming(name))) {
            (Question::Cards { .. }, Some(host)) => after(host),
            (Question::Cards { .. }, None) => after(0).map(|_| game.clone()),
            _ => (0..offer.decision.options.len()).find_map(after),
        }
    }

    /// Shares out exactly these amounts, in whatever order the game asks for them.
    fn divide(self, game: &Game, shares: &[(u32, CardName)]) -> Option<Game> {
        let mut left: Vec<_> = shares.iter().filter(|(amount, _)| *amount > 0).collect();
        let mut game = game.clone();
        loop {
            let offer = self.offer(&game)?;
            let share_for = |(share, name): &(u32, CardName)| {
                offer.option(
                    |option| matches!(option, Move::Assign { to, amount } if amount == share && offer.is(name, *to)),
                )
            };
            let option = match left.iter().enumerate().find_map(|(index, share)| Some((index, share_for(share)?))) {
                Some((index, option)) => {
                    left.remove(index);
                    option
                }
                None => offer.option(|option| matches!(option, Move::Assign { amount: 0, .. } | Move::Done))?,
            };
            game = taken::<Swu>(&game, option)?;
            if !continues::<Swu>(&game) {
                return left.is_empty().then_some(game);
            }
        }
    }
}

fn described(offer: &Offer, options: &[usize]) -> Vec<String> {
    options.iter().map(|&option| offer.game.describe_move(&offer.decision.options[option])).collect()
}
