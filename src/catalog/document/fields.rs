//! Reading and changing the fields of one entry, valid or not.

use serde_json::{Map, Value, json};

use crate::base::json::{Node, Object};
use crate::upstream::eigent::{Effort, Entry, Field, Mapping, Transport};

pub fn field_keys() -> [&'static str; 10] {
    Field::ALL.map(Field::key)
}

/// One change to an entry, whoever asks for it: the form, a command, a cure or Verify.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Set(Field, Value),
    /// Also keeps the mapping and the default in step.
    Effort(Effort, bool),
    Map(Effort, Effort),
    /// Supports an effort and sends it as itself. The clamps that went to the nearest effort follow.
    SendAsAsked(Effort),
    /// Also fills in the parameter name, and moves whatever selected the transport.
    Transport(Transport, bool),
}

impl Edit {
    /// Supports an effort, and sends it as `sent`.
    pub fn sending((effort, sent): (Effort, Effort)) -> [Self; 2] {
        [Self::Effort(effort, true), Self::Map(effort, sent)]
    }

    /// Declares a transport, and makes it the default or the one for tools.
    pub fn using(field: Field, transport: Transport) -> [Self; 2] {
        [Self::Transport(transport, true), Self::Set(field, json!(transport))]
    }
}

/// The entry after these edits. `None` if Eigent would refuse it.
pub fn edited(entry: &Entry, edits: impl IntoIterator<Item = Edit>) -> Option<Entry> {
    let mut text = EntryText(entry.to_value().to_string());
    edits.into_iter().for_each(|edit| text.edit(&edit, &[]));
    Entry::from_plain_text(&text.0).map(|(entry, _)| entry)
}

/// A copy of an entry's text to work on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryText(pub String);

