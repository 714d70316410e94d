//! Sets of the cards of a scene.

/// Each of the lowest eight bits is a whole pile, the bot's before its opponent's. Each of the others is one card.
pub type Bits = u64;

pub const PILES: Bits = 0xFF;
/// A test by identity is taken to find no more cards than this in a pile.
pub const MOST_FOUND: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Set {
    pub bits: Bits,
    /// Those of them that surely belong.
    pub sure: Bits,
    /// It has no more than so many cards of a pile.
    pub most: f32,
}

impl Set {
    pub fn of(bits: Bits) -> Self {
        Self { bits, sure: bits, most: f32::MAX }
    }

    pub fn at_most(self, most: f32) -> Self {
        Self { most: self.most.min(most), ..self }
    }

    pub fn is_sure(self) -> bool {
        self.sure == self.bits
    }

    pub fn perhaps(bits: Bits) -> Self {
        Self { sure: 0, ..Self::of(bits) }
    }

    pub fn and(self, other: Self) -> Self {
        Self { bits: self.bits & other.bits, sure: self.sure & other.sure, most: self.most.min(other.most) }
    }

    pub fn or(self, other: Self) -> Self {
        let most = match (self.bits & PILES, other.bits & PILES) {
            (0, _) => other.most,
            (_, 0) => self.most,
            _ => (self.most + other.most).min(f32::MAX),
        };
        Self { bits: self.bits | other.bits, sure: self.sure | other.sure, most }
    }

    pub fn judged(within: Bits, test: impl Fn(Bits) -> Option<bool>) -> Self {
        let mut set = Self::of(0);
        for bit in each(within) {
            let verdict = test(bit);
            set.bits |= if verdict == Some(false) { 0 } else { bit };
            set.sure |= if verdict == Some(true) { bit } else { 0 };
        }
        set
    }
}

/// Each bit of a set.
pub fn each(mut bits: Bits) -> impl Iterator<Item = Bits> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
