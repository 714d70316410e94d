//! The options of a decision, as a person is offered them.

use cardc_swtcg::{CardId, Chance, Context, Decision, Game, Move, Question, Source, Spot, Usable, View};

use super::table;
use crate::games::menu::{self, Described, Item};

pub(super) fn items(game: &Game, view: &View, decision: &Decision) -> Vec<Item> {
    let described = |offered| Described { words: describe(game, view, offered), cards: cards_of(offered) };
    let numbered = |id| table::numbered_name(view.card(id)?, view, game.library().pool());
    let are_alike = |one, other| !table::is_on_table(game.position(one)) && game.position(one) == game.position(other);
    menu::items(&decision.options.iter().map(described).collect::<Vec<_>>(), decision.default, numbered, are_alike)
}

/// What is asked, with the text of the ability that asks.
pub(super) fn question(game: &Game, view: &View, context: &Context) -> String {
    let asked = game.describe_context(context);
    match context {
        Context::Setup => {
            format!("{asked}: put a unit into battle. Passing, or starting to build one, ends your setup")
        }
        Context::Build | Context::Retreat => format!("{asked}; a pass ends it"),
        Context::Question { question: Question::Mulligan { .. }, .. } => {
            format!("{asked}: pick the cards to discard and replace, one at a time")
        }
        Context::Question { source, keyword, .. } => {
            let says_more = |text: &String| keyword.is_none() || text.contains(':');
            let text = source.and_then(|source| text(game, view, source)).filter(says_more);
            text.map_or(asked.clone(), |text| format!("{asked}: {text}"))
        }
        Context::WouldAttack | Context::Chance(_) | Context::Triggers => asked,
    }
}

pub(super) fn is_main(context: &Context) -> bool {
    matches!(context, Context::Setup | Context::Build | Context::WouldAttack)
        || matches!(context.question(), Some(Question::Mulligan { .. }))
}

pub(super) fn is_idle(context: &Context) -> bool {
    matches!(context, Context::Chance(Chance::Start | Chance::General | Chance::End))
}

fn describe(game: &Game, view: &View, offered: &Move) -> String {
    let by_text =
        |verb, card, source| menu::by_text(verb, card, source, &game.card(card).name, text(game, view, source));
    let words = if let Move::Use(Usable { card, source, .. }) = *offered {
        by_text("use", card, source)
    } else if let Move::Resolve { card, source, .. } = *offered {
        by_text("resolve", card, source)
    } else {
        None
    };
    words.unwrap_or_else(|| game.describe_move(offered))
}

fn text(game: &Game, view: &View, source: Source) -> Option<String> {
    menu::ability_text(game.library().pool(), view.card(source.card)?.card, source)
}

pub(super) fn cards_of(offered: &Move) -> Vec<CardId> {
    let with_spot = |card: &CardId, spot: Option<&Spot>| match spot {
        Some(Spot::OnTop(unit) | Spot::Beneath(unit)) => vec![*card, *unit],
        Some(Spot::Arena(_) | Spot::BuildZone) | None => vec![*card],
    };
    match offered {
        Move::Attack { attacker, defender } => vec![*defender, *attacker],
        Move::Pilot { pilot, unit } => vec![*pilot, *unit],
        Move::Equip { ability, unit } => vec![ability.card, *unit],
        Move::Use(ability) => vec![ability.card],
        Move::Damage(pending) => pending.source.into_iter().chain([pending.target]).collect(),
        Move::Deploy { card, to, .. } | Move::Relocate { card, to } => with_spot(card, Some(to)),
        Move::Complete { card, to, .. } => with_spot(card, to.as_ref()),
        Move::Tap(card)
        | Move::TakeTurn(card)
        | Move::Play { card, .. }
        | Move::Build(card)
        | Move::Detach(card)
        | Move::Rearrange { card, .. }
        | Move::Retreat(card)
        | Move::Resolve { card, .. }
        | Move::Card(card)
        | Move::Assign { to: card, .. } => vec![*card],
        Move::Pass
        | Move::Accept
        | Move::Decline
        | Move::Done
        | Move::Draw
        | Move::Hidden(_)
        | Move::Number(_)
        | Move::Option(_)
        | Move::Die(_)
        | Move::Arena(_)
        | Move::Player(_)
        | Move::Type(_)
        | Move::Name(_) => Vec::new(),
    }
}
