//! Things that happen, as triggers and the history see them.

use cardc_interp::{KeywordId, Object, Seat};
use cardc_ir::swu::{DamageKind, Event, Moment, Reusable};
use serde::{Deserialize, Serialize};

use super::Snap;
use crate::Position;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Occurrence {
    pub what: What,
    /// A stamp that it shares with all that happens at the same time.
    pub moment: u32,
    /// Who acted.
    pub player: Option<Seat>,
    pub subject: Option<Snap>,
    pub other: Option<Snap>,
    pub amount: Option<u32>,
}

/// Each says what the `other` object of its occurrence is, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum What {
    At(Moment),
    /// The unit that it went on.
    Plays {
        using: Option<KeywordId>,
        from: Position,
    },
    Deploys,
    Creates,
    EntersPlay,
    LeavesPlay,
    /// The unit or base that is attacked.
    Attacks,
    CompletesAttack,
    /// The defender.
    AttacksAndDefeats,
    Defeated,
    WouldBeDefeated,
    Captured,
    WouldBeCaptured,
    /// The source.
    Damaged(DamageKind),
    WouldBeDamaged(DamageKind),
    Healed,
    Draws,
    Discarded {
        from: Position,
    },
    Readies,
    /// The unit.
    Attaches,
    /// The unit.
    Detaches,
    Uses(Reusable),
}

bitflags::bitflags! {
    /// Kinds of occurrence.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Happenings: u32 {
        const AT = 1;
        const PLAYS = 1 << 1;
        const DEPLOYS = 1 << 2;
        const CREATES = 1 << 3;
        const ENTERS_PLAY = 1 << 4;
        const LEAVES_PLAY = 1 << 5;
        const ATTACKS = 1 << 6;
        const COMPLETES_ATTACK = 1 << 7;
        const ATTACKS_AND_DEFEATS = 1 << 8;
        const DEFEATED = 1 << 9;
        const WOULD_BE_DEFEATED = 1 << 10;
        const CAPTURED = 1 << 11;
        const WOULD_BE_CAPTURED = 1 << 12;
        const DAMAGED = 1 << 13;
        const WOULD_BE_DAMAGED = 1 << 14;
        const HEALED = 1 << 15;
        const DRAWS = 1 << 16;
        const DISCARDED = 1 << 17;
        const READIES = 1 << 18;
        const ATTACHES = 1 << 19;
        const DETACHES = 1 << 20;
        const USES = 1 << 21;
    }
}

impl Occurrence {
    /// The object as it was then, if it took part.
    #[inline]
    pub fn party(&self, object: Object) -> Option<&Snap> {
        let is_it = |snap: &&Snap| snap.object == object;
        self.subject.as_ref().filter(is_it).or(self.other.as_ref().filter(is_it))
    }
}

impl What {
    #[inline]
    pub fn kind(self) -> Happenings {
        match self {
            Self::At(_) => Happenings::AT,
            Self::Plays { .. } => Happenings::PLAYS,
            Self::Deploys => Happenings::DEPLOYS,
            Self::Creates => Happenings::CREATES,
            Self::EntersPlay => Happenings::ENTERS_PLAY,
            Self::LeavesPlay => Happenings::LEAVES_PLAY,
            Self::Attacks => Happenings::ATTACKS,
            Self::CompletesAttack => Happenings::COMPLETES_ATTACK,
            Self::AttacksAndDefeats => Happenings::ATTACKS_AND_DEFEATS,
            Self::Defeated => Happenings::DEFEATED,
            Self::WouldBeDefeated => Happenings::WOULD_BE_DEFEATED,
            Self::Captured => Happenings::CAPTURED,
            Self::WouldBeCaptured => Happenings::WOULD_BE_CAPTURED,
            Self::Damaged(_) => Happenings::DAMAGED,
            Self::WouldBeDamaged(_) => Happenings::WOULD_BE_DAMAGED,
            Self::Healed => Happenings::HEALED,
            Self::Draws => Happenings::DRAWS,
            Self::Discarded { .. } => Happenings::DISCARDED,
            Self::Readies => Happenings::READIES,
            Self::Attaches => Happenings::ATTACHES,
            Self::Detaches => Happenings::DETACHES,
            Self::Uses(_) => Happenings::USES,
        }
    }
}

impl Happenings {
    /// The kinds that can match the event.
    pub fn matching(event: &Event) -> Self {
        match event {
            Event::Either(events) => events.iter().map(Self::matching).collect(),
            Event::ForOpponent(event) | Event::Nth(_, event) => Self::matching(event),
            Event::At(_) => Self::AT,
            Event::Plays { .. } => Self::PLAYS,
            Event::Deploys { .. } => Self::DEPLOYS,
            Event::Creates { .. } => Self::CREATES,
            Event::EntersPlay(_) => Self::ENTERS_PLAY,
            Event::LeavesPlay(_) => Self::LEAVES_PLAY,
            Event::Attacks { .. } => Self::ATTACKS,
            Event::CompletesAttack(_) => Self::COMPLETES_ATTACK,
            Event::AttacksAndDefeats { .. } => Self::ATTACKS_AND_DEFEATS,
            Event::Defeated { .. } => Self::DEFEATED,
            Event::WouldBeDefeated(_) => Self::WOULD_BE_DEFEATED,
            Event::Captured(_) => Self::CAPTURED,
            Event::WouldBeCaptured(_) => Self::WOULD_BE_CAPTURED,
            Event::Damages { .. } => Self::DAMAGED,
            Event::WouldDamage { .. } => Self::WOULD_BE_DAMAGED,
            Event::Healed(_) => Self::HEALED,
            Event::Draws { .. } => Self::DRAWS,
            Event::Discards { .. } => Self::DISCARDED,
            Event::Readies(_) => Self::READIES,
            Event::Attaches { .. } => Self::ATTACHES,
            Event::Detaches { .. } => Self::DETACHES,
            Event::Uses { .. } => Self::USES,
        }
    }
}
