//! What a chant needs for each of its levels.

use std::ops::Index;

use crate::problem::Result;

#[derive(Clone, Copy)]
pub enum Level {
    /// The one level of a chanter who has no plan. Nothing need be looked up for it, which a crypt's speed depends on.
    Only,
    Picked(i64),
}

/// Something for each level that can be chanted.
pub struct ByLevel<T> {
    highest: i64,
    of_highest: Option<T>,
    of_lower: Vec<Option<T>>,
}

impl<T> ByLevel<T> {
    /// `levels` are in ascending order.
    pub fn new(levels: &[i64], mut make: impl FnMut(i64) -> Result<T>) -> Result<Self> {
        let mut of_lower = Vec::new();
        for &level in levels {
            of_lower.resize_with(level as usize, || None);
            of_lower.push(Some(make(level)?));
        }
        Ok(Self { highest: levels.last().copied().unwrap_or(0), of_highest: of_lower.pop().flatten(), of_lower })
    }

    pub fn get(&self, level: Level) -> Option<&T> {
        match level {
            Level::Picked(level) if level != self.highest => self.of_lower.get(usize::try_from(level).ok()?)?.as_ref(),
            _ => self.of_highest.as_ref(),
        }
    }

    pub fn number(&self, level: Level) -> i64 {
        match level {
            Level::Only => self.highest,
            Level::Picked(level) => level,
        }
    }

    pub fn highest(&self) -> i64 {
        self.highest
    }
}

impl<T> Index<Level> for ByLevel<T> {
    type Output = T;

    fn index(&self, level: Level) -> &T {
        self.get(level).expect("only a level that was made ready is chanted")
    }
}
