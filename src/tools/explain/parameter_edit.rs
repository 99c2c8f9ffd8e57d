//! One edit to Model Parameters, the box in Eigent's settings whose JSON goes into each request.
//!
//! The box may hold an object called `extra_body`, whose keys the client passes on to the server unchecked.

use serde_json::Value;

use crate::upstream::eigent::request::Config;

const EXTRA_BODY: &str = "extra_body";

/// A change that a fix asks the customer to make to their Model Parameters.
#[derive(Clone, Debug, PartialEq)]
pub enum ParameterEdit {
    /// Removes this key, both from the top level and from `extra_body`.
    Remove(String),
    /// Renames a key at the top level.
    Rename { from: String, to: String },
    /// Moves this key from the top level into `extra_body`.
    IntoExtraBody(String),
    /// Sets a key at the top level. An object for `extra_body` is merged into the one that is there.
    Set(String, Value),
}

impl ParameterEdit {
    /// Makes the edit. The keys that stay keep their order.
    pub fn apply(&self, parameters: &mut Config) {
        match self {
            Self::Remove(key) => remove_everywhere(parameters, key),
            Self::Rename { from, to } => {
                if let Some(value) = parameters.shift_remove(from) {
                    parameters.insert(to.clone(), value);
                }
            }
            Self::IntoExtraBody(key) => {
                if let Some(value) = parameters.shift_remove(key) {
                    add_to_extra_body(parameters, Config::from_iter([(key.clone(), value)]));
                }
            }
            Self::Set(key, Value::Object(members)) if key == EXTRA_BODY => {
                add_to_extra_body(parameters, members.clone());
            }
            Self::Set(key, value) => {
                parameters.insert(key.clone(), value.clone());
            }
        }
    }
}

/// Removes the key from the top level and from `extra_body`, which goes too if it is then empty.
fn remove_everywhere(parameters: &mut Config, key: &str) {
    parameters.shift_remove(key);

    if let Some(Value::Object(extra_body)) = parameters.get_mut(EXTRA_BODY) {
        extra_body.shift_remove(key);
        if extra_body.is_empty() {
            parameters.shift_remove(EXTRA_BODY);
        }
    }
}

/// Adds `members` to `extra_body`. If that is missing or isn't an object, they become the new `extra_body`.
fn add_to_extra_body(parameters: &mut Config, members: Config) {
    if let Some(Value::Object(extra_body)) = parameters.get_mut(EXTRA_BODY) {
        extra_body.extend(members);
    } else {
        parameters.insert(EXTRA_BODY.to_owned(), Value::Object(members));
    }
}
