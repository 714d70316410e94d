//! Decisions and their options in English.

use cardc_ir::swtcg::Resource;

use super::english::sum;
use super::{counted, listed};
use crate::{CardId, Context, Game, Move, Price, Question};

impl Game {
    /// An option in English, such as "attack Barge with Raider".
    pub fn describe_move(&self, option: &Move) -> String {
        let name = |id: &CardId| self.name(*id);
        let mode = |enhanced: &bool| if *enhanced { " enhanced" } else { "" };
        match option {
            Move::Pass => "pass".into(),
            Move::Accept => "accept".into(),
            Move::Decline => "decline".into(),
            Move::Done => "no more".into(),
            Move::Attack { attacker, defender } => format!("attack {} with {}", name(defender), name(attacker)),
            Move::Tap(unit) => format!("tap {} without attacking", name(unit)),
            Move::TakeTurn(unit) => format!("take {}'s turn", name(unit)),
            Move::Play { card, enhanced, way, .. } => {
                format!("play {}{}{}", name(card), mode(enhanced), cost(Price { way: *way, ..Price::default() }))
            }
            Move::Use(usable) => match &usable.keyword {
                Some(keyword) => format!("use {}: {keyword}", name(&usable.card)),
                None if usable.source.card == usable.card => {
                    format!("use {}: {}", name(&usable.card), usable.source.ability + 1)
                }
                None => format!("use {}: the ability from {}", name(&usable.card), name(&usable.source.card)),
            },
            Move::Equip { ability, unit } => format!("equip {} to {}", name(&ability.card), name(unit)),
            Move::Build(card) => format!("put build counters on {}", name(card)),
            Move::Deploy { card, to, price } => format!("deploy {} {}{}", name(card), self.spot(*to), cost(*price)),
            Move::Complete { card, to, enhanced, price } => {
                let to = to.map_or(String::new(), |to| format!(" {}", self.spot(to)));
                format!("complete {}{}{to}{}", name(card), mode(enhanced), cost(*price))
            }
            Move::Relocate { card, to } => format!("move {} {}", name(card), self.spot(*to)),
            Move::Pilot { pilot, unit } => format!("move {} to {}", name(pilot), name(unit)),
            Move::Detach(card) => format!("detach {}", name(card)),
            Move::Rearrange { card, price } => format!("bring {} to the top of its stack{}", name(card), cost(*price)),
            Move::Retreat(unit) => format!("retreat {}", name(unit)),
            Move::Resolve { card, keyword: Some(keyword), .. } => format!("resolve {}: {keyword}", name(card)),
            Move::Resolve { card, source, .. } if source.card == *card => {
                format!("resolve {}: {}", name(card), source.ability + 1)
            }
            Move::Resolve { card, source, .. } => {
                format!("resolve {}: the ability from {}", name(card), name(&source.card))
            }
            Move::Draw => "draw a card".into(),
            Move::Card(card) => name(card).into(),
            Move::Hidden(place) => format!("hidden card {}", u64::from(*place) + 1),
            Move::Number(number) => number.to_string(),
            Move::Option(index) => format!("option {}", index.saturating_add(1)),
            Move::Die(face) => format!("a die that shows {face}"),
            Move::Assign { to, amount } => format!("assign {amount} to {}", name(to)),
            Move::Damage(pending) => {
                let from = pending.source.map_or(String::new(), |source| format!(" from {}", name(&source)));
                format!("{} damage to {}{from}", pending.amount, name(&pending.target))
            }
            Move::Arena(arena) => format!("the {} arena", arena.name()),
            Move::Player(side) => side.name().into(),
            Move::Type(card_type) => card_type.name().into(),
            Move::Name(name) => name.clone(),
        }
    }

    /// What is being decided, in English, such as "the prevention chance".
    pub fn describe_context(&self, context: &Context) -> String {
        match context {
            Context::Setup => "setup".into(),
            Context::Build => "the build step".into(),
            Context::Retreat => "the retreat step".into(),
            Context::WouldAttack => "the turn to attack".into(),
            Context::Chance(chance) => format!("the {} chance", chance.name()),
            Context::Triggers => "the order of triggers".into(),
            Context::Question { source, keyword, question } => {
                let asker = match (source, keyword) {
                    (Some(source), Some(keyword)) => format!(" for {}'s {keyword}", self.name(source.card)),
                    (Some(source), None) => format!(" for {}", self.name(source.card)),
                    (None, _) => String::new(),
                };
                self.describe_question(question) + &asker
            }
        }
    }

    fn describe_question(&self, question: &Question) -> String {
        let name = |id: &CardId| self.name(*id);
        match question {
            Question::Mulligan { .. } => "the mulligan".into(),
            Question::May => "a yes or no".into(),
            Question::Cards { min, max, .. } if min == max => format!("a choice of {}", counted(*max, "card", "cards")),
            Question::Cards { min, max, .. } => format!("a choice of {min} to {max} cards"),
            Question::Order { .. } => "the order of cards".into(),
            Question::OneOf => "a choice of one option".into(),
            Question::Number => "a choice of a number".into(),
            Question::Prevent(unit) => format!("the damage to prevent on {}", name(unit)),
            Question::Instance => "a choice of the damage to prevent".into(),
            Question::BuildCounters(card) => format!("the build counters to put on {}", name(card)),
            Question::Bid { own, other, other_bid } => {
                format!("the bid on {}, against {other_bid} Force on {}", name(own), name(other))
            }
            Question::SecretBid => "a secret bid".into(),
            Question::Contest => "the order of contests".into(),
            Question::Reroll { max, .. } => format!("a reroll of up to {}", counted(*max, "die", "dice")),
            Question::DivideHits => "the dividing of hits".into(),
            Question::Divide { left, .. } => format!("the dividing of {left}"),
            Question::Attack => "an extra attack".into(),
            Question::Trap => "the choice to complete a Trap".into(),
            Question::Arena => "a choice of an arena".into(),
            Question::Player => "a choice of a player".into(),
            Question::Type => "a choice of a type".into(),
            Question::Name => "a choice of a name".into(),
            Question::StayTapped(unit) => format!("the choice to leave {} tapped", name(unit)),
            Question::Duplicate => "the choice of a unique card to give up".into(),
            Question::Unload(unit) => format!("the choice of what leaves {}", name(unit)),
        }
    }
}

fn cost(price: Price) -> String {
    if price.way.is_some() && price == (Price { way: price.way, ..Price::default() }) {
        return " for its other cost".into();
    }
    let parts = [(Resource::BuildPoints, price.build_points), (Resource::Force, price.force)];
    let parts: Vec<String> =
        parts.into_iter().filter(|(_, due)| *due > 0).map(|(resource, due)| sum(resource, due)).collect();
    if parts.is_empty() { String::new() } else { format!(" for {}", listed(parts)) }
}
