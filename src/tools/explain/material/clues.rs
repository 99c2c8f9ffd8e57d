//! What a text gives away besides its errors: Eigent's version, the system, and the names in the settings.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use crate::base::redact;
use crate::base::text::regex;
use crate::tools::explain::read::is_harmless;
use crate::tools::explain::ticket::{MAX_TICKET, System};
use crate::upstream::platforms;

/// As Eigent's settings have them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MentionedNames {
    pub platform: Option<String>,
    pub model: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clues {
    /// What Eigent itself wrote when it made the file.
    pub stated_version: Option<String>,
    /// From a traceback, which may be older than the installation.
    pub traced_version: Option<String>,
    pub system: Option<System>,
    /// The last ones in the text.
    pub names: MentionedNames,
    pub has_key: bool,
}

/// How far into a text, or back from an error, clues are looked for.
const REACH: usize = 4 << 20;

fn version_at(text: &str) -> Option<String> {
    let length = text.bytes().take(12).take_while(|b| b.is_ascii_digit() || *b == b'.').count();
    let version = text[..length].trim_end_matches('.');
    (version.split('.').filter(|part| !part.is_empty()).count() == 3).then(|| version.to_owned())
}

impl Clues {
    pub fn of(file_name: &str, text: &str) -> Self {
        static STATED: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i-u)(app version: *|eigent-(diagnostics-)?)[0-9]"));
        let stated =
            |text: &str| STATED.find_iter(text).find_map(|found| version_at(&text[found.end() - 1..]));
        let head = &text[..text.floor_char_boundary(64 << 10)];
        let traced = memmem::rfind_iter(text.as_bytes(), "backend-").take(1000).find_map(|at| {
            text[..at]
                .trim_end_matches(['/', '\\'])
                .ends_with("venvs")
                .then(|| version_at(&text[at + 8..]))?
        });
        Self {
            stated_version: stated(head).or_else(|| stated(file_name)),
            traced_version: traced,
            system: system(file_name).or_else(|| system(&text[..text.floor_char_boundary(REACH)])),
            names: MentionedNames::before(text, text.len()),
            has_key: has_key(text),
        }
    }
}

/// Within the start of a text. A key that the provider has starred out has not leaked.
pub(super) fn has_key(text: &str) -> bool {
    static ID_LABEL: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?i)(request|req|trace|correlation|activity|task|run|ray)[ _-]?id( is)?\W*$")
    });
    let head = &text[..text.floor_char_boundary(256 << 10)];
    let is_key = |span: Range<usize>| {
        let lead = &head[head.floor_char_boundary(span.start.saturating_sub(32))..span.start];
        span.len() >= 8 && !head[span].contains(['*', '•']) && !ID_LABEL.is_match(lead)
    };
    redact::credential_spans(head).into_iter().any(is_key)
}

fn system(text: &str) -> Option<System> {
    let signs = [
        (System::Windows, &["win32", ":\\Users\\", ":\\\\Users\\\\", "Windows_NT"][..]),
        (System::Mac, &["darwin", "Eigent.app/", "/Users/"]),
        (System::Linux, &["-linux-", ": linux", "/home/", "/tmp/.mount_"]),
    ];
    let has = |sign: &&str| memmem::find(text.as_bytes(), sign.as_bytes()).is_some();
    signs
        .into_iter()
        .find(|(_, signs)| signs.iter().any(has))
        .map(|(system, _)| system)
}

impl MentionedNames {
    /// CAMEL logs the client's class, and then the model as Eigent's settings have it.
    pub fn of_failure(lines: &str) -> Self {
        let after = |label: &str| Some(lines.rsplit_once(label)?.1);
        let module = after("with model: <camel.models.")
            .and_then(|rest| rest.split_once("_model."))
            .map(|(name, _)| name);
        let model = after("Model error: ")
            .and_then(|rest| rest.lines().next())
            .map(str::trim)
            .filter(|name| is_harmless(name) && !name.contains(' '));
        Self {
            platform: module.and_then(platforms::of_camel_module).map(str::to_owned),
            model: model.map(str::to_owned),
        }
    }

    /// The last `model_platform=…` and `model_type=…` that start before `end`.
    pub fn before(text: &str, end: usize) -> Self {
        let start = text.floor_char_boundary(end.saturating_sub(REACH));
        let value = |label: &'static str| {
            let places = memmem::rfind_iter(&text.as_bytes()[start..end], label).take(100);
            places.map(|at| &text[start + at + label.len()..]).find_map(assigned)
        };
        let labelled = if text.len() <= MAX_TICKET { Self::labelled(text) } else { Self::default() };
        Self { platform: value("model_platform"), model: value("model_type") }.or(&labelled)
    }

    /// A form's lines, such as "Provider: Azure" and "Model: team-north".
    fn labelled(text: &str) -> Self {
        let value = |labels: &[&str]| {
            text.split(['\n', '\r']).find_map(|line| {
                let (label, value) = line.split_once(':')?;
                labels
                    .contains(&&*label.trim_matches([' ', '-', '*', '>']).to_lowercase())
                    .then(|| value.trim_matches([' ', '*', '`', '"', '\'', '\r']))
            })
        };
        let model = value(&["model", "model type", "model name", "deployment", "deployment name"]);
        Self {
            platform: value(&["provider", "platform"]).and_then(platforms::spoken).map(str::to_owned),
            model: model
                .filter(|name| !name.is_empty() && !name.contains(' ') && is_harmless(name))
                .map(str::to_owned),
        }
    }

    pub fn or(self, other: &Self) -> Self {
        Self {
            platform: self.platform.or_else(|| other.platform.clone()),
            model: self.model.or_else(|| other.model.clone()),
        }
    }
}

fn assigned(text: &str) -> Option<String> {
    let is_wrapper = |c| matches!(c, '"' | '\'' | '\\' | ' ');
    let text = &text[..text.floor_char_boundary(300)];
    let value = text
        .trim_start_matches(is_wrapper)
        .strip_prefix(['=', ':'])?
        .trim_start_matches(is_wrapper);
    let length = value
        .find(|c: char| !c.is_alphanumeric() && !"-_.:/@".contains(c))
        .unwrap_or(value.len());
    let name = value[..length].trim_end_matches(['.', ':']);
    // A traceback shows source lines, such as `model_type=options.model_type`.
    let is_variable = ["model_type", "model_platform", "model_name", "model_id", "model_config"]
        .iter()
        .any(|word| name.contains(word));
    let is_code = is_variable
        || name.contains(".model_")
        || name.starts_with("Model") && name.contains('.')
        || value[length..].starts_with(['(', '[']);
    (!matches!(name, "" | "None" | "null" | "str") && !is_code && is_harmless(name)).then(|| name.to_owned())
}
