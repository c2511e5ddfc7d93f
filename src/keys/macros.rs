//! Shorthand for the lists that a system declares, so that each name in them is written once.

/// Declares each key as a constant, and lists them all in order under the first name.
macro_rules! keys {
    ($list:ident: $($name:ident: $type:ty = $key:expr;)*) => {
        $(pub const $name: $crate::keys::Key<$type> = $key;)*
        pub const $list: &[$crate::keys::Key] = &[$($name.untyped()),*];
    };
}

/// Declares an enum whose variants users choose by these words.
macro_rules! choices {
    (pub enum $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name {
            $($variant),*
        }

        impl $crate::keys::typed::NamedByWords for $name {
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

pub(crate) use {choices, keys as declare_keys};
