use cardc_ir::swtcg::{Event, Moment, Period};
use serde::{Deserialize, Serialize};

use super::{Happened, Span, When};

bitflags::bitflags! {
    /// A set of kinds of event, so that one for which nothing waits costs next to nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Happenings: u64 {
        /// Those of [`When::bit`].
        const MOMENTS = 0xffff;
        const BUILD_ROLL = 1 << 16;
        const WOULD_ATTACK = 1 << 17;
        const ATTACKS = 1 << 18;
        const ATTACK_ENDS = 1 << 19;
        const ROLLED = 1 << 20;
        const NATURAL = 1 << 21;
        const HITS_COUNTED = 1 << 22;
        const WOULD_DAMAGE = 1 << 23;
        const DAMAGES = 1 << 24;
        const WOULD_DISCARD = 1 << 25;
        const DISCARDED = 1 << 26;
        const DEPLOYS = 1 << 27;
        const PLAYS = 1 << 28;
        const ACTIVATES = 1 << 29;
        const DRAWS = 1 << 30;
        const RETREATS = 1 << 31;
        const UNTAPS = 1 << 32;
        const ATTACHES = 1 << 33;
        const REVEALS = 1 << 34;
        const PREVENTS = 1 << 35;
        const GAINS = 1 << 36;
        const COUNTERS = 1 << 37;
        const PUTS = 1 << 38;
        const ARRIVES = 1 << 39;
        const LOOKS = 1 << 40;
        const DISRUPTS = 1 << 41;
        const HOLDS = 1 << 42;
    }
}

impl Happenings {
    pub fn of(what: &Happened) -> Self {
        match what {
            Happened::At(when) => Self::from_bits_retain(when.bit().into()),
            Happened::BuildRoll => Self::BUILD_ROLL,
            Happened::WouldAttack(_) => Self::WOULD_ATTACK,
            Happened::Attacks { .. } => Self::ATTACKS,
            Happened::AttackEnds(_) => Self::ATTACK_ENDS,
            Happened::Rolled(_) => Self::ROLLED,
            Happened::Natural { .. } => Self::NATURAL,
            Happened::HitsCounted(_) => Self::HITS_COUNTED,
            Happened::WouldDamage { .. } => Self::WOULD_DAMAGE,
            Happened::Damages { .. } => Self::DAMAGES,
            Happened::WouldDiscard { .. } => Self::WOULD_DISCARD,
            Happened::Discarded { .. } => Self::DISCARDED,
            Happened::Deploys { .. } => Self::DEPLOYS,
            Happened::Plays(_) => Self::PLAYS,
            Happened::Activates(_) => Self::ACTIVATES,
            Happened::Draws(_) => Self::DRAWS,
            Happened::Retreats(_) => Self::RETREATS,
            Happened::Untaps(_) => Self::UNTAPS,
            Happened::Attaches { .. } => Self::ATTACHES,
            Happened::Reveals(_) => Self::REVEALS,
            Happened::Prevents(_) => Self::PREVENTS,
            Happened::Gains(_) => Self::GAINS,
            Happened::Counters { .. } => Self::COUNTERS,
            Happened::Puts(_) => Self::PUTS,
            Happened::Arrives(_) => Self::ARRIVES,
            Happened::Looks(_) => Self::LOOKS,
            Happened::Disrupts => Self::DISRUPTS,
            Happened::Holds => Self::HOLDS,
        }
    }

    /// All that can match the pattern.
    pub fn matching(event: &Event) -> Self {
        match event {
            Event::Either(events) => events.iter().map(Self::matching).collect(),
            Event::At(moment) => Self::from_bits_retain(When::bit_of(moment).into()),
            Event::BuildRoll => Self::BUILD_ROLL,
            Event::WouldAttack { .. } => Self::WOULD_ATTACK,
            Event::Attacks { .. } => Self::ATTACKS,
            Event::AttackEnds { .. } => Self::ATTACK_ENDS,
            Event::Rolled(_) => Self::ROLLED,
            Event::Natural { .. } => Self::NATURAL,
            Event::HitsCounted { .. } => Self::HITS_COUNTED,
            Event::WouldDamage { .. } => Self::WOULD_DAMAGE,
            Event::Damages { .. } => Self::DAMAGES,
            Event::WouldDiscard { .. } => Self::WOULD_DISCARD,
            Event::Discarded { .. } => Self::DISCARDED,
            Event::Deploys { .. } => Self::DEPLOYS,
            Event::Plays { .. } => Self::PLAYS,
            Event::Activates { .. } => Self::ACTIVATES,
            Event::Draws { .. } => Self::DRAWS,
            Event::Retreats { .. } => Self::RETREATS,
            Event::Untaps { .. } => Self::UNTAPS,
            Event::Attaches { .. } => Self::ATTACHES,
            Event::Reveals { .. } => Self::REVEALS,
            Event::Prevents { .. } => Self::PREVENTS,
            Event::Gains { .. } => Self::GAINS,
            Event::Counters { .. } => Self::COUNTERS,
            Event::Puts { .. } => Self::PUTS,
            Event::Arrives { .. } => Self::ARRIVES,
            Event::Looks { .. } => Self::LOOKS,
            Event::Disrupts { .. } => Self::DISRUPTS,
            Event::Holds(_) => Self::HOLDS,
        }
    }
}

impl When {
    /// One bit for the start of each kind of span, and one for its end.
    pub fn bit(self) -> u16 {
        let (Self::Start(span) | Self::End(span)) = self;
        let place = match span {
            Span::Turn => 0,
            Span::Untap(_) => 1,
            Span::Build(_) => 2,
            Span::Retreat(_) => 3,
            Span::BattlePhase => 4,
            Span::Battle(_) => 5,
            Span::Attack => 6,
            Span::BeforeAttackDice => 7,
        };
        if matches!(self, Self::Start(_)) { 1 << place } else { 1 << (place + 8) }
    }

    /// The bit of all that can match the pattern.
    pub fn bit_of(moment: &Moment) -> u16 {
        let (Moment::Start(period) | Moment::End(period)) = moment;
        let (side, arena) = (cardc_ir::swtcg::Side::Dark, cardc_ir::swtcg::Arena::Space);
        let like = match period {
            Period::Turn | Period::NextTurn => Span::Turn,
            Period::UntapStep(_) => Span::Untap(side),
            Period::BuildStep(_) => Span::Build(side),
            Period::RetreatStep(_) => Span::Retreat(side),
            Period::BattlePhase => Span::BattlePhase,
            Period::BattleStep(_) => Span::Battle(arena),
            Period::Attack => Span::Attack,
            Period::BeforeAttackDice => Span::BeforeAttackDice,
        };
        if matches!(moment, Moment::Start(_)) { Self::Start(like) } else { Self::End(like) }.bit()
    }
}
