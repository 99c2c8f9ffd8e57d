//! A macro for enums that a catalog writes as one of a few fixed words, such as `"low"` or `"responses"`.
//!
//! Serde's derive doesn't fit them: it would also accept `{"low": null}`, which Eigent rejects.

use std::fmt;

use serde::de::{self, Visitor};

/// Defines an enum from lines of the form `Variant = "word"`.
///
/// The enum gets `ALL`, `as_str` and `parse`. It is displayed, serialised and deserialised as its word.
macro_rules! word_enum {
    (
        $(#[$doc:meta])*
        pub enum $name:ident {
            $($variant:ident = $word:literal,)+
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant,)+
        }

        impl $name {
            const WORDS: &[&str] = &[$($word,)+];

            /// Every variant, in the order of declaration.
            #[allow(dead_code, reason = "not every such enum is iterated over")]
            pub const ALL: [Self; Self::WORDS.len()] = [$(Self::$variant,)+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            /// Accepts only the exact spelling.
            pub fn parse(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let visitor = $crate::upstream::eigent::word_enum::WordVisitor {
                    parse: Self::parse,
                    words: Self::WORDS,
                };
                deserializer.deserialize_str(visitor)
            }
        }
    };
}

pub(super) use word_enum;

/// Deserialises a string that is one of an enum's words, and nothing else.
pub(super) struct WordVisitor<T> {
    pub parse: fn(&str) -> Option<T>,
    /// The words that `parse` accepts, for error messages.
    pub words: &'static [&'static str],
}

impl<T> Visitor<'_> for WordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {}", self.words.join(", "))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
        match (self.parse)(word) {
            Some(variant) => Ok(variant),
            None => Err(E::custom(format_args!("expected one of {}", self.words.join(", ")))),
        }
    }
}
