//! Decisions and their options in English.

use cardc_interp::Source;

use super::english::resources;
use crate::{Context, Errand, Game, Move, Play, Question, Share, seat_name};

impl Game {
    /// The option as a command: "play Scout for 2 resources".
    pub fn describe_move(&self, option: &Move) -> String {
        match option {
            Move::Pass => "pass".to_owned(),
            Move::TakeInitiative => "take the initiative".to_owned(),
            Move::Accept => "accept".to_owned(),
            Move::Decline => "decline".to_owned(),
            Move::Done => "choose no more".to_owned(),
            Move::Play(Play { card, on, cost, keyword, .. }) => {
                let on = on.map_or(String::new(), |unit| format!(" on {}", self.name(unit)));
                let using = keyword.as_ref().map_or(String::new(), |keyword| format!(" using {keyword}"));
                format!("play {}{on}{using} for {}", self.name(*card), resources(*cost))
            }
            Move::Attack { attacker, defender } => {
                format!("attack {} with {}", self.name(*defender), self.name(*attacker))
            }
            Move::Use(usable) if usable.is_idle => {
                format!("use {} to no effect", self.name_ability(usable.card, usable.source, None))
            }
            Move::Use(usable) if usable.deploys => format!("deploy {}", self.name(usable.card)),
            Move::Use(usable) => format!("use {}", self.name_ability(usable.card, usable.source, None)),
            Move::Resolve { card, source, keyword } => {
                format!("resolve {}", self.name_ability(*card, *source, keyword.as_deref()))
            }
            Move::Assign { to, amount } => format!("assign {amount} to {}", self.name(*to)),
            Move::Card(_)
            | Move::Hidden(_)
            | Move::Number(_)
            | Move::Option(_)
            | Move::Arena(_)
            | Move::Player(_)
            | Move::Name(_) => {
                format!("choose {}", self.name_choice(option))
            }
        }
    }

    /// What the player is asked.
    pub fn describe_context(&self, context: &Context) -> String {
        match context {
            Context::Action => "take an action".to_owned(),
            Context::Triggers => "choose the ability that resolves next".to_owned(),
            Context::Question { source: None, question, .. } => self.describe_question(question),
            Context::Question { source: Some(source), keyword, question } => {
                format!(
                    "{}: {}",
                    self.name_ability(source.card, *source, keyword.as_deref()),
                    self.describe_question(question)
                )
            }
        }
    }

    pub(super) fn name_choice(&self, choice: &Move) -> String {
        match choice {
            Move::Card(card) => self.name(*card),
            Move::Hidden(place) => format!("hidden card {}", place + 1),
            Move::Number(number) => number.to_string(),
            Move::Option(index) => format!("option {}", index + 1),
            Move::Arena(arena) => format!("the {} arena", arena.name().to_lowercase()),
            Move::Player(seat) => seat_name(*seat).to_owned(),
            Move::Name(name) => format!("the name {name}"),
            _ => format!("to {}", self.describe_move(choice)),
        }
    }

    fn name_ability(&self, bearer: crate::CardId, source: Source, keyword: Option<&str>) -> String {
        match keyword {
            Some(keyword) => format!("{keyword} of {}", self.name(bearer)),
            None if source.card == bearer => format!("ability {} of {}", source.ability + 1, self.name(bearer)),
            None => format!("the ability that {} has from {}", self.name(bearer), self.name(source.card)),
        }
    }

    fn describe_question(&self, question: &Question) -> String {
        let cards = |picked: u32, min: u32, max: u32| {
            let left = max.saturating_sub(picked);
            let (up_to, more) = (if min < max { "up to " } else { "" }, if picked > 0 { " more" } else { "" });
            format!("{up_to}{left}{more} {}", if left == 1 { "card" } else { "cards" })
        };
        match question {
            Question::FirstPlayer => "choose who begins with the initiative".to_owned(),
            Question::Mulligan => "accept or decline a mulligan".to_owned(),
            Question::Resource { picked, min, max } => {
                format!("choose {} for your resources", cards(*picked, *min, *max))
            }
            Question::FirstToResolve => "choose whose abilities resolve first".to_owned(),
            Question::May => "accept or decline".to_owned(),
            Question::Cards { picked, min, max } => {
                let purpose = match self.errand() {
                    Some(Errand::Attack) => " to attack with",
                    Some(Errand::Play) => " to play",
                    None => "",
                };
                format!("choose {}{purpose}", cards(*picked, *min, *max))
            }
            Question::Order { picked } => format!("choose card {} from the top", picked + 1),
            Question::OneOf => "choose an option".to_owned(),
            Question::Number => "choose a number".to_owned(),
            Question::Divide { share: Share::Damage, left, .. } => format!("divide {left} damage"),
            Question::Divide { share: Share::IndirectDamage, left, .. } => format!("assign {left} indirect damage"),
            Question::Divide { share: Share::Healing, left, .. } => format!("heal {left} damage"),
            Question::Attack => "choose what to attack".to_owned(),
            Question::Play => "choose how to play the card".to_owned(),
            Question::Exploit { card, picked, max } => {
                format!("choose {} to defeat, so that {} costs less", cards(*picked, 0, *max), self.name(*card))
            }
            Question::Replacement(card) => format!("choose the effect that comes first for {}", self.name(*card)),
            Question::Ability => "choose an ability to use".to_owned(),
            Question::Duplicate => "choose the copy to defeat".to_owned(),
            Question::Arena => "choose an arena".to_owned(),
            Question::Player => "choose a player".to_owned(),
            Question::Name => "name a card".to_owned(),
        }
    }
}
