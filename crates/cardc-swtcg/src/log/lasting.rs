//! A few words for what a lasting effect does.

use cardc_interp::{ChangeCode, Lasting, ModifierCode};
use cardc_ir::swtcg::{Alteration, Copied, Deed, Duration, Feature, Moment, Period, Rule, Stat, Swtcg};

use super::listed;
use crate::Library;

pub(crate) fn lasting(library: &Library, lasting: &Lasting) -> String {
    let what = match &library.code[lasting.continuous].modifier {
        ModifierCode::Objects { changes, .. } => {
            let amounts = lasting.targets.first().into_iter().flat_map(|(_, amounts)| amounts);
            listed(changes.iter().zip(amounts).map(|(it, amount)| change(library, it, *amount)))
        }
        ModifierCode::Rule { rule: it, .. } => rule(it, lasting.amount.unwrap_or(0)),
    };
    what + library.code.duration(lasting.op).map_or("", duration)
}

fn change(library: &Library, change: &ChangeCode<Swtcg>, amount: i32) -> String {
    let stat = |stat: &Stat| match stat {
        Stat::Speed => "speed",
        Stat::Power => "power",
        Stat::Health => "health",
    };
    match change {
        ChangeCode::Grant(ability) => match library.code[*ability].source.keywords().next() {
            Some(keyword) if library.code.has_number(*ability) => format!("{keyword} {amount}"),
            keyword => keyword.unwrap_or("a new ability").to_owned(),
        },
        ChangeCode::Lose(lost) => cardc_interp::loss(lost),
        ChangeCode::Game { change, .. } => match change {
            Alteration::Add(it, _) => format!("{amount:+} {}", stat(it)),
            Alteration::Set(it, _) => format!("{} {amount}", stat(it)),
            Alteration::Subtype(words) => format!("the subtype {words}"),
            Alteration::ChosenSubtype(_) => "the chosen subtype".to_owned(),
            Alteration::UnitType(arena) => format!("the type {}", arena.name()),
            Alteration::Copy { part: Copied::Subtypes, .. } => "another card's subtypes".to_owned(),
            Alteration::Copy { .. } => "another card's abilities".to_owned(),
            Alteration::LoseSubtype(words) => format!("the loss of the subtype {words}"),
            Alteration::ChosenAbility(_) => "the chosen ability".to_owned(),
            Alteration::CannotGain(Feature::Stat(it)) => format!("no gain of {}", stat(it)),
            Alteration::CannotLose(Feature::Stat(it)) => format!("no loss of {}", stat(it)),
            Alteration::CannotGain(Feature::Keyword(name)) => format!("no gain of {name}"),
            Alteration::CannotLose(Feature::Keyword(name)) => format!("no loss of {name}"),
            Alteration::Control(_) => "a new controller".to_owned(),
        },
    }
}

fn rule(rule: &Rule, amount: i32) -> String {
    match rule {
        Rule::Forbid(it) => format!("a ban on {}", deed(it)),
        Rule::Tax { deed: it, .. } => format!("an added cost for {}", deed(it)),
        Rule::MustAttack { .. } => "a duty to attack".into(),
        Rule::MayAttack { .. } => "more units that may be attacked".into(),
        Rule::Cost { deed: it, .. } => format!("{amount:+} to the cost of {}", deed(it)),
        Rule::CostIs { .. } => format!("a cost of {amount}"),
        Rule::Waive(it) => format!("no cost for {}", deed(it)),
        Rule::PreventDamage(_) => "prevention of damage".into(),
        Rule::AddToDice { .. } => format!("{amount:+} to attack dice"),
        Rule::AttackDice { .. } => format!("attack dice set to {amount}"),
        Rule::HitOnlyOn { face, .. } => format!("hits only on {face} or more"),
        Rule::DivideHits { .. } => "hits that may be divided".into(),
        Rule::CompleteWithForce { .. } => "completing with Force".into(),
        Rule::MayPlay { .. } => "another way to play cards".into(),
        Rule::MayStack { .. } | Rule::StackRoom { .. } => "more cards that may be stacked".into(),
        Rule::SecretDice { .. } => "secret attack dice".into(),
        Rule::DoubleCounters { .. } => "twice the damage counters".into(),
        Rule::PreventAnyway { .. } => "leave to prevent any damage".into(),
        Rule::AttackFirst { .. } => "the first attacks".into(),
        Rule::ExtraPilots { .. } => "room for more Pilots".into(),
        Rule::CarryAtMost { .. } => "a limit on what units carry".into(),
        Rule::MayBoard { .. } => "more units that may be piloted or equipped".into(),
        Rule::MayStayTapped { .. } => "leave to stay tapped".into(),
        Rule::Expose { .. } => "cards in plain view".into(),
        Rule::WinSpeedTies { .. } => "winning ties for speed".into(),
        Rule::BattleOrder(arenas) => format!("battle first in {}", listed(arenas.iter().map(|arena| arena.name()))),
        Rule::Control { .. } => "control of an arena".into(),
    }
}

fn deed(deed: &Deed) -> String {
    let words = match deed {
        Deed::Attack { .. } => "attacks",
        Deed::Retreat { .. } => "retreating",
        Deed::Untap { .. } => "untapping",
        Deed::Play { .. } => "playing cards",
        Deed::Activate { .. } => "activated abilities",
        Deed::Use { keyword, .. } | Deed::Prevent { keyword: Some(keyword), .. } => keyword,
        Deed::Enter { .. } => "entering an arena",
        Deed::Board { .. } => "piloting or equipping",
        Deed::Prevent { keyword: None, .. } => "preventing damage",
        Deed::Disrupt { .. } => "disrupts",
        Deed::DisruptAttack { .. } => "disrupting attacks",
        Deed::Redirect { .. } => "changing the defender",
        Deed::Using { keyword, .. } => keyword,
        Deed::Tap { .. } => "tapping",
        Deed::Look { .. } => "looking at cards",
        Deed::Counters { .. } => "changing counters",
        Deed::Spend { .. } => "spending",
        Deed::Gain { .. } => "gains",
        Deed::Restack { .. } => "changing stacks",
        Deed::HoldArena { .. } => "holding an arena",
        Deed::LoseGame { .. } => "losing the game",
    };
    words.to_owned()
}

fn duration(duration: &Duration) -> &'static str {
    match duration {
        Duration::Until(Moment::End(Period::Attack | Period::BeforeAttackDice)) => " for this attack",
        Duration::Until(Moment::End(Period::Turn)) => " until end of turn",
        Duration::Until(Moment::End(Period::BattlePhase)) => " until end of battle",
        Duration::Until(Moment::End(Period::NextTurn)) => " until the next turn ends",
        Duration::Until(_) | Duration::While(_) => " for a time",
        Duration::Forever => "",
    }
}
