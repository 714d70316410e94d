//! One staged game, played until the ability has shown itself.

use cardc_swtcg::{Checkpoint, Game, Library, Logged, SetupError, Source};

use super::director::Director;
use super::evidence::Evidence;
use super::payoff::Payoffs;
use super::stage::Staged;
use super::twin::Twin;
use super::{SUBJECT, Trial, table};

/// Far more than three turns of a staged game take.
const MAX_STOPS: usize = 3_000;

pub(super) struct Attempt<'p> {
    staged: Staged,
    game: Result<Game, SetupError>,
    evidence: Evidence<'p>,
    source: Source,
    /// The length of the log when play came to rest after the latest evidence.
    shown: Option<usize>,
}

impl<'p> Attempt<'p> {
    pub fn play(staged: Staged, source: Source, payoffs: &'p Payoffs) -> Self {
        let mut game = Game::from_setup(Library::new(staged.pool.clone()), &staged.setup);
        let mut evidence = Evidence::new(source, payoffs);
        let shown = game.as_mut().ok().and_then(|game| {
            let twin = Twin::new(&staged, source, payoffs);
            watch(game, twin, Director::new(&staged, source), &mut evidence, staged.plan.turns)
        });
        Self { staged, game, evidence, source, shown }
    }

    pub fn has_fired(&self) -> bool {
        self.evidence.weight() > 0
    }

    /// Whether it has done more than give or take an ability.
    pub fn has_changed_the_game(&self) -> bool {
        self.evidence.weight() > 1
    }

    pub fn is_complete(&self) -> bool {
        self.evidence.is_complete()
    }

    /// The greater, the more of the ability this game shows.
    pub fn merit(&self) -> (usize, bool, bool) {
        (self.evidence.weight(), self.has_fired() || self.was_begun(), self.game.is_ok())
    }

    pub fn report(self, attempts: u32) -> Trial {
        let mut log = self.game.as_ref().map(Game::log_lines).unwrap_or_default();
        log.truncate(self.shown.unwrap_or(log.len()));
        let remark = (!self.has_fired()).then(|| match &self.game {
            Err(error) => format!("no position could be set up for it: {error}"),
            Ok(_) if self.was_begun() => "it was played or triggered, but its effect never changed anything".into(),
            Ok(_) => "it never came into effect, and every game went the same way without it".into(),
        });
        let position = table::lines(&self.staged.pool, &self.staged.setup);
        Trial { fired: self.has_fired(), position, log, evidence: self.evidence.into_lines(), remark, attempts }
    }

    fn was_begun(&self) -> bool {
        self.game.iter().flat_map(Game::log).any(|entry| match entry.event {
            Logged::Played { card: SUBJECT, .. } => self.staged.plan.is_card,
            _ => entry.cause == Some(self.source),
        })
    }
}

/// Returns how much of the log it takes to show the evidence, if not all.
fn watch(
    game: &mut Game,
    mut twin: Option<Twin>,
    mut director: Director,
    evidence: &mut Evidence,
    turns: u32,
) -> Option<usize> {
    let (mut shown, mut turns_left) = (None, turns);
    for _ in 0..MAX_STOPS {
        let before = evidence.weight();
        evidence.read_log(game);
        if let Some(difference) = twin.as_mut().and_then(|twin| twin.compare(game)) {
            evidence.note(difference);
        }
        if evidence.weight() > before {
            shown = None;
        }
        let is_at_rest = game.decision().is_none_or(|decision| decision.context.is_main());
        if is_at_rest && evidence.weight() > 0 {
            shown.get_or_insert(game.log_len());
        }
        turns_left -= u32::from(game.checkpoint() == Some(Checkpoint::TurnEnded));
        if game.outcome().is_some() || turns_left == 0 || is_at_rest && evidence.is_complete() {
            break;
        }
        let option = game.decision().map(|decision| director.choose(game, decision));
        twin = twin.filter(|_| !evidence.has_changed_play()).and_then(|twin| twin.follow(game, option));
        match option {
            Some(option) => game.choose(option).ok()?,
            None => game.resume(),
        }
    }
    shown
}
