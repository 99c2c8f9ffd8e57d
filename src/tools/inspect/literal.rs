//! Deuz's claims and options, typed as JSON or as the TypeScript of its manual.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::base::redact::Shown;
use crate::base::text::regex;
use crate::upstream::deuz::{Claims, Options};

/// The parts of an object literal that JSON lacks. A JSON string comes first, so that its inside is left alone.
static NOT_JSON: LazyLock<Regex> = LazyLock::new(|| {
    let parts = [
        r#""(?:[^"\\]|\\.)*""#,
        r"'(?<single>[^'\\]*)'",
        r"(?<key>[A-Za-z_$][A-Za-z0-9_$]*)\s*:",
        r"(?<number>[0-9]+(?:_[0-9]+)+)",
        r"(?<comment>//[^\n]*)",
        r",(?:\s|//[^\n]*\n)*(?<end>[}\]]|$)",
    ];
    regex(&parts.join("|"))
});

pub fn claims(text: &str) -> Result<Claims, Shown> {
    // The manual shows them inside a factory's settings.
    let mut value = value(text)?;
    let is_wrapped = value
        .as_object()
        .is_some_and(|all| all.len() == 1 && all.contains_key("capabilities"));
    typed(if is_wrapped { value["capabilities"].take() } else { value })
}

pub fn options(text: &str) -> Result<Options, Shown> {
    typed(value(text)?)
}

fn value(text: &str) -> Result<Value, Shown> {
    let as_json = |found: &Captures| {
        let part = |name| found.name(name).map(|part| part.as_str());
        (part("single").map(|text| json!(text).to_string()))
            .or(part("key").map(|key| format!("\"{key}\":")))
            .or(part("number").map(|number| number.replace('_', "")))
            .or(part("comment").map(|_| String::new()))
            .unwrap_or_else(|| part("end").unwrap_or(&found[0]).to_owned())
    };
    let text = NOT_JSON.replace_all(text, as_json);
    // Members that are pasted without their braces, and no members at all, are an object too.
    let text = if text.trim_start().starts_with(['{', '[']) { text } else { format!("{{{text}}}").into() };
    serde_json::from_str(&text).map_err(|error| {
        Shown::new(format!("line {} can't be read: write an object, such as {{ name: true }}", error.line()))
    })
}

/// Serde quotes the value that it did not expect, and would take an array for the fields in order.
fn typed<T: DeserializeOwned>(value: Value) -> Result<T, Shown> {
    let object = serde_json::from_value(value).map(Value::Object);
    object
        .and_then(serde_json::from_value)
        .map_err(|error| Shown::anonymous(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manuals_spelling_means_what_json_does() {
        let expected = claims(r#"{"tools": true, "maxOutput": 32000, "effortLevels": ["low"]}"#).unwrap();
        assert_eq!((expected.tools, expected.max_output), (Some(true), Some(32_000)));
        for text in [
            "{ tools: true, maxOutput: 32_000, effortLevels: ['low'] }",
            "{tools:true,'maxOutput':32_000,effortLevels:['low',], // mine\n}",
            "capabilities: { tools: true, maxOutput: 32_000, effortLevels: [\"low\"] },",
        ] {
            assert_eq!(claims(text).as_ref(), Ok(&expected), "{text}");
        }
        assert_eq!(claims(" "), Ok(Claims::default()));
        assert!(claims("{ tool: true }").unwrap_err().contains("`tool`"));
        assert!(claims("{ tools: yes }").is_err() && options("[]").is_err());
    }
}
