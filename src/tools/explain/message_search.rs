//! Searches what a customer has written, in all the files and pastes (the *items*) that they sent.
//!
//! A text may be a thread of mails, and its `ticket` is that text split into messages. The *current* messages
//! are about today's trouble, and the quoted *history* may be about an older one.

use super::evidence::Evidence;
use super::material::{CaseItemKind, Log};
use super::ticket::Message;
use crate::base::redact::Shown;

impl<'a> Evidence<'a> {
    /// The first value that `extract` finds in a current message, and the name of the item
    /// with that message.
    pub fn find_in_current_messages<T>(
        &self,
        extract: impl Fn(&'a Message) -> Option<T>,
    ) -> Option<(T, &'a Shown)> {
        for (text, item_name) in self.texts() {
            if let Some(value) = text.ticket.current_messages().find_map(&extract) {
                return Some((value, item_name));
            }
        }
        None
    }

    /// Like [`Self::find_in_current_messages`], but goes on to the quoted history if no current message has a
    /// value.
    pub fn find_in_all_messages<T>(
        &self,
        extract: impl Fn(&'a Message) -> Option<T>,
    ) -> Option<(T, &'a Shown)> {
        if let Some(in_current_message) = self.find_in_current_messages(&extract) {
            return Some(in_current_message);
        }

        for (text, item_name) in self.texts() {
            if let Some(value) = text.ticket.history().find_map(&extract) {
                return Some((value, item_name));
            }
        }
        None
    }

    /// The name of the first item with a current message for which `says` is true.
    pub fn item_that_says(&self, says: impl Fn(&Message) -> bool) -> Option<&'a Shown> {
        for (text, item_name) in self.texts() {
            if text.ticket.current_messages().any(&says) {
                return Some(item_name);
            }
        }
        None
    }

    /// Whether one of the texts is a log of Eigent's, and not just a message that was saved in a file.
    pub fn has_log(&self) -> bool {
        self.texts().any(|(text, _item_name)| text.is_eigent_log())
    }

    /// Each text with the name of its item: first the pastes, from the latest back, and then the text files.
    /// Every text is read as a [`Log`], even a mail.
    fn texts(&self) -> impl Iterator<Item = (&'a Log, &'a Shown)> {
        let pastes = self.items.iter().rev().filter(|item| item.kind == CaseItemKind::Paste);
        let files = self.items.iter().filter(|item| item.kind == CaseItemKind::Log);
        pastes.chain(files).filter_map(|item| Some((item.log()?, &item.name)))
    }
}
