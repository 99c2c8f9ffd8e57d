//! Turning bytes into text. Every reader does it here, so none meets a byte-order mark.

use std::borrow::Cow;

/// How the bytes were written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16,
}

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// Some bytes were not valid, and the text has U+FFFD in their place.
    pub is_malformed: bool,
}

/// UTF-8, unless a byte-order mark says UTF-16.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, used, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let encoding = match encoding_rs::Encoding::for_bom(bytes) {
        None => Encoding::Utf8,
        Some(_) if used == encoding_rs::UTF_8 => Encoding::Utf8WithMark,
        Some(_) => Encoding::Utf16,
    };
    Decoded { text, encoding, is_malformed }
}

/// The same, but plain UTF-8 keeps its buffer, which halves the peak memory of a large file.
pub fn decode_owned(bytes: Vec<u8>) -> Decoded<'static> {
    let Decoded { text, encoding, is_malformed } = decode(&bytes);
    let is_plain = encoding == Encoding::Utf8 && !is_malformed;
    let text = if is_plain { String::from_utf8(bytes).unwrap_or_default() } else { text.into_owned() };
    Decoded { text: text.into(), encoding, is_malformed }
}
