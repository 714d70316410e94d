//! One staged game, played until the ability has shown itself.

use cardc_interp::{SetupError, Source};
use cardc_ir::Pool;

use super::evidence::Evidence;
use super::payoff::{Paying, Payoffs};
use super::twin::{Twin, Twinned};
use super::{Staged, Trial};
use crate::engine::Engine;
use crate::log::abridged;

/// Far more than three turns of a staged game take.
const MAX_STOPS: usize = 3_000;

/// How a game is staged, played and read.
pub(super) trait Tried: Engine + Paying {
    type Setup;
    /// What the director is to do.
    type Plan;
    type Entry: 'static;

    /// Each `attempt` gives another stage, and always the same one.
    fn stage(pool: &Pool<Self>, card: usize, ability: usize, attempt: u32) -> Staged<Self>;
    fn start(staged: &Staged<Self>) -> Result<Self::Game, SetupError>;
    fn director(staged: &Staged<Self>, source: Source) -> impl Direct<Self>;
    /// The table at the start, in English.
    fn position(staged: &Staged<Self>) -> Vec<String>;

    fn log(game: &Self::Game) -> impl Iterator<Item = &Self::Entry>;
    fn log_len(game: &Self::Game) -> usize;
    fn read(entry: &Self::Entry) -> LogLine<Self>;
    fn describe_entry(game: &Self::Game, entry: &Self::Entry) -> String;
    /// Whether the line shows the ability being played or triggered.
    fn begins(staged: &Staged<Self>, entry: &Self::Entry, source: Source) -> bool;
    /// What the ability lets a player do at this decision.
    fn offered_by(decision: &Self::Decision, source: Source) -> Option<Self::Payoff>;
}

/// What a trial reads in a line of the log.
pub(super) struct LogLine<G: Paying> {
    pub cause: Option<Source>,
    pub is_cost: bool,
    /// `None` for a line that shows no change.
    pub payoff: Option<G::Payoff>,
    pub begins_lasting: bool,
}

/// Plays all sides of a staged game. It does what the plan asks, and as little else as it can.
pub(super) trait Direct<G: Engine> {
    fn choose(&mut self, game: &G::Game, decision: &G::Decision) -> usize;
    /// Whether the log could end here.
    fn is_at_rest(&self, game: &G::Game) -> bool;
    /// Whether the plan's time is up. It is asked once at each stop.
    fn is_over(&mut self, game: &G::Game) -> bool;
}

pub(super) struct Attempt<'p, G: Twinned> {
    staged: Staged<G>,
    game: Result<G::Game, SetupError>,
    evidence: Evidence<'p, G>,
    source: Source,
    /// The length of the log when play came to rest after the latest evidence.
    shown: Option<usize>,
}

impl<'p, G: Twinned> Attempt<'p, G> {
    pub fn play(staged: Staged<G>, source: Source, payoffs: &'p Payoffs<G>) -> Self {
        let mut game = G::start(&staged);
        let mut evidence = Evidence::new(source, payoffs);
        let shown = game.as_mut().ok().and_then(|game| {
            let twin = Twin::new(&staged, source, payoffs);
            watch(game, twin, G::director(&staged, source), &mut evidence)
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
        let mut log = self.game.as_ref().map(G::log_lines).unwrap_or_default();
        log.truncate(self.shown.unwrap_or(log.len()));
        let remark = (!self.has_fired()).then(|| match &self.game {
            Err(error) => format!("no position could be set up for it: {error}"),
            Ok(_) if self.was_begun() => "it was played or triggered, but its effect never changed anything".into(),
            Ok(_) => "it never came into effect, and every game went the same way without it".into(),
        });
        let position = G::position(&self.staged);
        Trial {
            fired: self.has_fired(),
            position,
            log: abridged(log),
            evidence: self.evidence.into_lines(),
            remark,
            attempts,
        }
    }

    fn was_begun(&self) -> bool {
        self.game.iter().flat_map(G::log).any(|entry| G::begins(&self.staged, entry, self.source))
    }
}

/// Returns how much of the log it takes to show the evidence, if not all.
fn watch<G: Twinned>(
    game: &mut G::Game,
    mut twin: Option<Twin<G>>,
    mut director: impl Direct<G>,
    evidence: &mut Evidence<G>,
) -> Option<usize> {
    let mut shown = None;
    for _ in 0..MAX_STOPS {
        let before = evidence.weight();
        evidence.read_log(game);
        if let Some(difference) = twin.as_mut().and_then(|twin| twin.compare(game)) {
            evidence.note(difference);
        }
        if evidence.weight() > before {
            shown = None;
        }
        let is_at_rest = director.is_at_rest(game);
        if is_at_rest && evidence.weight() > 0 {
            shown.get_or_insert(G::log_len(game));
        }
        if G::is_over(game) || director.is_over(game) || is_at_rest && evidence.is_complete() {
            break;
        }
        let option = G::decision(game).map(|decision| director.choose(game, decision));
        twin = twin.filter(|_| !evidence.has_changed_play()).and_then(|twin| twin.follow(game, option));
        match option {
            Some(option) => G::choose(game, option).ok()?,
            None => G::resume(game),
        }
    }
    shown
}
