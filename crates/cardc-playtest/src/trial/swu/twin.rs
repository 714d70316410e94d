//! How a game of Unlimited differs from its twin.

use cardc_interp::{CardId, Source};
use cardc_ir::swu::{Ability, AbilityKind, Action, Effect, Played, Swu};
use cardc_ir::walk;
use cardc_swu::{Context, Decision, Entry, Game, Library, Logged, Move, Play, seat_name};

use crate::trial::payoff::{Paying, Payoffs};
use crate::trial::twin::{Twinned, is_summed, missing, mute, never, parts};
use crate::trial::{SUBJECT, Staged};

impl Twinned for Swu {
    type Move = Move;

    fn twin(staged: &Staged<Self>, source: Source, payoffs: &Payoffs<Self>) -> Option<(Game, bool)> {
        let card = SUBJECT.index();
        let ability = &staged.pool.cards[card].abilities[source.ability];
        let is_summed = is_summed(&staged.pool, card, ability);
        if !payoffs.is_continuous && !is_summed {
            return None;
        }
        let (mut pool, mut setup) = (staged.pool.clone(), staged.setup.clone());
        let parts = parts(ability, &staged.pool);
        let is_static = |part: &Ability| matches!(part.kind, AbilityKind::Static(_) | AbilityKind::Frame(_));
        let is_unlogged = |action: &Action| Self::payoff_of(action).is_none();
        let lasts = |played: &Played| {
            walk::any(played, is_unlogged) || walk::any(played, |step: &Effect| matches!(step, Effect::Lasting { .. }))
        };
        let is_constant = parts.iter().copied().all(is_static);
        // A twin that lacked a granted action could not follow the real game to that action's lasting effect.
        let grants_lasting_action = is_constant && walk::any(ability, lasts);
        if grants_lasting_action {
            let ability = &mut pool.cards[card].abilities[source.ability];
            walk::each_mut(ability, |played: &mut Played| {
                walk::each_mut(&mut played.effect, never::<Self>);
                walk::each_mut(&mut played.effect, mute_step);
            });
        } else if is_summed || is_constant {
            setup.switched_off.push(source);
        } else {
            mute(&mut pool, card, source.ability, mute_step);
        }
        let is_armed = is_summed || walk::any(ability, is_unlogged) || parts.iter().copied().any(is_static);
        Some((Game::from_setup(Library::new(pool), &setup).ok()?, is_armed))
    }

    fn is_in_step(real: &Game, twin: &Game) -> bool {
        stop(real) == stop(twin)
    }

    fn is_about(decision: &Decision, source: Source) -> bool {
        let resolves_it = |option: &Move| matches!(option, Move::Resolve { source: own, .. } if *own == source);
        matches!(decision.context, Context::Question { source: asker, .. } if asker == Some(source))
            || decision.options.iter().any(resolves_it)
    }

    fn options(decision: &Decision) -> &[Move] {
        &decision.options
    }

    /// An ability's place in its card's list may differ between the games, and so may a way's among the rules.
    fn is_same_move(a: &Move, b: &Move) -> bool {
        match (a, b) {
            (Move::Use(a), Move::Use(b)) => (a.card, a.source, &a.keyword) == (b.card, b.source, &b.keyword),
            (Move::Play(a), Move::Play(b)) => *a == Play { way: a.way, ..b.clone() },
            _ => a == b,
        }
    }

    fn is_news(option: &Move, source: Source) -> bool {
        match option {
            Move::Pass | Move::TakeInitiative | Move::Done | Move::Decline | Move::Resolve { .. } => false,
            Move::Use(usable) => usable.source != source,
            _ => true,
        }
    }

    fn describe_offer(game: &Game, decision: &Decision, option: &Move) -> (String, String) {
        (game.describe_move(option), game.describe_context(&decision.context))
    }

    fn is_course(entry: &Entry) -> bool {
        matches!(entry.event, Logged::StepStarts(_))
    }

    fn is_same_event(a: &Entry, b: &Entry) -> bool {
        a.event == b.event
    }

    fn changed_value(real: &Game, twin: &Game) -> Option<String> {
        shared_ids(real, twin).find_map(|id| changed_value(real, twin, id))
    }

    /// Only an ability at work counts.
    fn changed_ability(_: &Game, _: &Game, _: Source) -> Option<String> {
        None
    }
}

fn mute_step(step: &mut Effect) {
    if step.action().is_some_and(|action| Swu::payoff_of(action).is_none()) {
        *step = Effect::Sequence(Vec::new());
    }
}

/// The cards that are in the same place in both games. Either may have made tokens that the other has not.
fn shared_ids(real: &Game, twin: &Game) -> impl Iterator<Item = CardId> {
    let is_same = |&id: &CardId| real.position(id) == twin.position(id) && real.card_index(id) == twin.card_index(id);
    real.ids().zip(twin.ids()).map(|(id, _)| id).filter(is_same)
}

fn changed_value(real: &Game, twin: &Game, id: CardId) -> Option<String> {
    let name = &real.card(id).name;
    let (with, without) = (real.stats(id), twin.stats(id));
    let stats = [("power", with.power, without.power), ("HP", with.hp, without.hp)];
    let changed: Vec<String> = stats
        .into_iter()
        .filter(|(_, with, without)| with != without)
        .map(|(stat, with, without)| format!("{stat} {with} instead of {without}"))
        .collect();
    if !changed.is_empty() {
        Some(format!("{name} has {}.", changed.join(" and ")))
    } else if real.controller(id) != twin.controller(id) {
        Some(format!("{} controls {name}.", seat_name(real.controller(id))))
    } else if real.is_exhausted(id) != twin.is_exhausted(id) && real.position(id).is_face_up() {
        let (with, without) = if real.is_exhausted(id) { ("exhausted", "ready") } else { ("ready", "exhausted") };
        Some(format!("{name} is {with} instead of {without}."))
    } else {
        missing(real.traits(id), &twin.traits(id)).first().map(|gained| format!("{name} has the {gained} trait."))
    }
}

/// Where a game stands, apart from its options.
fn stop(game: &Game) -> impl PartialEq + '_ {
    (game.step(), game.checkpoint(), game.decision().map(|decision| (decision.player, &decision.context)))
}
