//! JSON for the customer to copy, laid out as a person would write it, with any credential masked.

use serde_json::Value;

use crate::base::redact::Shown;
use crate::upstream::eigent::Entry;

/// A catalog entry, with one key on each line.
pub fn entry_json(entry: &Entry) -> Shown {
    let mut lines = Vec::new();
    if let Value::Object(members) = entry.to_value() {
        for (key, value) in &members {
            lines.push(Shown::new(format!("  \"{key}\": ")) + &one_line_json(value));
        }
    }
    Shown::from("{\n") + &Shown::join(lines, ",\n") + "\n}"
}

/// A value on one line, with a space after each comma and colon: `{"stop": ["a", "b"]}`.
pub fn one_line_json(value: &Value) -> Shown {
    match value {
        Value::Array(items) => Shown::from("[") + &Shown::join(items.iter().map(one_line_json), ", ") + "]",
        Value::Object(members) => {
            let mut written_members = Vec::new();
            for (key, value) in members {
                let quoted_key = Shown::json(&Value::from(key.as_str()));
                written_members.push(quoted_key + ": " + &one_line_json(value));
            }
            Shown::from("{") + &Shown::join(written_members, ", ") + "}"
        }
        scalar => Shown::json(scalar),
    }
}
