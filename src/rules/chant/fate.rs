//! What can become of an undead creature.

use std::hint::select_unpredictable;

use crate::dice::Play;

const HIGH_POW: i64 = 100;

/// Worst first, since a creature keeps the worst fate that it has met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u16)]
pub enum Fate {
    Destroyed,
    Stunned,
    Routed,
    Standing,
}

/// What a creature faces with the POW that it has left.
#[derive(Clone, Copy)]
pub struct Plight {
    has_roll: bool,
    /// In percent.
    chance_to_resist: i64,
    if_it_resists: Fate,
    otherwise: Fate,
}

impl Plight {
    pub fn certain(fate: Fate) -> Self {
        Self { has_roll: false, chance_to_resist: 0, if_it_resists: fate, otherwise: fate }
    }

    pub fn resisting(chance: i64, if_it_resists: Fate, otherwise: Fate) -> Self {
        Self { has_roll: true, chance_to_resist: chance, if_it_resists, otherwise }
    }
}

/// The plight at each usual POW, worked out once. No processor could predict one, so looking it up is much quicker
/// than branching to it.
pub struct Plights {
    /// From POW −1 up.
    usual: Vec<Plight>,
    rule: Box<dyn Fn(i64) -> Plight + Send + Sync>,
}

impl Plights {
    /// `rule` must give the same for every POW below 0.
    pub fn new(rule: impl Fn(i64) -> Plight + Send + Sync + 'static) -> Self {
        Self { usual: (-1..HIGH_POW).map(&rule).collect(), rule: Box::new(rule) }
    }

    /// Rolls for a creature with this POW left.
    #[inline(always)]
    pub fn fate(&self, pow: i64, play: &mut impl Play) -> Fate {
        let plight = match self.usual.get((pow.max(-1) + 1) as usize) {
            Some(plight) => plight,
            None => &self.unusual(pow),
        };
        let what = "Its POW against the chanter's";
        let resists = play.only_if(plight.has_roll, |play| play.roll_under(what, 100, plight.chance_to_resist));
        select_unpredictable(resists, plight.if_it_resists, plight.otherwise)
    }

    #[cold]
    fn unusual(&self, pow: i64) -> Plight {
        (self.rule)(pow)
    }
}

/// Some fates, a bit for each, so that asking for one takes no branch either.
#[derive(Clone, Copy)]
pub struct FateSet(u32);

impl FateSet {
    pub fn of(fates: &[Fate]) -> Self {
        Self(fates.iter().map(|&fate| 1 << fate as u32).sum())
    }

    pub fn has(self, fate: Fate) -> bool {
        self.0 >> fate as u32 & 1 == 1
    }
}

/// How many creatures have met each fate, in 16 bits apiece, so that the count stays in a register.
#[derive(Clone, Copy, Default)]
pub struct FateCount(u64);

impl FateCount {
    pub fn add(&mut self, fate: Fate) {
        self.0 += 1 << (16 * fate as u32);
    }

    pub fn of(self, fate: Fate) -> i64 {
        (self.0 >> (16 * fate as u32) & 0xffff) as i64
    }
}