impl EntryText {
    fn object(&self) -> Option<Object<'_>> {
        Node::whole(&self.0).object()
    }

    pub fn is_object(&self) -> bool {
        self.0.starts_with('{')
    }

    pub fn node(&self, field: Field) -> Option<Node<'_>> {
        self.object()?.get(field.key())
    }

    /// The value that counts, which for an absent key is its default.
    pub fn value(&self, field: Field) -> Value {
        match (self.node(field), field) {
            (Some(node), _) => node.to_value().unwrap_or_default(),
            (None, Field::DefaultEffort) => json!(Effort::Medium),
            (None, Field::DefaultTransport) => json!(Transport::Chat),
            (None, _) => Value::Null,
        }
    }

    /// The listed efforts that are spelt correctly, in order.
    pub fn efforts(&self) -> Vec<Effort> {
        let listed = self.value(Field::Efforts);
        listed.as_array().into_iter().flatten().filter_map(as_effort).collect()
    }

    pub fn default_effort(&self) -> Option<Effort> {
        as_effort(&self.value(Field::DefaultEffort))
    }

    pub fn transports(&self) -> Vec<Transport> {
        let declared = self.value(Field::Transports);
        Transport::ALL
            .into_iter()
            .filter(|transport| declared.get(transport.as_str()).is_some())
            .collect()
    }

    pub fn set(&mut self, field: Field, value: &Value) {
        if let Some(object) = self.object() {
            self.0 = object.set(field.key(), value, &field_keys()).applied_to(&self.0);
        }
    }

    /// Gives a field the value that it has in `earlier`, leaving the key out if `earlier` does.
    pub fn restore(&mut self, field: Field, earlier: &Self) {
        if earlier.node(field).is_some() {
            return self.set(field, &earlier.value(field));
        }
        while let Some(splice) = self.object().and_then(|o| Some(o.children().remove(o.index(field.key())?)))
        {
            self.0 = splice.applied_to(&self.0);
        }
    }

    /// Makes the text say `entry`, changing only the fields that differ.
    pub fn become_entry(&mut self, entry: &Entry) {
        let known = Entry::from_plain_text(&self.0).map(|(known, _)| known.differences(entry));
        for field in known.unwrap_or(Field::ALL.to_vec()) {
            let (value, written) = (entry.value(field), self.value(field));
            let same_version =
                field == Field::SchemaVersion && crate::upstream::eigent::is_version_one(&written);
            if written != value && !same_version {
                self.set(field, &value);
            }
        }
    }

    /// `earlier` holds versions of this entry, nearest first. Switching something back on restores it
    /// as the first of them had it, because order and mapping are part of the digest.
    pub fn edit(&mut self, edit: &Edit, earlier: &[Self]) {
        match *edit {
            Edit::Set(field, ref value) => self.set(field, value),
            Edit::Map(effort, sent) => self.put(Field::Mapping, effort.as_str(), Some(json!(sent)), None),
            Edit::SendAsAsked(effort) => self.send_as_asked(effort),
            Edit::Effort(effort, true) => {
                self.add_effort(effort, earlier.iter().find(|text| text.efforts().contains(&effort)));
            }
            Edit::Effort(effort, false) => self.remove_effort(effort),
            Edit::Transport(transport, true) => {
                self.add_transport(
                    transport,
                    earlier.iter().find(|text| text.transports().contains(&transport)),
                );
            }
            Edit::Transport(transport, false) => self.remove_transport(transport),
        }
    }

    fn mapping(&self) -> Mapping {
        let written = self.value(Field::Mapping);
        Effort::ALL
            .into_iter()
            .filter_map(|effort| Some((effort, as_effort(&written[effort.as_str()])?)))
            .collect()
    }

    fn send_as_asked(&mut self, effort: Effort) {
        let before = self.mapping();
        self.add_effort(effort, None);
        self.edit(&Edit::Map(effort, effort), &[]);
        let (nearest_before, nearest_now) =
            (Mapping::onto(&before.sent_levels()), Mapping::onto(&self.mapping().sent_levels()));
        for (other, sent) in before.iter() {
            if other != sent
                && nearest_before.get(other) == Some(sent)
                && nearest_now.get(other) == Some(effort)
            {
                self.edit(&Edit::Map(other, effort), &[]);
            }
        }
    }

    fn add_effort(&mut self, effort: Effort, earlier: Option<&Self>) {
        let before = self.efforts();
        if before.contains(&effort) {
            return;
        }
        let order = earlier.map_or(Effort::ALL.to_vec(), Self::efforts);
        let mut listed = self.value(Field::Efforts).as_array().cloned().unwrap_or_default();
        let at = place(effort, &order, |other| listed.iter().position(|item| item == other.as_str()));
        listed.insert(at, json!(effort));
        self.set(Field::Efforts, &Value::Array(listed));

        let sent = |text: &Self| as_effort(&text.value(Field::Mapping)[effort.as_str()]);
        let sent = sent(self).or_else(|| sent(earlier?)).unwrap_or(effort);
        self.put(Field::Mapping, effort.as_str(), Some(json!(sent)), earlier);

        // A default that was pushed aside moves back; one that the user chose since stays.
        let now = self.default_effort();
        let wanted = earlier.and_then(Self::default_effort).filter(|wanted| !before.contains(wanted));
        if before.is_empty() || wanted.is_some_and(|wanted| wanted.nearest(&before) == now) {
            let best = wanted.unwrap_or(effort).nearest(&self.efforts());
            match earlier {
                Some(earlier) if best == wanted => self.restore(Field::DefaultEffort, earlier),
                _ if best != now => self.set(Field::DefaultEffort, &json!(best)),
                _ => {}
            }
        }
    }

    fn remove_effort(&mut self, effort: Effort) {
        let mut listed = self.value(Field::Efforts).as_array().cloned().unwrap_or_default();
        listed.retain(|item| item != effort.as_str());
        self.set(Field::Efforts, &Value::Array(listed));
        self.put(Field::Mapping, effort.as_str(), None, None);
        if let Some(nearest) = effort
            .nearest(&self.efforts())
            .filter(|_| self.default_effort() == Some(effort))
        {
            self.set(Field::DefaultEffort, &json!(nearest));
        }
    }

    fn add_transport(&mut self, transport: Transport, earlier: Option<&Self>) {
        let was_empty = self.transports().is_empty();
        self.put(Field::Transports, transport.as_str(), Some(json!(transport.parameter())), earlier);
        for field in [Field::DefaultTransport, Field::ToolsTransport] {
            if let Some(earlier) = earlier.filter(|earlier| earlier.value(field) == transport.as_str()) {
                self.restore(field, earlier);
            }
        }
        if was_empty && self.value(Field::DefaultTransport) != transport.as_str() {
            self.set(Field::DefaultTransport, &json!(transport));
        }
    }

    fn remove_transport(&mut self, transport: Transport) {
        self.put(Field::Transports, transport.as_str(), None, None);
        if self.value(Field::ToolsTransport) == transport.as_str() {
            self.set(Field::ToolsTransport, &Value::Null);
        }
        let was_default = self.value(Field::DefaultTransport) == transport.as_str();
        if let Some(other) = self.transports().first().filter(|_| was_default) {
            self.set(Field::DefaultTransport, &json!(other));
        }
    }

    /// Sets or removes one key of the mapping or the transports.
    fn put(&mut self, field: Field, key: &str, value: Option<Value>, earlier: Option<&Self>) {
        let object = |text: &Self| text.value(field).as_object().cloned().unwrap_or_default();
        let mut map: Map<_, _> = object(self);
        match value {
            None => drop(map.shift_remove(key)),
            Some(value) if map.contains_key(key) => map[key] = value,
            Some(value) => {
                let had = earlier.map(object).filter(|had| had.contains_key(key));
                let usual = Effort::ALL
                    .map(Effort::as_str)
                    .into_iter()
                    .chain(Transport::ALL.map(Transport::as_str));
                let order: Vec<&str> = match &had {
                    Some(had) => had.keys().map(String::as_str).collect(),
                    None => usual.collect(),
                };
                let at = place(key, &order, |other| map.keys().position(|known| known == other));
                map.shift_insert(at, key.to_owned(), value);
            }
        }
        self.set(field, &Value::Object(map));
    }
}

fn as_effort(value: &Value) -> Option<Effort> {
    Effort::parse(value.as_str()?)
}

/// Where `item` goes: after the nearest item that precedes it in `order` and is present.
fn place<T: PartialEq + Copy>(item: T, order: &[T], position: impl Fn(T) -> Option<usize>) -> usize {
    let before = order.iter().take_while(|other| **other != item);
    before.filter_map(|other| position(*other)).last().map_or(0, |at| at + 1)
}
