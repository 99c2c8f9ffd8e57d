//! Efforts, transports and the mapping between asked and sent efforts.

use std::fmt::{self, Display};

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::names::norm;

/// A closed set of words. Serde's derive would also take `{"low": null}`, which Eigent refuses.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: [Self; [$($word),+].len()] = [$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }

            /// The exact spelling only.
            pub fn parse(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)+ _ => None }
            }
        }

        impl Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(WordVisitor { parse: Self::parse, words: &[$($word),+] })
            }
        }
    };
}

words! {
    /// A thinking effort, weakest first.
    Effort { Low = "low", Medium = "medium", High = "high", Xhigh = "xhigh", Max = "max" }
}

words! {
    /// The provider API that carries a request.
    Transport { Chat = "chat_completions", Responses = "responses" }
}

words! {
    /// The request field that carries an effort.
    Parameter { Flat = "reasoning_effort", Nested = "reasoning.effort" }
}

struct WordVisitor<T> {
    parse: fn(&str) -> Option<T>,
    words: &'static [&'static str],
}

impl<T> Visitor<'_> for WordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {}", self.words.join(", "))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
        (self.parse)(word).ok_or_else(|| E::custom(format_args!("expected one of {}", self.words.join(", "))))
    }
}

impl Effort {
    /// A request's `thinking_effort`, the one place where Eigent forgives case, padding and aliases.
    pub fn requested(text: &str) -> Option<Self> {
        match norm(text).as_str() {
            "light" => Some(Self::Low),
            "extra_high" | "extra high" => Some(Self::Xhigh),
            "ultra" => Some(Self::Max),
            other => Self::parse(other),
        }
    }

    /// The closest of `among`, the lower on a tie.
    pub fn nearest(self, among: &[Self]) -> Option<Self> {
        let rank = |other: &Self| ((*other as u8).abs_diff(self as u8), *other);
        among.iter().copied().min_by_key(rank)
    }
}

impl Transport {
    /// The only parameter name that Eigent allows for this transport.
    pub fn parameter(self) -> &'static str {
        Parameter::ALL[self as usize].as_str()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Chat => "Chat Completions",
            Self::Responses => "Responses",
        }
    }
}

/// What the provider receives for each supported effort. Key order carries no meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mapping([Option<Effort>; 5]);

impl Mapping {
    pub fn identity(efforts: &[Effort]) -> Self {
        efforts.iter().map(|&effort| (effort, effort)).collect()
    }

    /// All five efforts. One that is not among `levels` is sent as the nearest below it, or else as the lowest.
    pub fn onto(levels: &[Effort]) -> Self {
        let sent = |effort| levels.iter().filter(|level| **level <= effort).max().or(levels.iter().min());
        Effort::ALL
            .into_iter()
            .filter_map(|effort| Some((effort, *sent(effort)?)))
            .collect()
    }

    /// Each level that some effort is sent as, from the lowest.
    pub fn sent_levels(&self) -> Vec<Effort> {
        Effort::ALL.into_iter().filter(|&level| self.0.contains(&Some(level))).collect()
    }

    pub fn get(&self, effort: Effort) -> Option<Effort> {
        self.0[effort as usize]
    }

    pub fn set(&mut self, effort: Effort, sent: Option<Effort>) {
        self.0[effort as usize] = sent;
    }

    /// Pairs of asked and sent effort, ascending.
    pub fn iter(&self) -> impl Iterator<Item = (Effort, Effort)> {
        let pair = |effort| Some((effort, self.get(effort)?));
        Effort::ALL.into_iter().filter_map(pair)
    }
}

impl FromIterator<(Effort, Effort)> for Mapping {
    fn from_iter<I: IntoIterator<Item = (Effort, Effort)>>(pairs: I) -> Self {
        let mut mapping = Self::default();
        for (effort, sent) in pairs {
            mapping.set(effort, Some(sent));
        }
        mapping
    }
}

impl Serialize for Mapping {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// The members of an object. A repeated key is an error, so that callers notice it.
pub(super) struct Pairs<K, V>(pub Vec<(K, V)>);

impl<'de, K: Deserialize<'de> + PartialEq, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, K: Deserialize<'de> + PartialEq, V: Deserialize<'de>> Visitor<'de> for Pairs<K, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            if self.0.iter().any(|(earlier, _)| *earlier == key) {
                return Err(de::Error::custom("repeated key"));
            }
            self.0.push((key, value));
        }
        Ok(self)
    }
}
