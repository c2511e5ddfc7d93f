//! The magic systems. Each describes its own keys and measures, and plays a trial by asking a `Play` for its rolls.

mod chant;
mod custom;
mod dance;
mod hott;
mod key;
mod map;
mod measure;
mod pendragon;
mod plausible;
mod rule;
mod runequest;
mod settings;
mod smith;
mod sorcery;
mod value;

pub use key::{Absent, Key, Kind};
pub use map::{Ground, Map, Point, Stream};
pub use measure::{Measure, MeasureInfo, MeasureSpec, Role, Unit};
pub use rule::{Flow, Refusal, Rule, RuleUser, System};
pub use settings::{Findings, Settings};
pub use value::{Setting, Value, read_number, read_whole};

macro_rules! systems {
    ($($name:ident),*) => {


        pub const SYSTEMS: &[&System] = &[$(&$name::SYSTEM),*];

        impl System {
            /// Makes one cell's rule from its settings, and hands it to `user`.
            pub fn read<U: RuleUser>(&self, settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
                $(if self.name == $name::SYSTEM.name {
                    return $name::read(settings, user);
                })*
                unreachable!("every system is in the list")
            }
        }
    };
}

systems!(plausible, hott, dance, smith, chant, sorcery, custom);
