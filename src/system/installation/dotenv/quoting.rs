//! Writes a value for a `.env` file so that python-dotenv reads back exactly that value, whatever else the
//! file holds.

/// The line that gives `key` this value, without a line break.
pub fn assignment_line(key: &str, value: &str) -> String {
    format!("{key}={}", quote_value(value))
}

/// What to write after the `=`: the value, with any quotes and escapes that it needs.
pub fn quote_value(value: &str) -> String {
    let needs_no_quotes = value.chars().all(|c| c.is_alphanumeric() || matches!(c, '/' | '.' | '_' | '-'));
    if needs_no_quotes {
        return value.to_owned();
    }

    // No kind of quotes keeps `${` from being expanded. But a variable with no name always gives its default,
    // so `${:-$}` is a way to write the `$`.
    let mut value = value.replace("${", "${:-$}{");
    // A final backslash would escape the closing quote, so `${:-}`, which gives nothing, goes between them.
    if value.ends_with('\\') {
        value += "${:-}";
    }

    let needs_double_quotes = value.contains(['\'', '\n', '\r']);
    if needs_double_quotes {
        let escaped = value
            .replace('\\', r"\\")
            .replace('"', "\\\"")
            .replace('\n', r"\n")
            .replace('\r', r"\r");
        return format!("\"{escaped}\"");
    }

    // In single quotes a lone backslash stands for itself, as in `'C:\team'`. Two in a row would
    // be read as one.
    if value.contains(r"\\") {
        value = value.replace('\\', r"\\");
    }
    format!("'{value}'")
}
