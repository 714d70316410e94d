//! What the words of one ability refer to while it is forecast.

use cardc_interp::OpId;
use cardc_ir::Slot;

use super::{Bits, SOME, Set};

/// An ability's later slots are never bound.
pub const SLOTS: u16 = 8;

#[derive(Clone, Copy)]
pub struct Frame<'f> {
    pub this: Bits,
    /// Whether the ability is the bot's.
    pub own: bool,
    /// The unit that its bearer is on.
    pub host: Bits,
    pub is_cost: bool,
    pub affected: Bits,
    pub parameter: f32,
    /// The effect that the card prints after the keyword that is being read.
    pub argument: Option<(OpId, &'f Frame<'f>)>,
    /// It happens at some later time.
    pub is_delayed: bool,
    pub depth: u8,
    pub slots: [Bound; SLOTS as usize],
}

#[derive(Clone, Copy, Debug)]
pub enum Bound {
    Nothing,
    Cards(Set),
    Number(f32),
    Guess(f32),
    /// Whether it is the bot.
    Player(bool),
    /// By its place among the game's arenas.
    Arena(usize),
}

impl Bound {
    pub fn player(self) -> Option<bool> {
        if let Self::Player(own) = self { Some(own) } else { None }
    }

    pub fn arena(self) -> Option<usize> {
        if let Self::Arena(arena) = self { Some(arena) } else { None }
    }
}

impl Frame<'_> {
    pub fn new(this: Bits, host: Bits, own: bool) -> Self {
        Self {
            this,
            own,
            host,
            is_cost: false,
            affected: 0,
            parameter: SOME,
            argument: None,
            is_delayed: false,
            depth: 0,
            slots: [Bound::Nothing; SLOTS as usize],
        }
    }

    /// For a test or a change of that card.
    pub fn affecting(&self, affected: Bits) -> Self {
        Self { affected, ..*self }
    }

    pub fn bind(&mut self, slot: Slot, value: Bound) {
        self.slots.get_mut(usize::from(slot.0)).into_iter().for_each(|bound| *bound = value);
    }

    pub fn get(&self, slot: Slot) -> Bound {
        self.slots.get(usize::from(slot.0)).copied().unwrap_or(Bound::Nothing)
    }
}
