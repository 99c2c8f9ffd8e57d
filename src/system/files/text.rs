//! Turns a file's bytes into text, and the text into a parsed document.
//!
//! For example, UTF-16 with a byte-order mark gives a [`Text`] that remembers that encoding. Bytes that
//! decode to a NUL give [`ReadError::Binary`], and parsing an endless `[[[[` gives `TooDeep`.

use std::borrow::Cow;

use super::error::ReadError;
use crate::base::json::is_too_deep;
use crate::base::text::{Decoded, Encoding, decode, decode_owned};
use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;

/// How much of the input's start is enough to see that it is binary or nests without end.
pub(super) const START_BYTES: usize = 64 * 1024;

/// A file's decoded text, and the encoding that it was stored in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    pub encoding: Encoding,
}

impl Text {
    /// Decodes the bytes, unless they are binary or not valid in their encoding.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, ReadError> {
        let Decoded { text, encoding, is_malformed } = decode_owned(bytes);
        if text.contains('\0') {
            return Err(ReadError::Binary);
        }
        if is_malformed {
            // Decoding has put a replacement character in the place of each invalid sequence.
            let valid_start = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let line = valid_start.matches('\n').count() + 1;
            return Err(ReadError::NotUtf8 { line });
        }
        Ok(Self { text: text.into_owned(), encoding })
    }

    /// Parses the text. Broken JSON still gives a document, and only too deep a nesting is an error.
    pub fn into_document(self, kind: Option<FileKind>) -> Result<Document, ReadError> {
        // Endless nesting shows at the start, and parsing it would cost as much memory again as the text.
        let start = &self.text[..self.text.floor_char_boundary(START_BYTES)];
        if is_too_deep(start) {
            return Err(ReadError::TooDeep);
        }

        let document = Document::read(self.text, self.encoding, kind);
        if document.is_too_deep() {
            return Err(ReadError::TooDeep);
        }
        Ok(document)
    }
}

/// Fails if the first bytes of an input show that it is binary.
pub(super) fn check_text_start(start: &[u8]) -> Result<(), ReadError> {
    decode_unless_binary(start)?;
    Ok(())
}

/// Fails if the first bytes of an input show that it is binary or nests too deeply.
pub(super) fn check_document_start(start: &[u8]) -> Result<(), ReadError> {
    let text = decode_unless_binary(start)?;
    if is_too_deep(&text) {
        return Err(ReadError::TooDeep);
    }
    Ok(())
}

fn decode_unless_binary(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let text = decode(bytes).text;
    if text.contains('\0') {
        return Err(ReadError::Binary);
    }
    Ok(text)
}
