//! Plays both sides of a staged game of the TCG.

use cardc_ir::swtcg::Swtcg;
use cardc_swtcg::{CardId, Chance, Checkpoint, Context, Decision, Game, Move, Question, Source, Spot};

use super::stage::{Errand, Order, Plan};
use crate::bot::Random;
use crate::trial::attempt::Direct;
use crate::trial::{SUBJECT, Staged};

/// How often the ability is played in one turn, at most.
const MAX_PLAYS: u32 = 2;

pub(super) struct Director<'a> {
    plan: &'a Plan,
    source: Source,
    random: Random,
    turn: u32,
    /// Those of the plan's errands that have not been run this turn.
    errands: Vec<Errand>,
    plays: u32,
    has_played: bool,
    turns_left: u32,
}

impl Direct<Swtcg> for Director<'_> {
    fn choose(&mut self, game: &Game, decision: &Decision) -> usize {
        if self.turn != game.turn() {
            (self.turn, self.errands, self.plays) = (game.turn(), self.plan.errands.clone(), 0);
        }
        let chosen = match &decision.context {
            _ if decision.options.len() == 1 => None,
            Context::Question { source, question, .. } => self.answer(game, decision, *source, question),
            Context::Triggers => self.any(decision, |_| true),
            _ => self.act(game, decision),
        };
        chosen.or(decision.default).unwrap_or(0)
    }

    fn is_at_rest(&self, game: &Game) -> bool {
        game.decision().is_none_or(|decision| decision.context.is_main())
    }

    fn is_over(&mut self, game: &Game) -> bool {
        self.turns_left -= u32::from(game.checkpoint() == Some(Checkpoint::TurnEnded));
        self.turns_left == 0
    }
}

impl<'a> Director<'a> {
    pub fn new(staged: &'a Staged<Swtcg>, source: Source) -> Self {
        let (plan, random) = (&staged.plan, Random::new(!staged.setup.seed));
        Self {
            plan,
            source,
            random,
            turn: u32::MAX,
            errands: Vec::new(),
            plays: 0,
            has_played: false,
            turns_left: plan.turns,
        }
    }

    fn act(&mut self, game: &Game, decision: &Decision) -> Option<usize> {
        // A chance that answers something does not come again, so nobody waits in it.
        let can_wait = decision.context.is_main() || decision.context == Context::Chance(Chance::Start);
        let (plays_now, others_now) = match self.plan.order {
            _ if !can_wait => (true, true),
            Order::AbilityFirst => (true, self.has_played || !self.plan.is_played),
            Order::AbilityLast => (self.errands.is_empty() || !self.plan.is_played, true),
            Order::Mixed => (self.random.below(3) == 0, self.random.below(2) == 0),
        };
        let (source, is_enhanced) = (self.source, self.plan.is_enhanced);
        let is_on_trial = |option: &Move| match option {
            Move::Play { card, ability, .. } => source == Source { card: *card, ability: *ability },
            Move::Complete { card, enhanced, .. } => *card == SUBJECT && *enhanced == is_enhanced && self.plan.is_card,
            Move::Use(usable) => usable.source == source,
            _ => false,
        };
        if plays_now
            && self.plays < MAX_PLAYS
            && let Some(option) = self.any(decision, is_on_trial)
        {
            (self.plays, self.has_played) = (self.plays + 1, true);
            return Some(option);
        }
        for (index, errand) in self.errands.clone().into_iter().enumerate() {
            let is_due = match errand {
                Errand::Attack { .. } => true,
                Errand::Disrupt { target, .. } => {
                    let answerable = || game.view(decision.player).disruptable.map(|(card, _)| card);
                    decision.context == Context::Chance(Chance::Disrupt) && answerable() == Some(target)
                }
                _ => others_now,
            };
            let usual =
                |option: &Move| runs(errand, option) && !matches!(option, Move::Deploy { to: Spot::BuildZone, .. });
            let found = self.any(decision, usual).or_else(|| self.any(decision, |option| runs(errand, option)));
            if is_due && found.is_some() {
                self.errands.remove(index);
                return found;
            }
        }
        let is_lively = self.plan.is_lively && self.random.below(2) == 0;
        self.any(decision, |option| match option {
            Move::Attack { .. } => is_lively,
            Move::Use(usable) => is_lively && usable.source.card == SUBJECT && usable.source != source,
            _ => false,
        })
    }

    fn answer(
        &mut self,
        game: &Game,
        decision: &Decision,
        asker: Option<Source>,
        question: &Question,
    ) -> Option<usize> {
        let plan = self.plan;
        match question {
            Question::May => {
                let says_yes = self.random.below(4) > 0;
                return self.any(decision, |option| (*option == Move::Accept) == says_yes);
            }
            Question::Prevent(_) | Question::Bid { .. } => return None,
            _ => {}
        }
        let aims = |id: CardId| asker.is_some_and(|asker| plan.aims.contains(&(asker.card, id)));
        let is_cast = |id: CardId| plan.choices.contains(&Move::Card(id));
        let is_planned = |option: &Move| plan.choices.contains(option) || game.card_behind(option).is_some_and(is_cast);
        let follows_plan = self.random.below(8) > 0;
        self.any(decision, |option| game.card_behind(option).is_some_and(aims))
            .or_else(|| self.any(decision, |option| follows_plan && is_planned(option)))
            .or_else(|| self.any(decision, |option| matches!(option, Move::Number(1..=4))))
            .or_else(|| self.any(decision, |option| !matches!(option, Move::Done | Move::Decline | Move::Number(0))))
    }

    /// One of the options that pass the test, at random.
    fn any(&mut self, decision: &Decision, test: impl Fn(&Move) -> bool) -> Option<usize> {
        let found: Vec<usize> = (0..decision.options.len()).filter(|&index| test(&decision.options[index])).collect();
        if found.len() < 2 { found.first().copied() } else { Some(found[self.random.below(found.len())]) }
    }
}

fn runs(errand: Errand, option: &Move) -> bool {
    match (errand, option) {
        (Errand::Attack { attacker, defender }, _) => *option == Move::Attack { attacker, defender },
        (Errand::Play(id), Move::Play { card, .. } | Move::Deploy { card, .. } | Move::Complete { card, .. })
        | (Errand::Disrupt { card: id, .. }, Move::Play { card, .. })
        | (Errand::Retreat(id), Move::Retreat(card))
        | (Errand::Enter(id), Move::Relocate { card, to: Spot::Arena(_) }) => id == *card,
        (
            Errand::Stack { card, unit },
            Move::Deploy { card: id, to, .. } | Move::Complete { card: id, to: Some(to), .. },
        ) => card == *id && *to == Spot::Beneath(unit),
        (Errand::Use(id), Move::Use(usable)) => id == usable.card,
        (Errand::Board { card, unit }, Move::Pilot { pilot, unit: onto }) => (card, unit) == (*pilot, *onto),
        (Errand::Board { card, unit }, Move::Equip { ability, unit: onto }) => (card, unit) == (ability.card, *onto),
        _ => false,
    }
}
