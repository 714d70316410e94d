//! The same game without the ability's static and lasting effects, played move for move beside the real one.
//!
//! An ability that is played or triggered stays in the twin, costs and choices included, and only its lasting effects
//! never hold. So the two games part only where such an effect makes a difference.

use std::collections::BTreeSet;

use cardc_ir::swtcg::{
    Ability, AbilityKind, Action, Amount, Condition, Continuous, Definition, Frame, Keyword, Pool, Selector, Side,
};
use cardc_ir::{Copies, walk};
use cardc_swtcg::{CardId, Context, Decision, Entry, Game, Library, Logged, Move, Source, Usable, View};

use super::payoff::{Payoff, Payoffs};
use super::stage::Staged;

pub(super) struct Twin {
    game: Game,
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

impl Twin {
    /// `None` if the log shows all that the ability does.
    pub fn new(staged: &Staged, source: Source, payoffs: &Payoffs) -> Option<Self> {
        let card = staged.setup.cards[source.card.index()].card;
        let ability = &staged.pool.cards[card].abilities[source.ability];
        let is_summed = is_summed(&staged.pool, card, ability);
        if !payoffs.is_continuous && !is_summed {
            return None;
        }
        let (mut pool, mut setup) = (staged.pool.clone(), staged.setup.clone());
        let parts = parts(ability, &staged.pool);
        let is_static = |part: &Ability| matches!(part.kind, AbilityKind::Static(_));
        let only_boards =
            matches!(&ability.kind, AbilityKind::Frame(Frame::Pilot { changes, .. }) if changes.is_empty());
        if only_boards || is_summed || parts.iter().copied().all(is_static) {
            setup.switched_off.push(source);
        } else {
            mute(&mut pool, card, source.ability);
        }
        let notes = walk::any(ability, |action: &Action| matches!(action, Action::Note { .. }));
        let is_armed = is_summed
            || notes
            || parts.iter().any(|part| is_static(part) || matches!(part.kind, AbilityKind::Frame(_)));
        let game = Game::from_setup(Library::new(pool), &setup).ok()?;
        Some(Self { game, source, is_armed, read: None, has_parted: false })
    }

    pub fn compare(&mut self, real: &Game) -> Option<Difference> {
        if self.waits_for(real) {
            return None;
        }
        let (read, twin_read) = self.read.unwrap_or_default();
        let begins = |entry: &Entry| entry.cause == Some(self.source) && matches!(entry.event, Logged::Lasting { .. });
        self.is_armed = self.is_armed || real.log().skip(read).any(begins);
        let has_moved = self.read.replace((real.log_len(), self.game.log_len())) != self.read;
        let is_in_step = stop(real) == stop(&self.game);
        let play = (is_in_step && has_moved).then(|| self.values(real).or_else(|| self.sight(real))).flatten();
        let play = play.or_else(|| self.course(real, read, twin_read)).or_else(|| self.options(real));
        self.has_parted = play.is_some() || !is_in_step;
        let difference = play.map(Difference::Play).or_else(|| has_moved.then(|| self.abilities(real)).flatten());
        difference.filter(|_| self.is_armed)
    }

    /// Does what the real game is about to do. `None` if it can't.
    pub fn follow(mut self, real: &Game, option: Option<usize>) -> Option<Self> {
        if self.waits_for(real) {
            return Some(self);
        }
        match option.zip(real.decision()) {
            _ if self.has_parted => return None,
            Some((option, decision)) => {
                let chosen = &decision.options[option];
                let options = &self.game.decision()?.options;
                let index = options.iter().position(|own| is_same(own, chosen))?;
                self.game.choose(index).ok()?;
            }
            None => self.game.resume(),
        }
        Some(self)
    }

    /// Whether the real game is busy with an ability that it has granted, and that the twin lacks.
    fn waits_for(&self, real: &Game) -> bool {
        let is_own = |decision: &Decision| match &decision.context {
            Context::Question { source, .. } => *source == Some(self.source),
            _ => decision.options.iter().any(|it| matches!(it, Move::Resolve { source, .. } if *source == self.source)),
        };
        real.decision().is_some_and(is_own) && stop(real) != stop(&self.game)
    }

    /// The cards that are in the same place in both games. Either may have made Subordinates that the other has not.
    fn shared_ids(&self, real: &Game) -> impl Iterator<Item = CardId> {
        real.ids().zip(self.game.ids()).map(|(id, _)| id).filter(|&id| real.position(id) == self.game.position(id))
    }

