//! Periods, durations, windows and limits.

use cardc_ir::swtcg::{ArenaRef, Duration, Limit, Moment, Period, Player, Window};

use super::Printer;

pub(super) fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::OncePerGame => "once per game",
        Limit::OncePerTurn => "once per turn",
        Limit::OncePerAttack => "once per attack",
        Limit::OncePerOccasion => "once per occasion",
        Limit::Unlimited => "any number of times",
    }
}

impl Printer<'_> {
    pub(super) fn period(&mut self, period: &Period) -> String {
        let mut step = |player: &Player, name| {
            format!("{} {name} step", if *player == Player::Anyone { "each".into() } else { self.possessive(player) })
        };
        match period {
            Period::UntapStep(player) => step(player, "untap"),
            Period::BuildStep(player) => step(player, "build"),
            Period::RetreatStep(player) => step(player, "retreat"),
            Period::Turn => "the turn".into(),
            Period::NextTurn => "the next turn".into(),
            Period::BattlePhase => "the battle phase".into(),
            Period::BattleStep(None) => "a battle step".into(),
            Period::BattleStep(Some(ArenaRef::Named(arena))) => format!("the {} battle step", arena.name()),
            Period::BattleStep(Some(arena)) => format!("the battle step in {}", self.arena(arena)),
            Period::Attack => "the attack".into(),
            Period::BeforeAttackDice => "the time before the attack dice are rolled".into(),
        }
    }

    /// "The turn ends".
    pub(super) fn turning(&mut self, moment: &Moment) -> String {
        match moment {
            Moment::Start(period) => format!("{} starts", self.period(period)),
            Moment::End(period) => format!("{} ends", self.period(period)),
        }
    }

    pub(super) fn duration(&mut self, duration: &Duration) -> String {
        match duration {
            Duration::Until(Moment::End(Period::Attack)) => "for this attack".into(),
            Duration::Until(Moment::End(Period::Turn)) => "until end of turn".into(),
            Duration::Until(Moment::End(Period::BattlePhase)) => "until end of battle".into(),
            Duration::Until(moment) => format!("until {}", self.turning(moment)),
            Duration::While(condition) => format!("for as long as {}", self.condition(condition)),
            Duration::Forever => "until end of game".into(),
        }
    }

    pub(super) fn window(&mut self, window: &Window) -> String {
        let chance = match window {
            Window::General => "general",
            Window::Attack => "attack",
            Window::Reroll => "reroll",
            Window::Prevention => "prevention",
            Window::Disrupt => "disrupt",
            Window::Arrival => "arrival",
            Window::Discard => "discard",
            Window::WouldAttack if self.granted || self.face.is_none_or(|face| face.is_unit()) => {
                return "when this unit would attack".into();
            }
            Window::WouldAttack => return "when the equipped unit would attack".into(),
            Window::Build(player) => return format!("during {}", self.period(&Period::BuildStep(player.clone()))),
            Window::At(moment) => return format!("when {}", self.turning(moment)),
        };
        format!("during the {chance} chance")
    }
}
