//! The default bot.

mod answers;
mod battle;
mod building;
mod plays;

use std::sync::Arc;

use cardc_swtcg::{CardId, Context, Decision, Library, Move, Seen, Sight, Step};

use super::Bot;
use super::worth::{Book, Entry, Forecast, Piece, Scene};

/// After this many cards, abilities and free moves in one step, the bot passes: a free action can be repeated for ever.
const MOST_ACTIONS_PER_STEP: u32 = 40;
/// The worth of an option that the bot takes only if it has no other.
pub(super) const NEVER: f32 = -1000.0;

/// Takes the option that is worth most at once, by the IR and the odds of the dice. It does not look ahead, and has no
/// chance in its play.
#[derive(Clone, Debug)]
pub struct Greedy {
    pub(super) book: Arc<Book>,
    step: (u32, Step),
    actions: u32,
    /// Of each option of the latest decision.
    pub(super) worths: Vec<f32>,
}

/// Values the options of one decision. Doing nothing is worth 0.
struct Judge<'a> {
    sight: &'a Sight<'a>,
    book: &'a Book,
    decision: &'a Decision,
    forecast: Option<Forecast<'a>>,
}

impl Greedy {
    pub fn new(library: &Library) -> Self {
        Self { book: library.memo(|| Book::new(library)), step: (0, Step::Setup), actions: 0, worths: Vec::new() }
    }

    /// Counts an option that is taken toward the limit of its step.
    pub(super) fn note(&mut self, decision: &Decision, option: usize) {
        self.actions += u32::from(is_action(decision, option));
    }

    /// The option that is worth most. Of equal ones that is the default, or else the first.
    pub(super) fn judge(&mut self, sight: &Sight, decision: &Decision) -> usize {
        if self.step != (sight.turn(), sight.step()) {
            (self.step, self.actions) = ((sight.turn(), sight.step()), 0);
        }
        let worths = &mut self.worths;
        worths.clear();
        let mut judge = Judge { sight, book: &self.book, decision, forecast: None };
        match &decision.context {
            Context::Setup | Context::Build => judge.build(worths),
            Context::Retreat => judge.retreat(worths),
            Context::WouldAttack | Context::Chance(_) => judge.battle(worths),
            // The draw comes first, since a trigger may want the card.
            Context::Triggers => worths.extend(decision.options.iter().map(|it| f32::from(*it == Move::Draw))),
            Context::Question { question, .. } => judge.answer(question, worths),
        }
        if self.actions >= MOST_ACTIONS_PER_STEP {
            (0..worths.len()).filter(|option| is_action(decision, *option)).for_each(|option| worths[option] = NEVER);
        }
        let better = |best: usize, next: usize| if worths[next] > worths[best] { next } else { best };
        (0..worths.len()).fold(decision.default.filter(|it| *it < worths.len()).unwrap_or(0), better)
    }
}

impl Bot for Greedy {
    fn choose(&mut self, sight: &Sight, decision: &Decision) -> usize {
        let option = self.judge(sight, decision);
        self.note(decision, option);
        option
    }
}

fn is_action(decision: &Decision, option: usize) -> bool {
    decision.context.question().is_none()
        && matches!(
            decision.options.get(option),
            Some(
                Move::Use(_)
                    | Move::Play { .. }
                    | Move::Complete { .. }
                    | Move::Equip { .. }
                    | Move::Detach(_)
                    | Move::Rearrange { .. }
                    | Move::Relocate { .. }
            )
        )
}

impl<'a> Judge<'a> {
    fn forecast(&mut self) -> &mut Forecast<'a> {
        self.forecast.get_or_insert_with(|| Forecast::new(Scene::seen(self.sight, self.book)))
    }

    fn card(&self, id: CardId) -> Option<Seen<'a>> {
        self.sight.card(id)
    }

    fn entry(&self, card: Seen) -> &'a Entry {
        self.book.card(self.sight.library(), card.index())
    }

    fn piece(&self, card: Seen) -> Piece {
        Piece::of(card, self.sight, self.book)
    }

    fn is_own(&self, card: Seen) -> bool {
        card.controller() == self.sight.side()
    }
}
