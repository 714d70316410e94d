//! The options of a decision, as a person is offered them.

use cardc_swu::{CardId, Context, Decision, Game, Move, Position, Question, Source, Usable, View};

use super::table;
use crate::games::menu::{self, Described, Item};

pub(super) fn items(game: &Game, view: &View, decision: &Decision) -> Vec<Item> {
    let described = |offered| Described { words: describe(game, view, offered), cards: cards_of(offered) };
    let numbered = |id| table::numbered_name(view.card(id)?, view, game.library().pool());
    let are_alike = |one, other| {
        matches!(game.position(one), Position::Hand | Position::Deck | Position::Discard)
            && (game.position(one), game.owner(one)) == (game.position(other), game.owner(other))
    };
    menu::items(&decision.options.iter().map(described).collect::<Vec<_>>(), decision.default, numbered, are_alike)
}

/// What is asked, with the text of the ability that asks.
pub(super) fn question(game: &Game, view: &View, context: &Context) -> String {
    let asked = game.describe_context(context);
    match context {
        Context::Question { source: Some(source), .. } => {
            text(game, view, *source).map_or(asked.clone(), |text| format!("{asked}: {text}"))
        }
        Context::Question { source: None, .. } | Context::Action | Context::Triggers => asked,
    }
}

pub(super) fn is_main(context: &Context) -> bool {
    context.is_main() || matches!(context.question(), Some(Question::Mulligan | Question::Resource { picked: 0, .. }))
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
    match offered {
        Move::Attack { attacker, defender } => vec![*defender, *attacker],
        Move::Play(play) => [play.card].into_iter().chain(play.on).collect(),
        Move::Use(Usable { card, .. })
        | Move::Resolve { card, .. }
        | Move::Card(card)
        | Move::Assign { to: card, .. } => {
            vec![*card]
        }
        Move::Pass
        | Move::TakeInitiative
        | Move::Accept
        | Move::Decline
        | Move::Done
        | Move::Hidden(_)
        | Move::Number(_)
        | Move::Option(_)
        | Move::Arena(_)
        | Move::Player(_)
        | Move::Name(_) => Vec::new(),
    }
}
