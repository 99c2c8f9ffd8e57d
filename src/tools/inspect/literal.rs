//! Parses the capability claims and call options that a user types for Deuz. They may be JSON, or a
//! TypeScript object literal as in Deuz's manual, such as `{ tools: true, maxOutput: 32_000 }`. A literal is
//! rewritten as JSON first.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent. A *claim* tells Deuz what a model is
//! capable of, on top of Deuz's own table.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::base::redact::Shown;
use crate::base::text::regex;
use crate::upstream::deuz::{CapabilityOverrides, Options};

/// Matches each piece of syntax that an object literal may have and JSON doesn't.
static TYPESCRIPT_SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    let alternatives = [
        // A JSON string. It's matched first and kept, so that nothing inside it is rewritten.
        r#""(?:[^"\\]|\\.)*""#,
        // A string in single quotes.
        r"'(?<single_quoted>[^'\\]*)'",
        // A key without quotes.
        r"(?<key>[A-Za-z_$][A-Za-z0-9_$]*)\s*:",
        // A number with underscores.
        r"(?<number>[0-9]+(?:_[0-9]+)+)",
        // A comment.
        r"(?<comment>//[^\n]*)",
        // A trailing comma, up to the closing bracket or the end of the text.
        r",(?:\s|//[^\n]*(?:\n|$))*(?<closing>[}\]]|$)",
    ];
    regex(&alternatives.join("|"))
});

/// Parses capability claims. They may be wrapped as in `capabilities: { tools: true }`, which is how the
/// manual shows them in a provider's settings.
pub fn parse_claims(text: &str) -> Result<CapabilityOverrides, Shown> {
    let mut value = parse_literal(text)?;
    let is_wrapped = value
        .as_object()
        .is_some_and(|members| members.len() == 1 && members.contains_key("capabilities"));
    if is_wrapped {
        value = value["capabilities"].take();
    }
    deserialize_object(value)
}

/// Parses the options of a call.
pub fn parse_options(text: &str) -> Result<Options, Shown> {
    deserialize_object(parse_literal(text)?)
}

fn parse_literal(text: &str) -> Result<Value, Shown> {
    let mut json = TYPESCRIPT_SYNTAX.replace_all(text, rewrite_as_json).into_owned();

    // Members that are pasted without their braces count as an object, and so does an empty text.
    if !json.trim_start().starts_with(['{', '[']) {
        json = format!("{{{json}}}");
    }
    serde_json::from_str(&json).map_err(|error| {
        Shown::new(format!("line {} can't be read: write an object, such as {{ name: true }}", error.line()))
    })
}

/// The JSON that replaces one match of [`TYPESCRIPT_SYNTAX`].
fn rewrite_as_json(captures: &Captures) -> String {
    if let Some(text) = captures.name("single_quoted") {
        json!(text.as_str()).to_string()
    } else if let Some(key) = captures.name("key") {
        format!("\"{}\":", key.as_str())
    } else if let Some(number) = captures.name("number") {
        number.as_str().replace('_', "")
    } else if captures.name("comment").is_some() {
        String::new()
    } else if let Some(closing) = captures.name("closing") {
        // The line breaks stay, so that a later error has the right line number.
        let line_breaks = "\n".repeat(captures[0].matches('\n').count());
        line_breaks + closing.as_str()
    } else {
        // The match is a JSON string, which stays as it is.
        captures[0].to_owned()
    }
}

/// Reads a struct from a JSON object.
fn deserialize_object<T: DeserializeOwned>(value: Value) -> Result<T, Shown> {
    // Serde's message quotes the value that it didn't expect, which may be private.
    let masked = |error: serde_json::Error| Shown::anonymous(error.to_string());

    // Insist on an object first, because serde would read an array as the struct's fields in order.
    let members: Map<String, Value> = serde_json::from_value(value).map_err(masked)?;
    serde_json::from_value(Value::Object(members)).map_err(masked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typescript_literal_means_the_same_as_json() {
        let expected =
            parse_claims(r#"{"tools": true, "maxOutput": 32000, "effortLevels": ["low"]}"#).unwrap();
        assert_eq!(expected.tools, Some(true));
        assert_eq!(expected.max_output, Some(32_000));

        for text in [
            "{ tools: true, maxOutput: 32_000, effortLevels: ['low'] }",
            "{tools:true,'maxOutput':32_000,effortLevels:['low',], // mine\n}",
            "tools: true, maxOutput: 32000, effortLevels: ['low'], // mine",
            "capabilities: { tools: true, maxOutput: 32_000, effortLevels: [\"low\"] },",
        ] {
            assert_eq!(parse_claims(text).as_ref(), Ok(&expected), "{text}");
        }
    }

    #[test]
    fn a_blank_text_claims_nothing() {
        assert_eq!(parse_claims(" "), Ok(CapabilityOverrides::default()));
    }

    #[test]
    fn unknown_keys_bare_words_and_arrays_are_errors() {
        assert!(parse_claims("{ tool: true }").unwrap_err().contains("`tool`"));
        assert!(parse_claims("{ tools: yes }").is_err());
        assert!(parse_options("[]").is_err());
    }
}