    fn values(&self, real: &Game) -> Option<String> {
        let twin = &self.game;
        self.shared_ids(real).find_map(|id| {
            let name = &real.card(id).name;
            let (with, without) = (real.stats(id), twin.stats(id));
            let shown = |stat: Option<i32>| stat.map_or("*".into(), |value| value.to_string());
            let stats = [("speed", with.speed, without.speed), ("power", with.power, without.power)];
            let stats = stats.into_iter().chain([("health", with.health, without.health)]);
            let changed: Vec<String> = stats
                .filter(|(_, with, without)| with != without)
                .map(|(stat, with, without)| format!("{stat} {} instead of {}", shown(with), shown(without)))
                .collect();
            if !changed.is_empty() {
                Some(format!("{name} has {}.", changed.join(" and ")))
            } else if real.controller(id) != twin.controller(id) {
                Some(format!("{} controls {name}.", real.controller(id).name()))
            } else {
                let (with, without) = (real.subtypes(id), twin.subtypes(id));
                let changes = [("has", missing(with.clone(), &without)), ("lacks", missing(without, &with))];
                let (verb, words) = changes.into_iter().find(|(_, words)| !words.is_empty())?;
                Some(format!("{name} {verb} the subtype {}.", words.join(" ")))
            }
        })
    }

    fn sight(&self, real: &Game) -> Option<String> {
        Side::BOTH.into_iter().find_map(|side| {
            let without = self.game.view(side);
            let with = real.view(side);
            let sees_dice = |view: &View| view.attack.as_ref().map(|attack| !attack.dice.is_empty());
            let is_rolled = real.attack().is_some_and(|attack| !attack.dice.is_empty());
            if is_rolled && sees_dice(&with) == Some(false) && sees_dice(&without) == Some(true) {
                return Some(format!("{} can't see the attack dice.", side.name()));
            }
            let id = self.shared_ids(real).find(|&id| with.card(id).is_some() && without.card(id).is_none())?;
            Some(format!("{} can see {}.", side.name(), real.card(id).name))
        })
    }

