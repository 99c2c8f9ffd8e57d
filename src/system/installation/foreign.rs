//! Reads the catalog variable from a `.env` file that comes from another machine, such as a customer's. That
//! variable, `EIGENT_MODEL_CAPABILITY_CATALOG`, names a catalog for Eigent to use in place of its own.
//!
//! The file that the variable names can't be looked for here, so mistakes are found from the text alone.

use std::sync::LazyLock;

use regex::Regex;

use super::dotenv::{Dotenv, IgnoredLine, Value, Variables};
use super::variables::CATALOG_VARIABLE;
use crate::base::text::{closest_word, regex};

/// The quotes that a word processor puts in place of straight ones.
const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

/// Why a value of the catalog variable doesn't name the file that it was meant to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathMistake {
    Empty,
    /// Double quotes turned a backslash and a letter into a control character, as in `"C:\team.json"`.
    Escape,
    /// The value starts with `~`, `$NAME` or `%NAME%`, none of which Eigent expands.
    NotExpanded,
    /// The value starts or ends with a space.
    Padded,
    /// A word processor's quotes are part of the value.
    CurlyQuotes,
    Relative,
}

impl PathMistake {
    /// Finds the mistake in a value. `None` if it is an absolute path, whether for Unix or for Windows.
    pub fn find_in(value: &str) -> Option<Self> {
        if value.is_empty() {
            Some(Self::Empty)
        } else if value.contains(char::is_control) {
            Some(Self::Escape)
        } else if value.starts_with(['~', '$', '%']) {
            Some(Self::NotExpanded)
        } else if value.trim() != value {
            Some(Self::Padded)
        } else if value.starts_with(CURLY_QUOTES) {
            Some(Self::CurlyQuotes)
        } else if value.starts_with(['/', '\\']) || starts_with_drive(value) {
            None
        } else {
            Some(Self::Relative)
        }
    }

    /// A sentence that explains the mistake to the user.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Empty => "Eigent doesn't fall back to its built-in catalog when the value is empty.",
            Self::Escape => "Inside double quotes, a backslash starts an escape such as \\n or \\t.",
            Self::NotExpanded => {
                "Eigent doesn't expand ~, $NAME or %NAME%. Only ${NAME} works, and only in a .env file."
            }
            Self::Padded => "Eigent doesn't trim the spaces around it.",
            Self::CurlyQuotes => "Eigent takes curly quotes for a part of the path.",
            Self::Relative => "A relative path is taken from Eigent's backend folder.",
        }
    }
}

/// Whether a path starts like `C:\` or `C:/`.
fn starts_with_drive(path: &str) -> bool {
    match path.as_bytes() {
        [letter, b':', b'/' | b'\\', ..] => letter.is_ascii_alphabetic(),
        _ => false,
    }
}

/// What another machine's `.env` says about the catalog. No other line's value is kept,
/// since it may be a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ForeignSetting {
    Set {
        /// The path as it is written, but without its quotes and with a variable in place of the home folder.
        path: String,
        mistake: Option<PathMistake>,
    },
    /// A line names the variable but doesn't set it.
    Ignored(IgnoredLine),
    /// The line with this number sets a name that is nearly the variable's.
    Misspelt(usize),
    NotSet,
}

impl ForeignSetting {
    pub fn read(text: &str) -> Self {
        // The other machine's home folder isn't known, and any absolute path will do in its place.
        let environment = Variables::from([
            ("HOME".to_owned(), Value::plain("/home")),
            ("USERPROFILE".to_owned(), Value::plain("/home")),
        ]);
        let file = Dotenv::parse(text, &environment);

        if let Some(assignment) = file.get(CATALOG_VARIABLE) {
            // What follows a `=` or a line break may be another variable's secret. For example,
            // `echo KEY=secret >> .env` appends to the last line if that has no line break.
            let written = assignment.written.split(['=', '\n']).next().unwrap_or_default();
            return Self::Set {
                path: with_home_variable(written),
                // Unlike `written`, this is the value that Eigent gets, with escapes and `${NAME}` replaced.
                mistake: PathMistake::find_in(&assignment.value.text),
            };
        }
        if let Some(line) = file.ignored_line(CATALOG_VARIABLE) {
            return Self::Ignored(line);
        }
        match text.lines().position(nearly_sets_catalog_variable) {
            Some(index) => Self::Misspelt(index + 1),
            None => Self::NotSet,
        }
    }
}

