//! Rolls, told apart only as far as their damage can come to differ.

use super::Attack;

/// What each face means in one attack.
pub(super) struct Dice {
    hits_on: u8,
    critical_hit: usize,
    parry: usize,
    /// One more 1 than both players together can reroll makes Parry certain, so any further 1 counts as a plain die.
    most_ones: usize,
    /// Likewise for Critical Hit.
    most_sixes: usize,
}

/// The plain dice that are no hits are misses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roll {
    ones: usize,
    sixes: usize,
    plain_hits: usize,
}

/// A value for each roll of so many dice.
pub(super) struct Rolls<'d, T> {
    dice: &'d Dice,
    count: usize,
    values: Vec<T>,
}

impl Dice {
    pub const FACES: [u8; 6] = [1, 2, 3, 4, 5, 6];

    pub fn new(attack: &Attack) -> Self {
        let certain = (attack.lucky as usize).saturating_add(attack.defender_lucky as usize).saturating_add(1);
        let most = |keyword: u32| if keyword == 0 { 0 } else { certain };
        Self {
            hits_on: attack.hits_on(),
            critical_hit: attack.critical_hit as usize,
            parry: attack.parry as usize,
            most_ones: most(attack.parry),
            most_sixes: most(attack.critical_hit),
        }
    }

    pub fn damage(&self, roll: Roll) -> usize {
        let hits = |face: u8, count: usize| if face >= self.hits_on { count } else { 0 };
        let once = |count: usize, amount: usize| if count > 0 { amount } else { 0 };
        let dealt = roll.plain_hits + hits(1, roll.ones) + hits(6, roll.sixes) + once(roll.sixes, self.critical_hit);
        dealt.saturating_sub(once(roll.ones, self.parry))
    }

    pub fn with_face(&self, roll: Roll, face: u8) -> Roll {
        match face {
            1 if roll.ones < self.most_ones => Roll { ones: roll.ones + 1, ..roll },
            6 if roll.sixes < self.most_sixes => Roll { sixes: roll.sixes + 1, ..roll },
            _ => Roll { plain_hits: roll.plain_hits + usize::from(face >= self.hits_on), ..roll },
        }
    }

    /// The room that the rolls of so many dice take.
    pub fn states(&self, count: usize) -> usize {
        (self.most_ones.min(count) + 1) * (self.most_sixes.min(count) + 1) * (count + 1)
    }

    fn rolls(&self, count: usize) -> impl Iterator<Item = Roll> + use<> {
        let most_sixes = self.most_sixes;
        (0..=self.most_ones.min(count)).flat_map(move |ones| {
            (0..=most_sixes.min(count - ones)).flat_map(move |sixes| {
                (0..=count - ones - sixes).map(move |plain_hits| Roll { ones, sixes, plain_hits })
            })
        })
    }
}

impl Roll {
    /// What can be left of a roll of `count` dice when one is taken away.
    pub fn less_one(self, count: usize) -> impl Iterator<Item = Self> {
        let Self { ones, sixes, plain_hits } = self;
        let less = [
            (ones + sixes + plain_hits < count).then_some(self),
            ones.checked_sub(1).map(|ones| Self { ones, ..self }),
            plain_hits.checked_sub(1).map(|plain_hits| Self { plain_hits, ..self }),
            sixes.checked_sub(1).map(|sixes| Self { sixes, ..self }),
        ];
        less.into_iter().flatten()
    }
}

impl<'d, T: Copy> Rolls<'d, T> {
    pub fn from_fn(dice: &'d Dice, count: usize, value: impl Fn(Roll) -> T) -> Self {
        let filler = value(Roll { ones: 0, sixes: 0, plain_hits: 0 });
        let mut rolls = Self { dice, count, values: vec![filler; dice.states(count)] };
        dice.rolls(count).for_each(|roll| rolls[roll] = value(roll));
        rolls
    }

    pub fn dice(&self) -> &'d Dice {
        self.dice
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = (Roll, T)> {
        self.dice.rolls(self.count).map(|roll| (roll, self[roll]))
    }
}

impl Rolls<'_, f64> {
    /// The chances after one more die, which shows one of these faces.
    pub fn with_die(&self, faces: &[u8]) -> Self {
        let count = self.count + 1;
        let mut next = Self { dice: self.dice, count, values: vec![0.0; self.dice.states(count)] };
        for (roll, chance) in self.iter().filter(|(_, chance)| *chance > 0.0) {
            faces.iter().for_each(|face| next[self.dice.with_face(roll, *face)] += chance / 6.0);
        }
        next
    }

    /// The mean value of each roll that still lacks a die.
    pub fn before_last_die(&self) -> Self {
        let mean = |roll| Dice::FACES.iter().map(|face| self[self.dice.with_face(roll, *face)]).sum::<f64>() / 6.0;
        Self::from_fn(self.dice, self.count - 1, mean)
    }

    pub fn add(&mut self, other: &Self) {
        self.values.iter_mut().zip(&other.values).for_each(|(own, other)| *own += other);
    }
}

impl<T> Rolls<'_, T> {
    fn place(&self, roll: Roll) -> usize {
        (roll.ones * (self.dice.most_sixes.min(self.count) + 1) + roll.sixes) * (self.count + 1) + roll.plain_hits
    }
}

impl<T> std::ops::Index<Roll> for Rolls<'_, T> {
    type Output = T;

    fn index(&self, roll: Roll) -> &T {
        &self.values[self.place(roll)]
    }
}

impl<T> std::ops::IndexMut<Roll> for Rolls<'_, T> {
    fn index_mut(&mut self, roll: Roll) -> &mut T {
        let place = self.place(roll);
        &mut self.values[place]
    }
}
