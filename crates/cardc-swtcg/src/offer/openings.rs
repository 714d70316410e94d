use cardc_ir::swtcg::{Side, Window};
use serde::{Deserialize, Serialize};

use super::Opening;
use crate::Chance;
use crate::state::{Span, When};

bitflags::bitflags! {
    /// A set of kinds of [`Opening`], so that one at which nothing can be played costs next to nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Openings: u32 {
        /// Those of [`When::bit`].
        const MOMENTS = 0xffff;
        const GENERAL = 1 << 16;
        const ATTACK = 1 << 17;
        const REROLL = 1 << 18;
        const PREVENTION = 1 << 19;
        const DISRUPT = 1 << 20;
        const DISCARD = 1 << 21;
        const ARRIVAL = 1 << 22;
        const BUILD = 1 << 23;
        const WOULD_ATTACK = 1 << 24;
    }
}

impl Openings {
    #[inline]
    pub fn of(opening: &Opening) -> Self {
        let (chance, when) = match opening {
            Opening::Chance(chance, when) => (chance, when.map_or(Self::empty(), Self::at)),
            Opening::Build => return Self::BUILD,
            Opening::WouldAttack(_) => return Self::WOULD_ATTACK,
            Opening::Granted => return Self::all(),
            Opening::Sprung => return Self::empty(),
        };
        when | match chance {
            Chance::Start | Chance::End => Self::empty(),
            Chance::General => Self::GENERAL,
            Chance::Attack => Self::ATTACK,
            Chance::Reroll => Self::REROLL,
            Chance::Prevention => Self::PREVENTION,
            Chance::Disrupt => Self::DISRUPT,
            Chance::Discard => Self::DISCARD,
            Chance::Arrival => Self::ARRIVAL,
        }
    }

    /// All at which the window can be open, for an ability or a Battle card.
    pub fn within(window: &Window) -> Self {
        match window {
            Window::General => {
                let phase = Self::at(When::Start(Span::BattlePhase)) | Self::at(When::End(Span::BattlePhase));
                Self::GENERAL | Self::ATTACK | phase
            }
            Window::Attack => Self::ATTACK,
            Window::WouldAttack => Self::WOULD_ATTACK,
            Window::Reroll => Self::REROLL,
            Window::Prevention => Self::PREVENTION,
            Window::Disrupt => Self::DISRUPT,
            Window::Discard => Self::DISCARD,
            Window::Arrival => Self::ARRIVAL,
            Window::Build(_) => Self::BUILD | Self::at(When::Start(Span::Build(Side::Dark))),
            Window::At(moment) => Self::from_bits_retain(When::bit_of(moment).into()),
        }
    }

    fn at(when: When) -> Self {
        Self::from_bits_retain(when.bit().into())
    }
}
