//! The magic systems, and the rolls of the two base games that they stand on. In each system, `keys.rs` declares the
//! keys and measures, and `mod.rs` reads a cell and plays a lone caster's trial.

mod chant;
mod custom;
mod dance;
mod encounter;
mod hott;
mod pendragon;
mod plausible;
mod runequest;
mod smith;
mod sorcery;

use std::sync::OnceLock;

use crate::keys::{Defaults, System};
use crate::problem::{Problem, Result};
use crate::words::{fold, suggest};

pub const SYSTEMS: &[&System] = &[
    &plausible::SYSTEM,
    &hott::SYSTEM,
    &dance::SYSTEM,
    &smith::SYSTEM,
    &chant::SYSTEM,
    &sorcery::SYSTEM,
    &custom::SYSTEM,
    &encounter::SYSTEM,
];

impl System {
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = SYSTEMS.iter().find(|system| [system.name, system.title].map(fold).contains(&fold(name)));
        let remedy = || suggest(name, SYSTEMS.iter().map(|system| system.name));
        found.copied().ok_or_else(|| Problem::new(format!("unknown system `{name}`"), remedy()))
    }

    pub fn defaults(&self) -> &'static Defaults {
        static ALL: [OnceLock<Defaults>; SYSTEMS.len()] = [const { OnceLock::new() }; _];
        let index = SYSTEMS.iter().position(|system| system.name == self.name).expect("every system is in the list");
        ALL[index].get_or_init(|| Defaults::new(self.keys, self.worked_out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::{Key, Kind};
    use crate::problem::Place;

    /// What is written as text in a key's declaration, which the compiler cannot check.
    fn check(keys: &[Key]) -> usize {
        let mut checked = 0;
        for key in keys {
            for text in key.default().iter().chain(key.readings) {
                key.kind.read(text, &Place::whole(key.path, text)).unwrap();
                checked += 1;
            }
            for excluded in key.excludes {
                assert!(keys.iter().any(|other| other.path == *excluded && other.excludes.contains(&key.path)));
            }
            match key.kind {
                Kind::Choice(words, aliases) => assert!(aliases.iter().all(|(_, word)| words.contains(word))),
                Kind::Record(keys) | Kind::List { of: &Kind::Record(keys), .. } => checked += check(keys),
                _ => {}
            }
        }
        checked
    }

    #[test]
    fn defaults_readings_exclusions_and_aliases_suit_their_keys() {
        for system in SYSTEMS {
            assert!(check(system.keys) > 0, "{}", system.name);
        }
    }
}