fn nearly_sets_catalog_variable(line: &str) -> bool {
    let Some((name, _value)) = line.split_once('=') else {
        return false;
    };
    let name = name.trim();
    let is_comment = name.starts_with('#');
    !is_comment && closest_word(name, &["eigent_model_capability_catalog"], |spelling| spelling).is_some()
}

/// Replaces the home folder at the start of a path with `${HOME}` or `${USERPROFILE}`.
///
/// Eigent expands that form, and it doesn't give away the user's name.
fn with_home_variable(written: &str) -> String {
    static WINDOWS_HOME: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(?i:[a-z]:[/\\]+Users[/\\]+[^/\\]+|%USERPROFILE%|\$env:USERPROFILE)"));
    static UNIX_HOME: LazyLock<Regex> = LazyLock::new(|| regex(r"^(/home/[^/]+|/Users/[^/]+|~\B|\$HOME\b)"));

    let path = written.trim_matches(|c: char| c.is_whitespace() || CURLY_QUOTES.contains(&c));

    // These two folders look like home folders, but all users share them.
    let lowercase_path = path.to_lowercase().replace('\\', "/");
    if lowercase_path.starts_with("/users/shared/") || lowercase_path.contains(":/users/public/") {
        return path.to_owned();
    }

    if let Some(home) = WINDOWS_HOME.find(path) {
        return "${USERPROFILE}".to_owned() + &path[home.end()..];
    }
    if let Some(home) = UNIX_HOME.find(path) {
        // A backslash shows that a path such as `~\team.json` was written on Windows.
        let variable = if path.contains('\\') { "${USERPROFILE}" } else { "${HOME}" };
        return variable.to_owned() + &path[home.end()..];
    }
    path.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::installation::LineMistake;

    /// Reads a file whose second line gives the catalog variable this value.
    fn read_value(value: &str) -> ForeignSetting {
        ForeignSetting::read(&format!("KEY=x\n{CATALOG_VARIABLE}={value}\n"))
    }

    #[test]
    fn each_mistake_in_a_path_is_found_without_the_disk() {
        let cases = [
            (r#""C:\Users\ann\team.json""#, r"${USERPROFILE}\team.json", Some(PathMistake::Escape)),
            (r"C:\Users\ann\team.json", r"${USERPROFILE}\team.json", None),
            ("~/m.json", "${HOME}/m.json", Some(PathMistake::NotExpanded)),
            ("${HOME}/m.json", "${HOME}/m.json", None),
            ("“/Users/ann/m.json”", "${HOME}/m.json", Some(PathMistake::CurlyQuotes)),
            ("m.json", "m.json", Some(PathMistake::Relative)),
            ("", "", Some(PathMistake::Empty)),
        ];
        for (value, expected_path, expected_mistake) in cases {
            let expected = ForeignSetting::Set { path: expected_path.to_owned(), mistake: expected_mistake };
            assert_eq!(read_value(value), expected, "{value}");
        }
    }

    #[test]
    fn a_line_that_sets_no_catalog_is_told_apart() {
        let unclosed_quote = IgnoredLine { line: 2, mistake: LineMistake::Malformed };
        assert_eq!(read_value("\"/m.json"), ForeignSetting::Ignored(unclosed_quote));
        assert_eq!(ForeignSetting::read("EIGENT_MODEL_CAPABILITIES_CATALOG=/m"), ForeignSetting::Misspelt(1));
        assert_eq!(ForeignSetting::read(&format!("# {CATALOG_VARIABLE}=/m")), ForeignSetting::NotSet);
    }
}
