//! A few words for what a lasting effect does.

use cardc_interp::{ChangeCode, Form, Lasting, ModifierCode, listed};
use cardc_ir::swu::{Alteration, CostChange, Deed, Duration, Moment, Period, Rule, Stat, Swu};

use crate::{Library, Stats};

pub(crate) fn lasting(library: &Library, lasting: &Lasting) -> String {
    let what = match &library.code[lasting.continuous].modifier {
        ModifierCode::Objects { changes, .. } => {
            let amounts = lasting.targets.first().into_iter().flat_map(|(_, amounts)| amounts);
            let mut added = None;
            let words: Vec<String> = changes
                .iter()
                .zip(amounts)
                .filter_map(|(it, amount)| change(library, it, *amount, &mut added))
                .collect();
            listed(added.map(bonus).into_iter().chain(words))
        }
        ModifierCode::Rule { rule: it, .. } => rule(it, lasting.amount.unwrap_or(0)),
    };
    what + library.code.duration(lasting.op).map_or("", duration)
}

/// "+2/+0", "-2/-0".
fn bonus(Stats { power, hp }: Stats) -> String {
    let sign = |own: i32, other: i32| if own < 0 || own == 0 && other < 0 { '-' } else { '+' };
    format!("{}{}/{}{}", sign(power, hp), power.unsigned_abs(), sign(hp, power), hp.unsigned_abs())
}

/// `None` for a change of a stat, which goes into `added`.
fn change(library: &Library, change: &ChangeCode<Swu>, amount: i32, added: &mut Option<Stats>) -> Option<String> {
    Some(match change {
        ChangeCode::Grant(ability) => match &library.code[*ability].form {
            Form::Keyword(used) if used.number.is_some() => format!("{} {amount}", library.code[used.keyword].name),
            Form::Keyword(used) => library.code[used.keyword].name.to_string(),
            Form::Static(_) | Form::Triggered(_) | Form::Played(_) => "a new ability".to_owned(),
        },
        ChangeCode::Lose(lost) => cardc_interp::loss(lost),
        ChangeCode::Game { change, .. } => match change {
            Alteration::Add(stat, _) => {
                let added = added.get_or_insert_default();
                let total = if *stat == Stat::Power { &mut added.power } else { &mut added.hp };
                *total = total.saturating_add(amount);
                return None;
            }
            Alteration::Subtype(word) => format!("the {word} trait"),
            Alteration::Leader => "the rank of a leader unit".to_owned(),
            Alteration::CannotGainAbilities => "no new abilities".to_owned(),
        },
    })
}

fn rule(rule: &Rule, amount: i32) -> String {
    match rule {
        Rule::Cost { change: CostChange::Add(_), .. } => format!("{amount:+} to the cost of some cards"),
        Rule::Cost { change: CostChange::Free, .. } => "some cards are free to play".into(),
        Rule::Cost { change: CostChange::IgnorePenalty(_), .. } => "no aspect penalty for some cards".into(),
        Rule::Cost { change: CostChange::EntersReady, .. } => "some units enter play ready".into(),
        Rule::Cost { change: CostChange::Gain(keyword), .. } => format!("some cards gain {} when played", keyword.name),
        Rule::Cost { change: CostChange::LoseAbilities, .. } => "some events lose their abilities".into(),
        Rule::Tax { .. } => "an additional cost for some cards".into(),
        Rule::MayPlay { .. } => "another way to play cards".into(),
        Rule::DefeatToPay { .. } => "units may be defeated to pay".into(),
        Rule::EntersReady(_) => "units enter play ready".into(),
        Rule::Guard(_) => "units that must be attacked first".into(),
        Rule::IgnoreGuards(_) => "a free choice of defenders".into(),
        Rule::Reach { arena, .. } => format!("attacks on the {} arena", arena.name().to_lowercase()),
        Rule::StrikeFirst(_) => "combat damage before the defender's".into(),
        Rule::SpillDamage(_) => "excess damage goes to the base".into(),
        Rule::ExtraPilots { .. } => "room for more Pilots".into(),
        Rule::AssignIndirect { .. } => "its dealer assigns indirect damage".into(),
        Rule::MoreIndirect(_) => format!("{amount:+} to indirect damage"),
        Rule::Endure(_) => "units survive without remaining HP".into(),
        Rule::Forbid(Deed::Attack { .. }) => "a ban on some attacks".into(),
        Rule::Forbid(Deed::Play { .. }) => "a ban on playing some cards".into(),
        Rule::Forbid(Deed::Ready(_) | Deed::ReadyInRegroup(_)) => "a ban on readying".into(),
        Rule::Forbid(Deed::Heal(_)) => "a ban on healing".into(),
        Rule::Forbid(Deed::Harm { .. }) => "protection from enemy abilities".into(),
    }
}

fn duration(duration: &Duration) -> &'static str {
    match duration {
        Duration::Until(Moment::End(Period::Attack)) => " for this attack",
        Duration::Until(Moment::End(Period::Phase)) => " for this phase",
        Duration::Until(Moment::End(Period::Round)) => " for this round",
        Duration::Until(_) | Duration::While(_) => " for a time",
        Duration::Forever => "",
    }
}
