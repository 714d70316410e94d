//! Makes a written move, which may take several of the game's decisions. It is tried on a copy of the game.

use cardc_formats::scenario::{self as written, CardName, Choice};
use cardc_ir::swtcg::Side;
use cardc_swtcg::{Context, Decision, Game, Logged, Move, Position, Question, Spot};

use super::cast::Cast;
use super::pick::{Offer, is_other_way};

/// How many questions a move looks past for the one that it answers.
const MAX_LOOK_AHEAD: usize = 16;

/// A move that is legal at the game's decision.
pub(super) struct Answer {
    /// The game after the move.
    pub game: Game,
    /// If the line does not say which of several different moves it means, those moves.
    pub rivals: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub cast: &'a Cast<'a>,
    pub player: Side,
}

impl<'a> Mover<'a> {
    /// `None` if the move is not legal at the decision where the game stands.
    pub fn answer(self, game: &Game, action: &written::Move) -> Option<Answer> {
        self.directly(game, action).or_else(|| self.after_yes(game, action, MAX_LOOK_AHEAD))
    }

    /// Two `assigns` lines for one attack's hits, of which `kept` restates what stays on the defender.
    pub fn divide_hits(self, game: &Game, moved: &written::Move, kept: &written::Move) -> Option<Game> {
        let (written::Move::Assign { amount: gone, .. }, written::Move::Assign { amount, card }) = (moved, kept) else {
            return None;
        };
        let is_rest = self.is_defender(game, card) && hits(game) == gone.checked_add(*amount);
        is_rest.then(|| self.directly(game, moved)).flatten().map(|answer| answer.game)
    }

    /// The option that lets the attacker take its turn before an equally fast unit.
    pub fn turn_taker(self, game: &Game, action: &written::Move) -> Option<usize> {
        let written::Move::Attack { attacker, .. } = action else { return None };
        self.offer(game)?
            .options(|option| matches!(option, Move::TakeTurn(id) if self.cast.fits(game, attacker, *id)))
            .pop()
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
        let question = offer.decision.context.question();
        let game = match (action, question) {
            (written::Move::Choose(choices), _) => self.choose(game, choices)?,
            (written::Move::Reroll(faces), Some(Question::Reroll { .. })) => {
                self.pick_all(game, faces, |offer, face| offer.options(|option| *option == Move::Die(*face)))?
            }
            (written::Move::Mulligan(cards), Some(Question::Mulligan { .. })) => {
                self.pick_all(game, cards, |offer, card| offer.naming(card))?
            }
            (written::Move::Build { counters, .. }, _) => {
                let mut game = taken(game, *offer.fitting(action).first()?)?;
                matches!(game.decision()?.context.question(), Some(Question::BuildCounters(_))).then_some(())?;
                game.make(&Move::Number(*counters)).ok()?;
                game
            }
            (written::Move::Assign { amount, card }, Some(Question::DivideHits))
                if self.is_defender(game, card) && hits(game) == Some(*amount) =>
            {
                taken(game, offer.decision.default?)?
            }
            _ => return likeliest(&offer, offer.fitting(action)),
        };
        Some(Answer { game, rivals: Vec::new() })
    }

    /// Says yes to a "may", if that is what leads to the choice that the move makes.
    fn after_yes(self, game: &Game, action: &written::Move, depth: usize) -> Option<Answer> {
        use written::Move::{Assign, Attack, Choose, Reroll};
        let decision = self.offer(game)?.decision;
        let Context::Question { source, question: Question::May, .. } = &decision.context else { return None };
        if depth == 0 || !matches!(action, Choose(_) | Assign { .. } | Reroll(_) | Attack { .. }) {
            return None;
        }
        let follow = |reply: Move, nested: bool| {
            let mut game = game.clone();
            game.make(&reply).ok()?;
            for _ in 0..depth {
                let Context::Question { source: asker, .. } = &game.decision()?.context else { return None };
                if asker == source || asker.is_none() {
                    let again = || nested.then(|| self.after_yes(&game, action, depth / 2)).flatten();
                    if let Some(answer) = self.directly(&game, action).or_else(again) {
                        return Some(answer);
                    }
                }
                game.choose(unanswered(&game)?).ok()?;
            }
            None
        };
        follow(Move::Accept, true).filter(|_| follow(Move::Decline, false).is_none())
    }

