//! The edits that can be made to one entry, such as switching an effort on or off.
//!
//! An entry's fields depend on each other, so an edit also changes the fields that depend on it. For example,
//! `DeclareTransport(Responses, false)` removes Responses from the *transports*, the APIs that may carry a
//! request. If Responses was the default transport, Chat Completions takes its place, provided that the
//! entry declares it.
//!
//! The steps for transports are here, and those for efforts are in `effort_edits`.

use serde_json::{Value, json};

use super::entry_text::EntryText;
use crate::upstream::eigent::{Effort, Entry, Field, Transport};

/// One change to an entry. The form, the commands, the fixes and Verify all use these.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets one field, and changes no other.
    Set(Field, Value),
    /// Adds (`true`) or removes (`false`) a supported effort. The default effort follows, and so does the
    /// mapping, which says what each effort is sent as.
    SupportEffort(Effort, bool),
    /// Sends the first effort as the second.
    SendAs(Effort, Effort),
    /// Supports an effort and sends it as itself. Efforts that are sent as another follow if it is nearer:
    /// where `max` was sent as `high`, doing this for `xhigh` sends `max` as `xhigh`.
    SendAsAsked(Effort),
    /// Adds (`true`) or removes (`false`) a transport with its parameter name. The default transport and the
    /// one for tools follow.
    DeclareTransport(Transport, bool),
}

impl Edit {
    /// The edits that support `effort` and send it as `sent`.
    pub fn support_and_send_as((effort, sent): (Effort, Effort)) -> [Self; 2] {
        [Self::SupportEffort(effort, true), Self::SendAs(effort, sent)]
    }

    /// The edits that declare a transport and put it in `field`: the default transport, or the one for tools.
    pub fn declare_and_select(field: Field, transport: Transport) -> [Self; 2] {
        [Self::DeclareTransport(transport, true), Self::Set(field, json!(transport))]
    }
}

/// The entry after these edits. `None` if Eigent would reject it.
pub fn entry_after_edits(entry: &Entry, edits: impl IntoIterator<Item = Edit>) -> Option<Entry> {
    let mut text = EntryText(entry.to_value().to_string());
    for edit in edits {
        let no_earlier_versions = &[];
        text.edit(&edit, no_earlier_versions);
    }
    let (edited_entry, _length) = Entry::from_plain_text(&text.0)?;
    Some(edited_entry)
}

impl EntryText {
    /// Makes one edit. `earlier_versions` are earlier texts of this entry, the most recent first.
    ///
    /// An effort or a transport that is switched back on returns as it was in the most recent version that
    /// had it. That matters because the order of efforts and their mapping are part of the digest, the hash
    /// that must stay the same for interrupted tasks to resume.
    pub fn edit(&mut self, edit: &Edit, earlier_versions: &[Self]) {
        match *edit {
            Edit::Set(field, ref value) => self.set(field, value),
            Edit::SendAs(effort, sent) => self.send_as(effort, sent),
            Edit::SendAsAsked(effort) => self.send_as_asked(effort),
            Edit::SupportEffort(effort, true) => {
                let earlier = earlier_versions.iter().find(|text| text.efforts().contains(&effort));
                self.add_effort(effort, earlier);
            }
            Edit::SupportEffort(effort, false) => self.remove_effort(effort),
            Edit::DeclareTransport(transport, true) => {
                let earlier = earlier_versions.iter().find(|text| text.transports().contains(&transport));
                self.add_transport(transport, earlier);
            }
            Edit::DeclareTransport(transport, false) => self.remove_transport(transport),
        }
    }

    /// Declares a transport. `earlier` is a version of the entry that declared it, if there is one.
    fn add_transport(&mut self, transport: Transport, earlier: Option<&Self>) {
        let is_first_transport = self.transports().is_empty();
        self.set_key(Field::Transports, transport.as_str(), json!(transport.parameter()), earlier);

        // The fields that selected this transport earlier select it again.
        if let Some(earlier) = earlier {
            for field in [Field::DefaultTransport, Field::ToolsTransport] {
                if earlier.value(field) == transport.as_str() {
                    self.copy_field(field, earlier);
                }
            }
        }
        if is_first_transport && self.value(Field::DefaultTransport) != transport.as_str() {
            self.set(Field::DefaultTransport, &json!(transport));
        }
    }

    /// Removes a transport. If it was the one for tools, that becomes null. If it was the default, a
    /// remaining transport takes its place.
    fn remove_transport(&mut self, transport: Transport) {
        self.remove_key(Field::Transports, transport.as_str());
        if self.value(Field::ToolsTransport) == transport.as_str() {
            self.set(Field::ToolsTransport, &Value::Null);
        }

        let was_default = self.value(Field::DefaultTransport) == transport.as_str();
        if was_default && let Some(remaining) = self.transports().first() {
            self.set(Field::DefaultTransport, &json!(remaining));
        }
    }
}
