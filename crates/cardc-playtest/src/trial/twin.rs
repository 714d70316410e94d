//! The same game without the ability's static and lasting effects, played move for move beside the real one.
//!
//! An ability that is played or triggered stays in the twin, costs and choices included, and only its lasting effects
//! never hold. So the two games part only where such an effect makes a difference.

use std::collections::BTreeSet;

use cardc_interp::Source;
use cardc_ir::{
    Ability, AbilityKind, Amount, Condition, Continuous, Copies, Definition, Effect, Game, Keyword, Pool, walk,
};

use super::Staged;
use super::attempt::Tried;
use super::payoff::Payoffs;

/// How two games of one kind are compared.
pub(super) trait Twinned: Tried {
    type Move;

    /// The staged game without the ability's continuous effects, and whether it has some in force from the start.
    /// `None` if the log shows all that the ability does.
    fn twin(staged: &Staged<Self>, source: Source, payoffs: &Payoffs<Self>) -> Option<(Self::Game, bool)>;
    /// Whether the games stand at the same point, whatever their options.
    fn is_in_step(real: &Self::Game, twin: &Self::Game) -> bool;
    /// Whether the ability asks this, or waits to be resolved.
    fn is_about(decision: &Self::Decision, source: Source) -> bool;
    fn options(decision: &Self::Decision) -> &[Self::Move];
    fn is_same_move(a: &Self::Move, b: &Self::Move) -> bool;
    /// Whether it is an option worth having: neither to do nothing, nor to play or resolve the ability on trial.
    fn is_news(option: &Self::Move, source: Source) -> bool;
    /// The option, and the decision in which it is offered.
    fn describe_offer(game: &Self::Game, decision: &Self::Decision, option: &Self::Move) -> (String, String);
    /// Whether a line that is no payoff still tells how the game went.
    fn is_course(entry: &Self::Entry) -> bool;
    fn is_same_event(a: &Self::Entry, b: &Self::Entry) -> bool;
    /// A value that differs, or something that a player sees in only one of the games.
    fn changed_value(real: &Self::Game, twin: &Self::Game) -> Option<String>;
    /// An ability that a card has gained or lost, in a game where that counts.
    fn changed_ability(real: &Self::Game, twin: &Self::Game, source: Source) -> Option<String>;
}

pub(super) struct Twin<G: Twinned> {
    game: G::Game,
    source: Source,
    /// Whether the ability has an effect in force. Until then, a difference comes from another copy of its keyword.
    is_armed: bool,
    /// How much of the real log and of the twin's has been compared, once anything has.
    read: Option<(usize, usize)>,
    has_parted: bool,
}

/// A way in which the real game differs, in English.
pub(super) enum Difference {
    /// A card has gained or lost an ability.
    Abilities(String),
    /// A value, a legal option or the course of the game.
    Play(String),
}

impl<G: Twinned> Twin<G> {
    pub fn new(staged: &Staged<G>, source: Source, payoffs: &Payoffs<G>) -> Option<Self> {
        let (game, is_armed) = G::twin(staged, source, payoffs)?;
        Some(Self { game, source, is_armed, read: None, has_parted: false })
    }

    pub fn compare(&mut self, real: &G::Game) -> Option<Difference> {
        if self.waits_for(real) {
            return None;
        }
        let (read, twin_read) = self.read.unwrap_or_default();
        let mut lines = G::log(real).skip(read).map(G::read);
        self.is_armed = self.is_armed || lines.any(|line| line.cause == Some(self.source) && line.begins_lasting);
        let has_moved = self.read.replace((G::log_len(real), G::log_len(&self.game))) != self.read;
        let is_in_step = G::is_in_step(real, &self.game);
        let play = (is_in_step && has_moved).then(|| G::changed_value(real, &self.game)).flatten();
        let play = play.or_else(|| self.course(real, read, twin_read)).or_else(|| self.options(real));
        self.has_parted = play.is_some() || !is_in_step;
        let abilities = || has_moved.then(|| G::changed_ability(real, &self.game, self.source)).flatten();
        play.map(Difference::Play).or_else(|| abilities().map(Difference::Abilities)).filter(|_| self.is_armed)
    }

    /// Does what the real game is about to do. `None` if it can't.
    pub fn follow(mut self, real: &G::Game, option: Option<usize>) -> Option<Self> {
        if self.waits_for(real) {
            return Some(self);
        }
        match option.zip(G::decision(real)) {
            _ if self.has_parted => return None,
            Some((option, decision)) => {
                let chosen = &G::options(decision)[option];
                let index = G::options(G::decision(&self.game)?).iter().position(|own| G::is_same_move(own, chosen))?;
                G::choose(&mut self.game, index).ok()?;
            }
            None => G::resume(&mut self.game),
        }
        Some(self)
    }

    /// Whether the real game is busy with an ability that it has granted, and that the twin lacks.
    fn waits_for(&self, real: &G::Game) -> bool {
        G::decision(real).is_some_and(|it| G::is_about(it, self.source)) && !G::is_in_step(real, &self.game)
    }

