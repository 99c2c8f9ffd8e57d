//! Adds, removes and redirects an entry's efforts, and keeps the three fields for them in step.
//!
//! Those fields are the list of supported efforts, the default effort, and the *mapping*, which says what
//! each effort is sent as. For example, take an entry that supports `medium` and `high`, with the default
//! `high`. Removing `high` takes it out of the list and the mapping, and makes `medium` the default. Adding
//! it again restores all three, given `earlier`: a version of the entry from when it supported `high`.

use serde_json::{Value, json};

use super::entry_text::EntryText;
use super::nested_keys::insertion_index;
use crate::upstream::eigent::{Effort, Field, Mapping};

impl EntryText {
    /// Supports an effort, unless it is supported already.
    pub(super) fn add_effort(&mut self, effort: Effort, earlier: Option<&Self>) {
        let old_efforts = self.efforts();
        if old_efforts.contains(&effort) {
            return;
        }
        self.add_to_effort_list(effort, earlier);
        self.add_to_mapping(effort, earlier);
        self.update_default_after_adding(effort, &old_efforts, earlier);
    }

    /// Lists an effort where `earlier` had it, or else in order from `low` to `max`.
    fn add_to_effort_list(&mut self, effort: Effort, earlier: Option<&Self>) {
        let order = match earlier {
            Some(earlier) => earlier.efforts(),
            None => Effort::ALL.to_vec(),
        };
        let mut items = self.effort_items();
        let position_of = |other: Effort| items.iter().position(|item| item == other.as_str());
        let index = insertion_index(effort, &order, position_of);
        items.insert(index, json!(effort));
        self.set(Field::Efforts, &Value::Array(items));
    }

    /// Maps an effort to what it is sent as now, or else to what `earlier` sent it as, or else to itself.
    fn add_to_mapping(&mut self, effort: Effort, earlier: Option<&Self>) {
        let sent_earlier = earlier.and_then(|earlier| earlier.mapping().get(effort));
        let sent = self.mapping().get(effort).or(sent_earlier).unwrap_or(effort);
        self.set_key(Field::Mapping, effort.as_str(), json!(sent), earlier);
    }

    /// Stops supporting an effort. If it was the default, the nearest remaining effort stands in for it.
    pub(super) fn remove_effort(&mut self, effort: Effort) {
        let mut items = self.effort_items();
        items.retain(|item| item != effort.as_str());
        self.set(Field::Efforts, &Value::Array(items));
        self.remove_key(Field::Mapping, effort.as_str());

        let was_default = self.default_effort() == Some(effort);
        if was_default && let Some(nearest) = effort.nearest(&self.efforts()) {
            self.set(Field::DefaultEffort, &json!(nearest));
        }
    }

    /// Maps `effort` to `sent`, and changes nothing else.
    pub(super) fn send_as(&mut self, effort: Effort, sent: Effort) {
        self.set_key(Field::Mapping, effort.as_str(), json!(sent), None);
    }

    /// Supports `added` and sends it as itself. An effort that is sent as another moves to `added`, if that
    /// is now the nearest one that is sent.
    ///
    /// For example, if `xhigh` and `max` are sent as `high`, doing this for `xhigh` sends both as `xhigh`.
    pub(super) fn send_as_asked(&mut self, added: Effort) {
        let old_mapping = self.mapping();
        self.add_effort(added, None);
        self.send_as(added, added);

        // In the example, `old_nearest` maps `max` to `high`, and `new_nearest` maps it to `xhigh`.
        let old_nearest = Mapping::clamping_to(&old_mapping.sent_efforts());
        let new_nearest = Mapping::clamping_to(&self.mapping().sent_efforts());
        for (other, sent) in old_mapping.iter() {
            // An effort that the user has sent elsewhere stays there.
            let was_sent_as_nearest = other != sent && old_nearest.get(other) == Some(sent);
            if was_sent_as_nearest && new_nearest.get(other) == Some(added) {
                self.send_as(other, added);
            }
        }
    }
}
