//! The edits that can be made to one entry, such as switching an effort on or off.
//!
//! An entry's fields depend on each other: every supported effort needs a key in the mapping, which says what
//! it is sent as, and the defaults must be supported. So an edit also changes the fields that depend on it.
//!
//! An effort is *clamped* if it is sent as another, such as `max` as `high`. A *transport* is an API that
//! carries requests: Chat Completions or Responses.

use serde_json::{Map, Value, json};

use super::entry_text::EntryText;
use crate::upstream::eigent::{Effort, Entry, Field, Mapping, Transport};

/// One change to an entry. The form, the commands, the fixes and Verify all use these.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets one field, and changes no other.
    Set(Field, Value),
    /// Adds (`true`) or removes (`false`) a supported effort. The mapping and the default effort follow.
    SupportEffort(Effort, bool),
    /// Sends the first effort as the second.
    SendAs(Effort, Effort),
    /// Supports an effort and sends it as itself. Clamped efforts follow if it is nearer: where `max` was
    /// sent as `high`, doing this for `xhigh` sends `max` as `xhigh`.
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

    fn send_as(&mut self, effort: Effort, sent: Effort) {
        self.set_key(Field::Mapping, effort.as_str(), json!(sent), None);
    }

    /// Sends `effort` as itself, and moves the clamps that it is now nearest to.
    ///
    /// For example, if `xhigh` and `max` are sent as `high`, doing this for `xhigh` sends both as `xhigh`.
    fn send_as_asked(&mut self, effort: Effort) {
        let old_mapping = self.mapping();
        self.add_effort(effort, None);
        self.send_as(effort, effort);

        // `clamping_to` maps every effort to the nearest one that is sent. Only a clamp that followed this
        // rule is moved, so any other choice of the user's stays.
        let old_nearest = Mapping::clamping_to(&old_mapping.sent_efforts());
        let new_nearest = Mapping::clamping_to(&self.mapping().sent_efforts());
        for (asked, sent) in old_mapping.iter() {
            let was_clamped_to_nearest = asked != sent && old_nearest.get(asked) == Some(sent);
            if was_clamped_to_nearest && new_nearest.get(asked) == Some(effort) {
                self.send_as(asked, effort);
            }
        }
    }

    /// Supports an effort. `earlier` is a version of the entry that supported it, if there is one.
    fn add_effort(&mut self, effort: Effort, earlier: Option<&Self>) {
        let old_efforts = self.efforts();
        if old_efforts.contains(&effort) {
            return;
        }

        let order = match earlier {
            Some(earlier) => earlier.efforts(),
            None => Effort::ALL.to_vec(),
        };
        let mut items = self.effort_items();
        let position_of = |other: Effort| items.iter().position(|item| item == other.as_str());
        let index = insertion_index(effort, &order, position_of);
        items.insert(index, json!(effort));
        self.set(Field::Efforts, &Value::Array(items));

        let sent_earlier = earlier.and_then(|earlier| earlier.mapping().get(effort));
        let sent = self.mapping().get(effort).or(sent_earlier).unwrap_or(effort);
        self.set_key(Field::Mapping, effort.as_str(), json!(sent), earlier);

        self.update_default_after_adding(effort, &old_efforts, earlier);
    }

    /// Moves the default effort back if removing efforts had pushed it aside, or sets it if the entry had no
    /// effort at all. A default that the user has chosen since stays.
    ///
    /// For example, removing the default `high` makes `medium` the default, and adding `high` undoes that.
    fn update_default_after_adding(&mut self, added: Effort, old_efforts: &[Effort], earlier: Option<&Self>) {
        let current_default = self.default_effort();
        // The earlier version's default, if it has been removed from the efforts since: `high` above.
        let removed_default = earlier
            .and_then(Self::default_effort)
            .filter(|default| !old_efforts.contains(default));

        // That removal made the nearest effort the default, so any other default is the user's choice.
        let was_pushed_aside =
            removed_default.is_some_and(|default| default.nearest(old_efforts) == current_default);
        let needs_new_default = was_pushed_aside || old_efforts.is_empty();
        if !needs_new_default {
            return;
        }

        let wanted_default = removed_default.unwrap_or(added);
        // The removed default may still be unsupported, in which case the nearest effort stands in for it.
        let new_default = wanted_default.nearest(&self.efforts());
        let is_removed_default_back = new_default == removed_default;
        if let Some(earlier) = earlier
            && is_removed_default_back
        {
            // Copying leaves the key out again if the earlier version left it out.
            self.copy_field(Field::DefaultEffort, earlier);
        } else if new_default != current_default {
            self.set(Field::DefaultEffort, &json!(new_default));
        }
    }

    fn remove_effort(&mut self, effort: Effort) {
        let mut items = self.effort_items();
        items.retain(|item| item != effort.as_str());
        self.set(Field::Efforts, &Value::Array(items));
        self.remove_key(Field::Mapping, effort.as_str());

        let was_default = self.default_effort() == Some(effort);
        if was_default && let Some(nearest) = effort.nearest(&self.efforts()) {
            self.set(Field::DefaultEffort, &json!(nearest));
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

    /// The members of the mapping or of the transports. There are none if the field is not an object.
    fn members(&self, field: Field) -> Map<String, Value> {
        match self.value(field) {
            Value::Object(members) => members,
            _ => Map::new(),
        }
    }

    /// Sets one key of the mapping or of the transports. A new key goes where `earlier` had it, or else to
    /// its usual place.
    fn set_key(&mut self, field: Field, key: &str, value: Value, earlier: Option<&Self>) {
        let mut members = self.members(field);
        if let Some(old_value) = members.get_mut(key) {
            *old_value = value;
        } else {
            let earlier_members = earlier.map(|earlier| earlier.members(field)).unwrap_or_default();
            let order = if earlier_members.contains_key(key) {
                earlier_members.keys().map(String::as_str).collect()
            } else {
                usual_key_order()
            };
            let position_of = |other: &str| members.keys().position(|present| present == other);
            let index = insertion_index(key, &order, position_of);
            members.shift_insert(index, key.to_owned(), value);
        }
        self.set(field, &Value::Object(members));
    }

    /// Removes one key of the mapping or of the transports.
    fn remove_key(&mut self, field: Field, key: &str) {
        let mut members = self.members(field);
        members.shift_remove(key);
        self.set(field, &Value::Object(members));
    }
}

/// The usual order of the mapping's keys, followed by that of the transports' keys.
fn usual_key_order<'a>() -> Vec<&'a str> {
    let mut keys = Effort::ALL.map(Effort::as_str).to_vec();
    keys.extend(Transport::ALL.map(Transport::as_str));
    keys
}

/// Where `item` goes in a list: after the nearest item that precedes it in `order` and is in the list, or
/// else first. `position_of` finds an item in the list.
fn insertion_index<T: PartialEq + Copy>(
    item: T,
    order: &[T],
    position_of: impl Fn(T) -> Option<usize>,
) -> usize {
    let mut index = 0;
    for &other in order {
        if other == item {
            break;
        }
        if let Some(position) = position_of(other) {
            index = position + 1;
        }
    }
    index
}
