//! One undead creature, and what has become of it.

/// Each fate is worse than the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Standing,
    Routed,
    Stunned,
    Destroyed,
}

/// A fate and, for a stun, the level that caused it. A worse plight is a greater number, so `max` keeps the worse one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plight(u16);

/// A level needs its own square in the staff, so every level fits in these low bits of a plight.
const LEVEL_BITS: u32 = 14;

impl Plight {
    pub const STANDING: Self = Self::of(Fate::Standing);
    pub const ROUTED: Self = Self::of(Fate::Routed);
    pub const DESTROYED: Self = Self::of(Fate::Destroyed);

    /// A stun has no level here.
    pub const fn of(fate: Fate) -> Self {
        Self((fate as u16) << LEVEL_BITS)
    }

    pub fn stunned_at(level: i64) -> Self {
        Self(Self::of(Fate::Stunned).0 | level as u16)
    }

    pub fn fate(self) -> Fate {
        match self.0 >> LEVEL_BITS {
            0 => Fate::Standing,
            1 => Fate::Routed,
            2 => Fate::Stunned,
            _ => Fate::Destroyed,
        }
    }

    /// It is 0 for any fate but a stun.
    pub fn stun_level(self) -> u16 {
        self.0 % (1 << LEVEL_BITS)
    }
}

/// A creature's POW, ward, place and plight, packed into one word in that order. As separate fields they are copied one at a
/// time, and the crypt of benches/workloads takes 1.5 times as long or more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Creature(u64);

/// That leaves room for a POW of a million above it, and a ward of a thousand below.
const POW_FROM_BIT: u32 = 43;

impl Creature {
    /// No creature starts with a POW below 1.
    pub fn new(pow: i64, place: u16) -> Self {
        Self(u64::from(place) << 16).with(pow.max(1), Plight::STANDING)
    }

    /// The same creature under a Protect of that level.
    pub fn warded(self, level: u16) -> Self {
        Self(self.0 | u64::from(level) << 32)
    }

    /// The same creature after a change. A POW below 0 is kept as 0.
    pub fn with(self, pow: i64, plight: Plight) -> Self {
        const WARD_AND_PLACE: u64 = (1 << POW_FROM_BIT) - (1 << 16);
        Self((pow.max(0) as u64) << POW_FROM_BIT | self.0 & WARD_AND_PLACE | u64::from(plight.0))
    }

    pub fn pow(self) -> i64 {
        (self.0 >> POW_FROM_BIT) as i64
    }

    /// What it adds to its POW in a roll against the chanter's.
    pub fn ward(self) -> i64 {
        (self.0 % (1 << POW_FROM_BIT)) as i64 >> 32
    }

    /// Its place in the list.
    pub fn place(self) -> u16 {
        (self.0 >> 16) as u16
    }

    pub fn moved_to(self, place: u16) -> Self {
        Self(self.0 & !(0xffff << 16) | u64::from(place) << 16)
    }

    pub fn plight(self) -> Plight {
        Plight(self.0 as u16)
    }

    pub fn fate(self) -> Fate {
        self.plight().fate()
    }

    pub fn stun_level(self) -> u16 {
        self.plight().stun_level()
    }
}