    /// The entries may be the picks of one choice, or answer several choices that follow one another.
    fn choose(self, game: &Game, choices: &[Choice]) -> Option<Game> {
        let (first, rest) = choices.split_first()?;
        let pick = |game: &Game, choice| taken(game, *self.offer(game)?.choosing(choice).first()?);
        let mut game = pick(game, first)?;
        for choice in rest {
            let mut looks = 0..MAX_LOOK_AHEAD;
            game = loop {
                if let Some(next) = pick(&game, choice) {
                    break next;
                }
                looks.next().and(game.decision()?.context.question())?;
                game.choose(unanswered(&game)?).ok()?;
            };
        }
        // Where more must be picked, the next line can do it.
        Some(finished(&game).unwrap_or(game))
    }

    /// Picks exactly these, in one choice.
    fn pick_all<T>(self, game: &Game, picks: &[T], find: impl Fn(&Offer, &T) -> Vec<usize>) -> Option<Game> {
        let mut game = game.clone();
        for (index, pick) in picks.iter().enumerate() {
            let offer = self.offer(&game).filter(|offer| index == 0 || continues(offer.decision))?;
            game.choose(*find(&offer, pick).first()?).ok()?;
        }
        if game.decision().is_some_and(continues) { finished(&game) } else { Some(game) }
    }

    fn is_defender(self, game: &Game, card: &CardName) -> bool {
        game.attack().is_some_and(|attack| self.cast.fits(game, card, attack.defender))
    }
}

/// What happens at a decision that no line answers. `None` for an open choice.
pub(super) fn unanswered(game: &Game) -> Option<usize> {
    let decision = game.decision()?;
    let likeness = |option: &Move| {
        let card = game.card_behind(option)?;
        let position = game.position(card);
        matches!(position, Position::Hand | Position::Deck | Position::Discard)
            .then(|| (game.card_index(card), game.owner(card), position))
    };
    // Copies of one card that lie together out of play are one option.
    let first = likeness(decision.options.first()?);
    let is_only =
        decision.options.len() == 1 || first.is_some() && decision.options.iter().all(|it| likeness(it) == first);
    decision.default.or(is_only.then_some(0))
}

/// Of the options that fit, the one that a line means which says no more: the unit's arena, at its own cost, paid in
/// build points.
fn likeliest(offer: &Offer, mut fitting: Vec<usize>) -> Option<Answer> {
    let options = &offer.decision.options;
    let place_and_force = |option: &Move| match option {
        Move::Deploy { to, price, .. } | Move::Complete { to: Some(to), price, .. } => (
            1 + u8::from(matches!(to, Spot::OnTop(_) | Spot::Beneath(_))) - u8::from(matches!(to, Spot::Arena(_))),
            price.force,
        ),
        Move::Complete { price, .. } => (0, price.force),
        _ => (0, 0),
    };
    let rank = |index: &usize| {
        let (place, force) = place_and_force(&options[*index]);
        (place, is_other_way(&options[*index]), force)
    };
    let best = fitting.iter().map(rank).min()?;
    fitting.retain(|index| rank(index) == best);
    let chosen = *fitting.first()?;
    let differs = |index: &usize| match (&options[chosen], &options[*index]) {
        (Move::Use(a), Move::Use(b)) => {
            a.card == b.card && (a.keyword.is_none() || a.keyword != b.keyword) && {
                let abilities = offer.game.abilities(a.card);
                abilities.get(a.index).map(|it| it.ability) != abilities.get(b.index).map(|it| it.ability)
            }
        }
        (Move::Deploy { card: a, to, .. }, Move::Deploy { card: b, to: other, .. }) => a == b && to != other,
        (Move::Complete { card: a, to, .. }, Move::Complete { card: b, to: other, .. }) => a == b && to != other,
        _ => false,
    };
    let describe = |index: &usize| offer.game.describe_move(&options[*index]);
    let rivals = if fitting.iter().any(differs) { fitting.iter().map(describe).collect() } else { Vec::new() };
    Some(Answer { game: taken(offer.game, chosen)?, rivals })
}

fn taken(game: &Game, option: usize) -> Option<Game> {
    let mut game = game.clone();
    game.choose(option).ok().map(|()| game)
}

/// The game after "no more", if it waits for another pick of the same choice.
fn finished(game: &Game) -> Option<Game> {
    let decision = game.decision().filter(|decision| continues(decision))?;
    taken(game, decision.options.iter().position(|option| *option == Move::Done)?)
}

fn continues(decision: &Decision) -> bool {
    use Question::{Cards, Mulligan, Order, Reroll};
    matches!(
        decision.context.question(),
        Some(Cards { picked: 1.., .. } | Mulligan { picked: 1.. } | Order { picked: 1.. } | Reroll { picked: 1.., .. })
    )
}

/// The hits of the latest attack.
fn hits(game: &Game) -> Option<u32> {
    game.log().filter_map(|entry| if let Logged::Hits { hits, .. } = entry.event { Some(hits) } else { None }).last()
}
