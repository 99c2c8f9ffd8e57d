//! Turns bytes into text. Every reader of files does that here, so none of them has to handle a byte-order
//! mark.

use std::borrow::Cow;

/// The encoding that the bytes were written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    /// UTF-8 that starts with a byte-order mark.
    Utf8WithMark,
    /// UTF-16 in either byte order, which is known by its byte-order mark.
    Utf16,
}

/// Decoded text, without its byte-order mark.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// Whether some bytes weren't valid. The text has U+FFFD in their place.
    pub is_malformed: bool,
}

/// Decodes the bytes as UTF-8, unless a byte-order mark says that they are UTF-16.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, used_encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    let encoding = if !has_mark {
        Encoding::Utf8
    } else if used_encoding == encoding_rs::UTF_8 {
        Encoding::Utf8WithMark
    } else {
        Encoding::Utf16
    };
    Decoded { text, encoding, is_malformed }
}

/// Like [`decode`], but plain UTF-8 keeps its buffer, which halves the peak memory for a large file.
pub fn decode_owned(bytes: Vec<u8>) -> Decoded<'static> {
    let Decoded { text, encoding, is_malformed } = decode(&bytes);
    let is_plain_utf8 = encoding == Encoding::Utf8 && !is_malformed;
    let text = if is_plain_utf8 { String::from_utf8(bytes).unwrap_or_default() } else { text.into_owned() };
    Decoded { text: text.into(), encoding, is_malformed }
}
