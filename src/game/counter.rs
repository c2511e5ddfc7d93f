//! The running totals that a rule keeps for a trial.

/// The number of one of a rule's totals. Each total starts a trial at 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counter(pub usize);

/// Declares an enum of a rule's counters. With `after`, they are numbered on from those of another such enum. `END` is
/// the number of counters up to and with these.
macro_rules! counters {
    ($visibility:vis enum $name:ident $(after $earlier:ident)? { $($(#[$doc:meta])* $variant:ident),* $(,)? }) => {
        #[derive(Clone, Copy)]
        $visibility enum $name {
            $($(#[$doc])* $variant),*
        }

        impl $name {
            const FIRST: usize = 0 $(+ $earlier::END)?;
            const END: usize = Self::FIRST + [$(Self::$variant),*].len();
        }

        impl From<$name> for $crate::game::Counter {
            fn from(counter: $name) -> Self {
                Self($name::FIRST + counter as usize)
            }
        }
    };
}

pub(crate) use counters;
