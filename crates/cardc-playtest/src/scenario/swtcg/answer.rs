//! Makes a written move, which may take several of the game's decisions. It is tried on a copy of the game.

use cardc_formats::scenario::CardName;
use cardc_formats::scenario::swtcg as written;
use cardc_ir::swtcg::{Side, Swtcg};
use cardc_swtcg::{Game, Logged, Move, Question, Spot};

use super::Cast;
use super::pick::{Offer, is_other_way};
use crate::scenario::answer::{MAX_LOOK_AHEAD, after_yes, choose, pick_all, taken};

type Answer = crate::scenario::answer::Answer<Swtcg>;

#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub cast: &'a Cast<'a>,
    pub player: Side,
}

impl<'a> Mover<'a> {
    /// `None` if the move is not legal at the decision where the game stands.
    pub fn answer(self, game: &Game, action: &written::Move) -> Option<Answer> {
        use written::Move::{Assign, Attack, Choose, Reroll};
        let (is_own, directly) = (|game: &Game| self.offer(game).is_some(), |game: &Game| self.directly(game, action));
        let says_yes = matches!(action, Choose(_) | Assign { .. } | Reroll(_) | Attack { .. });
        directly(game).or_else(|| says_yes.then(|| after_yes(game, &is_own, &directly, MAX_LOOK_AHEAD)).flatten())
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
            (written::Move::Choose(choices), _) => {
                choose::<Swtcg, _>(game, choices, |game, choice| self.offer(game)?.choosing(choice).first().copied())?
            }
            (written::Move::Reroll(faces), Some(Question::Reroll { .. })) => {
                let die =
                    |game: &Game, face: &u8| self.offer(game)?.options(|it| *it == Move::Die(*face)).first().copied();
                pick_all::<Swtcg, _>(game, faces, die)?
            }
            (written::Move::Mulligan(cards), Some(Question::Mulligan { .. })) => {
                pick_all::<Swtcg, _>(game, cards, |game, card| self.offer(game)?.naming(card).first().copied())?
            }
            (written::Move::Build { counters, .. }, _) => {
                let mut game = taken::<Swtcg>(game, *offer.fitting(action).first()?)?;
                matches!(game.decision()?.context.question(), Some(Question::BuildCounters(_))).then_some(())?;
                game.make(&Move::Number(*counters)).ok()?;
                game
            }
            (written::Move::Assign { amount, card }, Some(Question::DivideHits))
                if self.is_defender(game, card) && hits(game) == Some(*amount) =>
            {
                taken::<Swtcg>(game, offer.decision.default?)?
            }
            _ => return likeliest(&offer, offer.fitting(action)),
        };
        Some(Answer::only(game))
    }

    fn is_defender(self, game: &Game, card: &CardName) -> bool {
        game.attack().is_some_and(|attack| self.cast.fits(game, card, attack.defender))
    }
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
    Some(Answer { game: taken::<Swtcg>(offer.game, chosen)?, rivals })
}

/// The hits of the latest attack.
fn hits(game: &Game) -> Option<u32> {
    game.log().filter_map(|entry| if let Logged::Hits { hits, .. } = entry.event { Some(hits) } else { None }).last()
}
