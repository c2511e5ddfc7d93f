//! Shorthand for the three lists that a system declares, so that each name in them is written once.

/// Declares each key as a constant, and lists them all in order under the first name.
macro_rules! keys {
    ($list:ident: $($name:ident: $type:ty = $key:expr;)*) => {
        $(pub const $name: $crate::rules::Key<$type> = $key;)*
        pub const $list: &[$crate::rules::Key] = &[$($name.untyped()),*];
    };
}

/// Declares an enum whose variants users choose by these words.
macro_rules! choices {
    (pub enum $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($variant),*
        }

        impl $crate::rules::typed::Choice for $name {
            const WORDS: &[&str] = &[$($word),*];

            fn named(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

/// Declares an enum of a rule's counters. With `after`, they are numbered on from those of another such enum. `END` is
/// the number of counters up to and with these.
macro_rules! counters {
    (enum $name:ident $(after $earlier:ident)? { $($(#[$doc:meta])* $variant:ident),* $(,)? }) => {
        #[derive(Clone, Copy)]
        enum $name {
            $($(#[$doc])* $variant),*
        }

        impl $name {
            const FIRST: usize = 0 $(+ $earlier::END)?;
            const END: usize = Self::FIRST + [$(Self::$variant),*].len();
        }

        impl From<$name> for $crate::dice::Counter {
            fn from(counter: $name) -> Self {
                Self($name::FIRST + counter as usize)
            }
        }
    };
}

pub(super) use {choices, counters, keys as declare_keys};
