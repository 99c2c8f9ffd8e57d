//! Reads the lists in the program's JSON answers. Each function panics if the JSON has another shape.

use serde_json::Value;

/// The items of a JSON array.
#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().expect("a JSON array")
}

/// The array of those objects in a list that have `value` under `key`.
#[track_caller]
pub fn items_where(list: &Value, key: &str, value: impl Into<Value>) -> Value {
    let value = value.into();
    items(list).iter().filter(|item| item[key] == value).cloned().collect()
}

/// The string that each object in a list has under `key`, such as the `code` of each finding.
#[track_caller]
pub fn strings_at(list: &Value, key: &str) -> Vec<String> {
    items(list).iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

/// The `platform` and `model` of each object in a list, as `PLATFORM/MODEL`.
#[track_caller]
pub fn model_names(list: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for item in items(list) {
        let platform = item["platform"].as_str().unwrap();
        let model = item["model"].as_str().unwrap();
        names.push(format!("{platform}/{model}"));
    }
    names
}
