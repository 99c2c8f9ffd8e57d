//! The edits that can be made to one entry, such as switching an effort on or off.
//!
//! An entry's fields depend on each other, so an edit also changes the fields that depend on it. For example,
//! `RemoveTransport(Responses)` removes Responses from the *transports*, the APIs that may carry a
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
    /// Supports an effort, and gives it a place in the mapping, which says what each effort is sent as.
    AddEffort(Effort),
    /// Stops supporting an effort. If it was the default, the nearest one takes over.
    RemoveEffort(Effort),
    /// Sends the first effort as the second.
    SendAs(Effort, Effort),
    /// Supports an effort and sends it as itself. Efforts that are sent as another follow if it is nearer:
    /// where `max` was sent as `high`, doing this for `xhigh` sends `max` as `xhigh`.
    SendAsAsked(Effort),
    /// Declares a transport, with its parameter name.
    AddTransport(Transport),
    /// Stops declaring a transport. What used it moves to the other one.
    RemoveTransport(Transport),
}

impl Edit {
    /// The edit for an effort's tick box.
    pub fn switch_effort(effort: Effort, is_on: bool) -> Self {
        if is_on { Self::AddEffort(effort) } else { Self::RemoveEffort(effort) }
    }

    /// The edit for a transport's tick box.
    pub fn switch_transport(transport: Transport, is_on: bool) -> Self {
        if is_on { Self::AddTransport(transport) } else { Self::RemoveTransport(transport) }
    }

    /// The edits that support `effort` and send it as `sent`.
    pub fn support_and_send_as((effort, sent): (Effort, Effort)) -> [Self; 2] {
        [Self::AddEffort(effort), Self::SendAs(effort, sent)]
    }

    /// The edits that declare a transport and put it in `field`: the default transport, or the one for tools.
    pub fn declare_and_select(field: Field, transport: Transport) -> [Self; 2] {
        [Self::AddTransport(transport), Self::Set(field, json!(transport))]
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
            Edit::AddEffort(effort) => {
                let earlier = earlier_versions.iter().find(|text| text.efforts().contains(&effort));
                self.add_effort(effort, earlier);
            }
            Edit::RemoveEffort(effort) => self.remove_effort(effort),
            Edit::AddTransport(transport) => {
                let earlier = earlier_versions.iter().find(|text| text.transports().contains(&transport));
                self.add_transport(transport, earlier);
            }
            Edit::RemoveTransport(transport) => self.remove_transport(transport),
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