    /// The first thing that happens in only one of the games.
    fn course(&self, real: &Game, read: usize, twin_read: usize) -> Option<String> {
        let counts = |entry: &&Entry| {
            let is_course = matches!(
                entry.event,
                Logged::StepStarts(_) | Logged::Hits { .. } | Logged::Rolled { .. } | Logged::Deployed { .. }
            );
            is_course || Payoff::of_line(&entry.event).is_some()
        };
        let (mut with, mut without) =
            (real.log().skip(read).filter(counts), self.game.log().skip(twin_read).filter(counts));
        let line = |game: &Game, entry| game.describe(entry, None).trim().to_owned();
        loop {
            return Some(match (with.next(), without.next()) {
                (None, None) => return None,
                (Some(with), Some(without)) if with.event == without.event => continue,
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

    fn options(&self, real: &Game) -> Option<String> {
        match (self.offer(real, &self.game), self.offer(&self.game, real)) {
            (Some(with), Some(without)) => Some(format!("With it, {with}. Without it, {without}.")),
            (Some(with), None) => Some(format!("Only with it, {with}.")),
            (None, without) => without.map(|without| format!("Only without it, {without}.")),
        }
    }

    /// The first option of `game` that `other` lacks, other than to play a granted ability.
    fn offer(&self, game: &Game, other: &Game) -> Option<String> {
        let decision = game.decision()?;
        let theirs = other.decision().filter(|it| it.player == decision.player).map_or(&[][..], |it| &it.options);
        let is_news = |option: &&Move| match option {
            Move::Pass | Move::Done | Move::Decline | Move::Resolve { .. } | Move::Draw => false,
            Move::Use(usable) if usable.source == self.source => false,
            _ => !theirs.iter().any(|their| is_same(their, option)),
        };
        let option = decision.options.iter().find(is_news)?;
        let (player, context) = (decision.player.name(), game.describe_context(&decision.context));
        Some(format!("{player} is offered \"{}\" ({context})", game.describe_move(option)))
    }

    fn abilities(&self, real: &Game) -> Option<Difference> {
        let listed = |game: &Game, id| -> Vec<String> {
            // A keyword counts by the abilities of its definition, and only where they work.
            let working = game
                .abilities(id)
                .into_iter()
                .filter(|it| it.works && !matches!(it.ability.kind, AbilityKind::Keyword(_)));
            let others = working.filter(|it| it.granted || it.source != self.source);
            let name = |it: cardc_swtcg::CurrentAbility| match (it.keyword, it.number) {
                (Some(keyword), Some(number)) => format!("{keyword} {number}"),
                (Some(keyword), None) => keyword.to_string(),
                (None, _) => "an ability".to_owned(),
            };
            others.map(name).collect()
        };
        let line = self.shared_ids(real).find_map(|id| {
            let (with, without, name) = (listed(real, id), listed(&self.game, id), &real.card(id).name);
            let gained = missing(with.clone(), &without).first().map(|it| format!("{name} has gained {it}."));
            gained.or_else(|| missing(without, &with).first().map(|it| format!("{name} has lost {it}.")))
        });
        line.map(Difference::Abilities)
    }
}

/// Whether it is one of several copies of a cumulative keyword, which the log puts down to one of them.
fn is_summed(pool: &Pool, card: usize, ability: &Ability) -> bool {
    let AbilityKind::Keyword(Keyword { name, .. }) = &ability.kind else { return false };
    let is_copy = |other: &&Ability| matches!(&other.kind, AbilityKind::Keyword(keyword) if keyword.name == *name);
    let is_cumulative = pool.keyword(name).is_some_and(|known| known.copies == Copies::Cumulative);
    is_cumulative && pool.cards[card].abilities.iter().filter(is_copy).count() > 1
}

/// The abilities that a keyword stands for, through any others that define it, or else the ability itself.
fn parts<'a>(ability: &'a Ability, pool: &'a Pool) -> Vec<&'a Ability> {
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
fn mute(pool: &mut Pool, card: usize, ability: usize) {
    let never = |continuous: &mut Continuous| continuous.condition = Some(Condition::at_least_one(Amount::Number(0)));
    let mut keywords = Vec::new();
    let mut mute_effect = |effect: &mut cardc_ir::swtcg::Effect| {
        walk::each_mut(effect, never);
        walk::each_mut(effect, |action: &mut Action| {
            if let Action::Note { objects } = action {
                *objects = Selector::and([Selector::THIS, Selector::THIS.negated()]);
            }
        });
        walk::each_mut(effect, |step: &mut cardc_ir::swtcg::Effect| {
            if let cardc_ir::Effect::Do(Action::RepeatBattle(_) | Action::SkipBattle(_)) = step {
                *step = cardc_ir::Effect::Sequence(Vec::new());
            }
        });
        walk::each(effect, |step: &cardc_ir::swtcg::Effect| {
            if let cardc_ir::Effect::Keyword(Keyword { name, .. }) = step {
                keywords.push(name.clone());
            }
        });
    };
    match &mut pool.cards[card].abilities[ability].kind {
        AbilityKind::Played(played) => mute_effect(&mut played.effect),
        AbilityKind::Triggered(triggered) => mute_effect(&mut triggered.effect),
        AbilityKind::Static(effects) => effects.iter_mut().for_each(never),
        AbilityKind::Keyword(keyword) => {
            walk::each_mut(&mut keyword.argument, never);
            keywords.push(keyword.name.clone());
        }
        AbilityKind::Frame(Frame::Pilot { changes, .. }) => changes.clear(),
        AbilityKind::Frame(Frame::Switch(modes)) => modes.iter_mut().for_each(Vec::clear),
    }
    for known in pool.keywords.iter_mut().filter(|known| keywords.contains(&known.name)) {
        walk::each_mut(&mut known.definition, never);
    }
}

/// Where a game stands, apart from its options.
fn stop(game: &Game) -> impl PartialEq + '_ {
    (game.step(), game.checkpoint(), game.decision().map(|decision| (decision.player, &decision.context)))
}

/// An ability's place in its card's list may differ between the games.
fn is_same(a: &Move, b: &Move) -> bool {
    let is_same_ability = |a: &Usable, b: &Usable| (a.card, a.source, &a.keyword) == (b.card, b.source, &b.keyword);
    match (a, b) {
        (Move::Use(a), Move::Use(b)) => is_same_ability(a, b),
        (Move::Equip { ability: a, unit }, Move::Equip { ability: b, unit: other }) => {
            is_same_ability(a, b) && unit == other
        }
        _ => a == b,
    }
}

/// What is left of `all` when each of `others` is taken out once.
fn missing(mut all: Vec<String>, others: &[String]) -> Vec<String> {
    for other in others {
        if let Some(index) = all.iter().position(|it| it == other) {
            all.remove(index);
        }
    }
    all
}
