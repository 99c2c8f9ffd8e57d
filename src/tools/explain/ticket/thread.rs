//! A customer's text as a thread of messages, one of which reports today's trouble.
//!
//! A mail often has a few words of forwarding above the report, and older messages quoted below it. An error
//! or a version in those older messages may be long out of date.

use std::ops::Range;

use super::mail::split_into_messages;
use super::message::Message;

/// A text that is longer than this is a log, and not a customer's own words.
pub const MAX_TICKET_BYTES: usize = 64 << 10;

/// A message that is longer than this has something of its own to say, even if we don't understand it.
const MAX_GREETING_BYTES: usize = 400;

/// The messages of a mail or a chat.
#[derive(Debug, Default)]
pub struct Ticket {
    /// The newest comes first.
    messages: Vec<Message>,
    /// The index of the message that reports today's trouble. Those before it only forward it, and those
    /// after it are history.
    current: usize,
}

impl Ticket {
    /// Splits a text into messages. `printed_errors` are the spans of errors that a program printed. They are
    /// blanked out byte for byte, so that only the customer's words remain and no offset moves.
    ///
    /// The newest message counts as the current one until [`Self::find_current`] is called.
    pub fn read(text: &str, printed_errors: impl Iterator<Item = Range<usize>>) -> Self {
        if text.len() > MAX_TICKET_BYTES {
            return Self::default();
        }
        let mut own_words = text.to_owned();
        for span in printed_errors {
            let blanks: String = text[span.clone()].bytes().map(blank_out).collect();
            own_words.replace_range(span, &blanks);
        }
        Self { messages: split_into_messages(&own_words), current: 0 }
    }

    /// Makes the newest message that reports something the current one. `error_offsets` are where the text
    /// has a printed error, or a program's notice that something failed.
    pub fn find_current(&mut self, error_offsets: &[usize]) {
        let first_report = self
            .messages
            .iter()
            .position(|message| reports_something(message, error_offsets));
        self.current = first_report.unwrap_or(0);
    }

    /// The current message, and then those that forward it.
    pub fn current_messages(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().take(self.current + 1).rev()
    }

    /// The messages that are older than the current one, the newest first.
    pub fn history(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().skip(self.current + 1)
    }

    /// Whether this offset of the text is in a message that is older than the current one.
    pub fn is_in_history(&self, offset: usize) -> bool {
        self.history().any(|message| message.contains_offset(offset))
    }
}

/// A space in place of one byte of a printed error. Line breaks, a mail's `>` marks and braces stay, so that
/// the messages and any JSON keep their shape.
fn blank_out(byte: u8) -> char {
    if b"\n>{}".contains(&byte) { char::from(byte) } else { ' ' }
}

/// Whether a message does more than greet or forward.
fn reports_something(message: &Message, error_offsets: &[usize]) -> bool {
    message.symptom().is_some()
        || message.says_solved()
        || message.text.len() > MAX_GREETING_BYTES
        || error_offsets.iter().any(|&offset| message.contains_offset(offset))
}
