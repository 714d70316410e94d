//! How a game of the TCG differs from its twin.

use cardc_ir::swtcg::{Ability, AbilityKind, Action, Effect, Frame, Selector, Side, Swtcg};
use cardc_ir::walk;
use cardc_swtcg::{CardId, Context, Decision, Entry, Game, Library, Logged, Move, Source, Usable, View};

use crate::trial::Staged;
use crate::trial::payoff::Payoffs;
use crate::trial::twin::{Twinned, is_summed, missing, mute, parts};

impl Twinned for Swtcg {
    type Move = Move;

    fn twin(staged: &Staged<Self>, source: Source, payoffs: &Payoffs<Self>) -> Option<(Game, bool)> {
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
            mute(&mut pool, card, source.ability, mute_step);
            match &mut pool.cards[card].abilities[source.ability].kind {
                AbilityKind::Frame(Frame::Pilot { changes, .. }) => changes.clear(),
                AbilityKind::Frame(Frame::Switch(modes)) => modes.iter_mut().for_each(Vec::clear),
                AbilityKind::Keyword(_)
                | AbilityKind::Static(_)
                | AbilityKind::Triggered(_)
                | AbilityKind::Played(_) => {}
            }
        }
        let notes = walk::any(ability, |action: &Action| matches!(action, Action::Note { .. }));
        let is_armed = is_summed
            || notes
            || parts.iter().any(|part| is_static(part) || matches!(part.kind, AbilityKind::Frame(_)));
        Some((Game::from_setup(Library::new(pool), &setup).ok()?, is_armed))
    }

    fn is_in_step(real: &Game, twin: &Game) -> bool {
        stop(real) == stop(twin)
    }

    fn is_about(decision: &Decision, source: Source) -> bool {
        match &decision.context {
            Context::Question { source: asker, .. } => *asker == Some(source),
            _ => decision.options.iter().any(|it| matches!(it, Move::Resolve { source: own, .. } if *own == source)),
        }
    }

    fn options(decision: &Decision) -> &[Move] {
        &decision.options
    }

    /// An ability's place in its card's list may differ between the games.
    fn is_same_move(a: &Move, b: &Move) -> bool {
        let is_same_ability = |a: &Usable, b: &Usable| (a.card, a.source, &a.keyword) == (b.card, b.source, &b.keyword);
        match (a, b) {
            (Move::Use(a), Move::Use(b)) => is_same_ability(a, b),
            (Move::Equip { ability: a, unit }, Move::Equip { ability: b, unit: other }) => {
                is_same_ability(a, b) && unit == other
            }
            _ => a == b,
        }
    }

    fn is_news(option: &Move, source: Source) -> bool {
        match option {
            Move::Pass | Move::Done | Move::Decline | Move::Resolve { .. } | Move::Draw => false,
            Move::Use(usable) => usable.source != source,
            _ => true,
        }
    }

    fn describe_offer(game: &Game, decision: &Decision, option: &Move) -> (String, String) {
        (game.describe_move(option), game.describe_context(&decision.context))
    }

    fn is_course(entry: &Entry) -> bool {
        matches!(
            entry.event,
            Logged::StepStarts(_) | Logged::Hits { .. } | Logged::Rolled { .. } | Logged::Deployed { .. }
        )
    }

    fn is_same_event(a: &Entry, b: &Entry) -> bool {
        a.event == b.event
    }

    fn changed_value(real: &Game, twin: &Game) -> Option<String> {
        values(real, twin).or_else(|| sight(real, twin))
    }

    fn changed_ability(real: &Game, twin: &Game, source: Source) -> Option<String> {
        let listed = |game: &Game, id| -> Vec<String> {
            // A keyword counts by the abilities of its definition, and only where they work.
            let working = game
                .abilities(id)
                .into_iter()
                .filter(|it| it.works && !matches!(it.ability.kind, AbilityKind::Keyword(_)));
            let others = working.filter(|it| it.granted || it.source != source);
            let name = |it: cardc_swtcg::CurrentAbility| match (it.keyword, it.number) {
                (Some(keyword), Some(number)) => format!("{keyword} {number}"),
                (Some(keyword), None) => keyword.to_string(),
                (None, _) => "an ability".to_owned(),
            };
            others.map(name).collect()
        };
        shared_ids(real, twin).find_map(|id| gained_or_lost(&real.card(id).name, listed(real, id), listed(twin, id)))
    }
}

fn mute_step(step: &mut Effect) {
    match step {
        Effect::Do(Action::Note { objects }) | Effect::Tally { action: Action::Note { objects }, .. } => {
            *objects = Selector::and([Selector::THIS, Selector::THIS.negated()]);
        }
        Effect::Do(Action::RepeatBattle(_) | Action::SkipBattle(_)) => *step = Effect::Sequence(Vec::new()),
        _ => {}
    }
}

/// The cards that are in the same place in both games. Either may have made Subordinates that the other has not.
fn shared_ids(real: &Game, twin: &Game) -> impl Iterator<Item = CardId> {
    real.ids().zip(twin.ids()).map(|(id, _)| id).filter(|&id| real.position(id) == twin.position(id))
}

fn values(real: &Game, twin: &Game) -> Option<String> {
    shared_ids(real, twin).find_map(|id| {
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

fn sight(real: &Game, twin: &Game) -> Option<String> {
    Side::BOTH.into_iter().find_map(|side| {
        let without = twin.view(side);
        let with = real.view(side);
        let sees_dice = |view: &View| view.attack.as_ref().map(|attack| !attack.dice.is_empty());
        let is_rolled = real.attack().is_some_and(|attack| !attack.dice.is_empty());
        if is_rolled && sees_dice(&with) == Some(false) && sees_dice(&without) == Some(true) {
            return Some(format!("{} can't see the attack dice.", side.name()));
        }
        let id = shared_ids(real, twin).find(|&id| with.card(id).is_some() && without.card(id).is_none())?;
        Some(format!("{} can see {}.", side.name(), real.card(id).name))
    })
}

/// Where a game stands, apart from its options.
fn stop(game: &Game) -> impl PartialEq + '_ {
    (game.step(), game.checkpoint(), game.decision().map(|decision| (decision.player, &decision.context)))
}

/// The first of `with` that `without` lacks, or else the other way round, as a sentence.
fn gained_or_lost(name: &str, with: Vec<String>, without: Vec<String>) -> Option<String> {
    let gained = missing(with.clone(), &without).first().map(|it| format!("{name} has gained {it}."));
    gained.or_else(|| missing(without, &with).first().map(|it| format!("{name} has lost {it}.")))
}
