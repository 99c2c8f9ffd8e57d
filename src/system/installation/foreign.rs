//! The catalog's line in a `.env` from another machine, where no file can be looked for.

use std::sync::LazyLock;

use regex::Regex;

use super::dotenv::{Dotenv, IgnoredLine, Value, Variables};
use super::variables::CATALOG_VARIABLE;
use crate::base::text::{closest, regex};

/// Why a value of the variable names no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathSlip {
    Empty,
    /// Double quotes turned a backslash and a letter into a control character.
    Escape,
    /// It starts with `~`, `$NAME` or `%NAME%`.
    NotExpanded,
    Padded,
    /// A word processor's quotes are part of the value.
    CurlyQuotes,
    Relative,
}

impl PathSlip {
    /// `None` for a full path of any system.
    pub fn of(value: &str) -> Option<Self> {
        let has_drive =
            matches!(value.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
        Some(match value {
            "" => Self::Empty,
            _ if value.contains(char::is_control) => Self::Escape,
            _ if value.starts_with(['~', '$', '%']) => Self::NotExpanded,
            _ if value.trim() != value => Self::Padded,
            _ if value.starts_with(['“', '”', '„', '‘', '’']) => Self::CurlyQuotes,
            _ if has_drive || value.starts_with(['/', '\\']) => return None,
            _ => Self::Relative,
        })
    }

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

/// No other line's value is kept, since it may be a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ForeignSetting {
    Set {
        /// As it stands there, without its quotes, and with the home folder as a variable.
        path: String,
        slip: Option<PathSlip>,
    },
    Ignored(IgnoredLine),
    /// This line's name is nearly the variable's.
    Misspelt(usize),
    NotSet,
}

impl ForeignSetting {
    pub fn read(text: &str) -> Self {
        // Any full path can stand for the home folder.
        let home = ["HOME", "USERPROFILE"].map(|name| (name.to_owned(), Value::plain("/home")));
        let file = Dotenv::parse(text, &Variables::from(home));
        if let Some(set) = file.get(CATALOG_VARIABLE) {
            // `echo KEY=… >>` joins its line to a last one that has no line break.
            let written = set.written.split(['=', '\n']).next().unwrap_or_default();
            return Self::Set { path: with_home_variable(written), slip: PathSlip::of(&set.value.text) };
        }
        if let Some(line) = file.ignored_line(CATALOG_VARIABLE) {
            return Self::Ignored(line);
        }
        let is_near = |line: &str| {
            let name = line.split_once('=').map_or("", |(name, _)| name.trim());
            !name.starts_with('#') && closest(name, &["eigent_model_capability_catalog"], |it| it).is_some()
        };
        text.lines()
            .position(is_near)
            .map_or(Self::NotSet, |index| Self::Misspelt(index + 1))
    }
}

/// The path in a form that Eigent expands, and that names no user.
fn with_home_variable(written: &str) -> String {
    static ON_WINDOWS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(?i:[a-z]:[/\\]+Users[/\\]+[^/\\]+|%USERPROFILE%|\$env:USERPROFILE)"));
    static ELSEWHERE: LazyLock<Regex> = LazyLock::new(|| regex(r"^(/home/[^/]+|/Users/[^/]+|~|\$HOME)"));
    let path = written.trim_matches(|c: char| c.is_whitespace() || "“”„‘’".contains(c));
    let is_shared = ["/users/shared/", r":\users\public\"]
        .iter()
        .any(|it| path.to_lowercase().contains(it));
    match (ON_WINDOWS.find(path), ELSEWHERE.find(path)) {
        _ if is_shared => path.to_owned(),
        (Some(home), _) => format!("${{USERPROFILE}}{}", &path[home.end()..]),
        (_, Some(home)) if path.contains('\\') => format!("${{USERPROFILE}}{}", &path[home.end()..]),
        (_, Some(home)) => format!("${{HOME}}{}", &path[home.end()..]),
        (None, None) => path.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::system::installation::Slip;

    #[test]
    fn each_slip_is_found_without_the_disk() {
        let read = |value: &str| ForeignSetting::read(&format!("KEY=x\n{CATALOG_VARIABLE}={value}\n"));
        let set = |path: &str, slip| ForeignSetting::Set { path: path.to_owned(), slip };
        assert_eq!(
            read(r#""C:\Users\ann\team.json""#),
            set(r"${USERPROFILE}\team.json", Some(PathSlip::Escape))
        );
        assert_eq!(read(r"C:\Users\ann\team.json"), set(r"${USERPROFILE}\team.json", None));
        assert_eq!(read("~/m.json"), set("${HOME}/m.json", Some(PathSlip::NotExpanded)));
        assert_eq!(read("${HOME}/m.json"), set("${HOME}/m.json", None));
        assert_eq!(read("“/Users/ann/m.json”"), set("${HOME}/m.json", Some(PathSlip::CurlyQuotes)));
        assert_eq!(read("m.json"), set("m.json", Some(PathSlip::Relative)));
        assert_eq!(read(""), set("", Some(PathSlip::Empty)));
        assert_eq!(
            read("\"/m.json"),
            ForeignSetting::Ignored(IgnoredLine { line: 2, slip: Slip::Malformed })
        );
        assert_eq!(ForeignSetting::read("EIGENT_MODEL_CAPABILITIES_CATALOG=/m"), ForeignSetting::Misspelt(1));
        assert_eq!(ForeignSetting::read(&format!("# {CATALOG_VARIABLE}=/m")), ForeignSetting::NotSet);
    }
}
