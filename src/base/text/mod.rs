//! Tools for plain text: decoding, escaping and searching it, and putting counts and lists into words.

mod decode;
pub mod escape;
mod filter;
mod regexes;
mod spelling;
mod words;

pub use decode::{Decoded, Encoding, decode, decode_owned};
pub use filter::WordFilter;
pub use regexes::{byte_regex, literal_regex, regex};
pub use spelling::{Guess, closest_word};
pub use words::{count, join, join_at_most, now, sentence, time_ago};