    /// The first thing that happens in only one of the games.
    fn course(&self, real: &G::Game, read: usize, twin_read: usize) -> Option<String> {
        let counts = |entry: &&G::Entry| G::is_course(entry) || G::read(entry).payoff.is_some();
        let (mut with, mut without) =
            (G::log(real).skip(read).filter(counts), G::log(&self.game).skip(twin_read).filter(counts));
        let line = G::describe_entry;
        loop {
            return Some(match (with.next(), without.next()) {
                (None, None) => return None,
                (Some(with), Some(without)) if G::is_same_event(with, without) => continue,
                (Some(with), Some(without)) => {
                    format!("With it: {} Without it: {}", line(real, with), line(&self.game, without))
                }
                // The game that is behind has stopped for a decision, which says more than what the other went on to do.
                (Some(with), None) => match self.offer(&self.game, real) {
                    Some(offer) => format!("Only without it, {offer}."),
                    None => format!("Only with it: {}", line(real, with)),
                },
                (None, Some(without)) => match self.offer(real, &self.game) {
                    Some(offer) => format!("Only with it, {offer}."),
                    None => format!("Only without it: {}", line(&self.game, without)),
                },
            });
        }
    }

    fn options(&self, real: &G::Game) -> Option<String> {
        match (self.offer(real, &self.game), self.offer(&self.game, real)) {
            (Some(with), Some(without)) => Some(format!("With it, {with}. Without it, {without}.")),
            (Some(with), None) => Some(format!("Only with it, {with}.")),
            (None, without) => without.map(|without| format!("Only without it, {without}.")),
        }
    }

    /// The first option of `game` that `other` lacks, other than to play a granted ability.
    fn offer(&self, game: &G::Game, other: &G::Game) -> Option<String> {
        let decision = G::decision(game)?;
        let player = G::asked(decision).player;
        let theirs = G::decision(other).filter(|it| G::asked(it).player == player).map_or(&[][..], G::options);
        let is_news = |option: &&G::Move| {
            G::is_news(option, self.source) && !theirs.iter().any(|their| G::is_same_move(their, option))
        };
        let (option, context) = G::describe_offer(game, decision, G::options(decision).iter().find(is_news)?);
        Some(format!("{} is offered \"{option}\" ({context})", G::seat_name(player).name))
    }
}

/// Whether it is one of several copies of a cumulative keyword, which the log puts down to one of them.
pub(super) fn is_summed<G: Game>(pool: &Pool<G>, card: usize, ability: &Ability<G>) -> bool {
    let AbilityKind::Keyword(Keyword { name, .. }) = &ability.kind else { return false };
    let is_copy = |other: &&Ability<G>| matches!(&other.kind, AbilityKind::Keyword(keyword) if keyword.name == *name);
    let is_cumulative = pool.keyword(name).is_some_and(|known| known.copies == Copies::Cumulative);
    is_cumulative && pool.cards[card].abilities.iter().filter(is_copy).count() > 1
}

/// The abilities that a keyword stands for, through any others that define it, or else the ability itself.
pub(super) fn parts<'a, G: Game>(ability: &'a Ability<G>, pool: &'a Pool<G>) -> Vec<&'a Ability<G>> {
    let (mut found, mut waiting, mut opened) = (Vec::new(), vec![ability], BTreeSet::new());
    while let Some(ability) = waiting.pop() {
        let known = if let AbilityKind::Keyword(keyword) = &ability.kind { pool.keyword(&keyword.name) } else { None };
        match known.map(|known| (&known.name, &known.definition)) {
            Some((name, Definition::Abilities(abilities))) if opened.insert(name) => waiting.extend(abilities),
            Some((_, Definition::Abilities(_))) => {}
            Some((_, Definition::Action(_))) | None => found.push(ability),
        }
    }
    found
}

/// Makes sure that no continuous effect of the ability ever holds, nor one of a keyword that it plays or stands for.
/// `also` mutes each step of its effect that only a twin can show. A frame is left to the caller.
pub(super) fn mute<G: Game>(pool: &mut Pool<G>, card: usize, ability: usize, also: fn(&mut Effect<G>)) {
    let mut keywords = Vec::new();
    let mut mute_effect = |effect: &mut Effect<G>| {
        walk::each_mut(effect, never::<G>);
        walk::each_mut(effect, also);
        walk::each(effect, |step: &Effect<G>| {
            if let Effect::Keyword(Keyword { name, .. }) = step {
                keywords.push(name.clone());
            }
        });
    };
    match &mut pool.cards[card].abilities[ability].kind {
        AbilityKind::Played(played) => mute_effect(&mut played.effect),
        AbilityKind::Triggered(triggered) => mute_effect(&mut triggered.effect),
        AbilityKind::Static(effects) => effects.iter_mut().for_each(never),
        AbilityKind::Keyword(keyword) => {
            walk::each_mut(&mut keyword.argument, never::<G>);
            keywords.push(keyword.name.clone());
        }
        AbilityKind::Frame(_) => {}
    }
    for known in pool.keywords.iter_mut().filter(|known| keywords.contains(&known.name)) {
        walk::each_mut(&mut known.definition, never::<G>);
    }
}

pub(super) fn never<G: Game>(continuous: &mut Continuous<G>) {
    continuous.condition = Some(Condition::at_least_one(Amount::Number(0)));
}

/// What is left of `all` when each of `others` is taken out once.
pub(super) fn missing(mut all: Vec<String>, others: &[String]) -> Vec<String> {
    for other in others {
        if let Some(index) = all.iter().position(|it| it == other) {
            all.remove(index);
        }
    }
    all
}
