//! Plays both sides of a staged game of Unlimited.

use cardc_interp::{CardId, Source};
use cardc_ir::swu::Swu;
use cardc_swu::{Checkpoint, Context, Decision, Game, Move, Question, Step};

use super::stage::{Deed, Errand, Plan};
use crate::bot::Random;
use crate::trial::attempt::Direct;
use crate::trial::{SUBJECT, Staged};

/// Some effects wait for the next round.
const ROUNDS: u32 = 2;
/// How many actions outside the plan a lively game has in a round, at most.
const MAX_WHIMS: u32 = 8;

pub(super) struct Director<'a> {
    plan: &'a Plan,
    source: Source,
    random: Random,
    round: u32,
    /// The errands that are left for this round, in order.
    errands: Vec<Errand>,
    /// Those that could not be run when their turn came, and wait for the next round.
    put_off: Vec<Errand>,
    whims: u32,
}

impl Direct<Swu> for Director<'_> {
    fn choose(&mut self, game: &Game, decision: &Decision) -> usize {
        let chosen = match &decision.context {
            Context::Action => self.act(game, decision),
            Context::Triggers => self.plan.is_lively.then(|| self.any(decision, |_| true)).flatten(),
            Context::Question { source, question, .. } => self.answer(game, decision, *source, question),
        };
        chosen.or(decision.default).unwrap_or(0)
    }

    /// An errand that is on offer is run first, since it shows what a permission is for.
    fn is_at_rest(&self, game: &Game) -> bool {
        match game.decision() {
            Some(decision) if decision.context.is_main() => {
                !self.errands.iter().any(|errand| option_for(*errand, decision).is_some())
            }
            Some(decision) => matches!(decision.context.question(), Some(Question::Resource { .. })),
            None => match game.checkpoint() {
                Some(Checkpoint::ActionEnded) => self.errands.is_empty(),
                Some(Checkpoint::StepEnded(_)) | None => true,
                Some(Checkpoint::StepStarted(step)) => step == Step::Regroup,
                Some(Checkpoint::AttackEnded) => false,
            },
        }
    }

    fn is_over(&mut self, game: &Game) -> bool {
        game.round() >= ROUNDS && game.checkpoint() == Some(Checkpoint::StepEnded(Step::Action))
    }
}

impl<'a> Director<'a> {
    pub fn new(staged: &'a Staged<Swu>, source: Source) -> Self {
        let (plan, random) = (&staged.plan, Random::new(!staged.setup.seed));
        let errands = plan.errands.clone();
        Self { plan, source, random, round: staged.setup.round, errands, put_off: Vec::new(), whims: 0 }
    }

    /// A player passes while the next errand is the other's.
    fn act(&mut self, game: &Game, decision: &Decision) -> Option<usize> {
        if self.round != game.round() {
            (self.round, self.whims) = (game.round(), 0);
            self.errands.splice(..0, std::mem::take(&mut self.put_off));
        }
        while self.errands.first().is_some_and(|errand| errand.by == decision.player) {
            let errand = self.errands.remove(0);
            match option_for(errand, decision) {
                Some(option) => return Some(option),
                None => self.put_off.push(errand),
            }
        }
        if !self.plan.is_lively || !self.errands.is_empty() || self.whims >= MAX_WHIMS {
            return None;
        }
        self.whims += 1;
        self.any(decision, |option| !matches!(option, Move::Pass | Move::TakeInitiative))
    }

    fn answer(
        &mut self,
        game: &Game,
        decision: &Decision,
        asker: Option<Source>,
        question: &Question,
    ) -> Option<usize> {
        let plan = self.plan;
        let is_aside = asker.is_some_and(|asker| asker.card == SUBJECT && asker != self.source);
        match question {
            Question::May => {
                let says_yes =
                    if is_aside && !plan.is_lively { false } else { plan.is_eager || self.random.below(4) > 0 };
                return self.any(decision, |option| (*option == Move::Accept) == says_yes);
            }
            Question::Exploit { .. } if !plan.exploits => return None,
            Question::Mulligan | Question::Resource { .. } | Question::FirstToResolve if !plan.is_lively => {
                return None;
            }
            _ => {}
        }
        let is_cast = |id: CardId| plan.choices.contains(&Move::Card(id));
        let is_planned = |option: &Move| match option {
            Move::Assign { to, amount } => *amount > 0 && is_cast(*to),
            Move::Play(play) => plan.plays.contains(&(play.card, play.on)),
            _ => plan.choices.contains(option) || game.card_behind(option).is_some_and(is_cast),
        };
        let is_nothing = |option: &Move| {
            matches!(option, Move::Done | Move::Decline | Move::Number(0) | Move::Assign { amount: 0, .. })
        };
        let follows_plan = !plan.is_lively || self.random.below(4) > 0;
        let planned = (0..decision.options.len()).filter(|&index| follows_plan && is_planned(&decision.options[index]));
        // The plan lists cards in the order in which they are chosen.
        let rank = |index: &usize| {
            let option = &decision.options[*index];
            let card = game.card_behind(option).map(Move::Card);
            plan.choices.iter().position(|it| it == option || Some(it) == card.as_ref())
        };
        let planned = if plan.is_eager { planned.min_by_key(rank) } else { self.pick(planned.collect()) };
        let has_enough =
            matches!(question, Question::Cards { picked: 1.., .. } | Question::Exploit { picked: 1.., .. });
        planned
            .or_else(|| decision.default.filter(|_| has_enough || is_aside && !plan.is_lively))
            .or_else(|| self.any(decision, |option| matches!(option, Move::Number(1..=4))))
            .or_else(|| self.any(decision, |option| !is_nothing(option)))
    }

    /// One of the options that pass the test, at random.
    fn any(&mut self, decision: &Decision, test: impl Fn(&Move) -> bool) -> Option<usize> {
        self.pick((0..decision.options.len()).filter(|&index| test(&decision.options[index])).collect())
    }

    fn pick(&mut self, options: Vec<usize>) -> Option<usize> {
        options.get(self.random.below(options.len())).copied()
    }
}

fn option_for(errand: Errand, decision: &Decision) -> Option<usize> {
    let runs = |option: &Move| match (errand.deed, option) {
        (Deed::Play { card, on }, Move::Play(play)) => (card, on) == (play.card, play.on),
        (Deed::Attack { attacker, defender }, _) => *option == Move::Attack { attacker, defender },
        (Deed::Use { card, source }, Move::Use(usable)) => {
            card == usable.card && source.is_none_or(|it| it == usable.source)
        }
        (Deed::TakeInitiative, Move::TakeInitiative) => true,
        _ => false,
    };
    decision.options.iter().position(runs).filter(|_| errand.by == decision.player)
}
