//! A cell's ground plan, in terms that no single system owns.

pub type Point = [f64; 2];

#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    pub ground: Ground,
    pub caster: Point,
    pub target: Point,
    /// The radius of the spell's effect around the target.
    pub radius: f64,
}

/// What is the same whoever casts at whom.
#[derive(Debug, Clone, PartialEq)]
pub struct Ground {
    /// The unit of distance, in the plural.
    pub unit: &'static str,
    /// What a warden is called in the game.
    pub warden_word: &'static str,
    pub wardens: Vec<Warden>,
    pub reach: f64,
    pub streams: Vec<Water>,
}

/// Someone who hinders magic nearby.
#[derive(Debug, Clone, PartialEq)]
pub struct Warden {
    pub name: Option<String>,
    pub at: Point,
    pub hostile: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Water {
    pub name: Option<String>,
    pub running: bool,
    pub path: Vec<Point>,
}
