//! The version, the system, Model Parameters and the like, as people write them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::message::{Message, only};
use crate::base::text::regex;
use crate::system::installation::{CATALOG_VARIABLE, ForeignSetting};
use crate::upstream::eigent::request::Config;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Mac,
    Windows,
    Linux,
}

impl Message {
    /// Of several, the one that they went back to, or else the newest.
    pub fn version(&self) -> Option<String> {
        static STAYS: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)(back to|downgraded to|still on|stuck on|pinned (to|at)|I'm on|I am on|we're on) (eigent )?v?$",
            )
        });
        let rank = |version: &Version| (STAYS.is_match(version.lead), version.numbers);
        let in_words = self.own_trouble().flat_map(versions).max_by_key(rank);
        // A help desk may have wrapped the whole message in JSON.
        let anywhere = || versions(&self.text).filter(|it| it.is_called_eigents).max_by_key(rank);
        in_words.or_else(anywhere).map(|version| version.text.to_owned())
    }

    /// The oldest that it names, if it names several.
    pub fn earlier_version(&self) -> Option<String> {
        let oldest = self.own_trouble().flat_map(versions).min_by_key(|version| version.numbers)?;
        Some(oldest.text.to_owned()).filter(|oldest| Some(oldest) != self.version().as_ref())
    }

    pub fn system(&self) -> Option<System> {
        static NAMED: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)\b((?<mac>mac(book|os)?|imac)|(?<windows>(?-i:Windows)|win(dows)? ?1[01])|linux|ubuntu|debian|fedora)\b",
            )
        });
        let system = |found: regex::Captures| match (found.name("mac"), found.name("windows")) {
            (Some(_), _) => System::Mac,
            (_, Some(_)) => System::Windows,
            _ => System::Linux,
        };
        only(self.own_trouble().flat_map(|clause| NAMED.captures_iter(clause).map(system)))
    }

    /// A pasted Model Parameters box.
    pub fn parameters(&self) -> Option<Config> {
        const USUAL_KEYS: [&str; 16] = [
            "temperature",
            "top_p",
            "top_k",
            "seed",
            "stop",
            "max_tokens",
            "max_completion_tokens",
            "extra_body",
            "reasoning_effort",
            "reasoning",
            "thinking",
            "output_config",
            "store",
            "response_format",
            "model_capability",
            "frequency_penalty",
        ];
        // An error, a request's dump or a catalog has one of these.
        const OTHER_KEYS: [&str; 8] =
            ["error", "message", "detail", "code", "messages", "models", "model_type", "log"];
        let text = self.text.replace(['“', '”'], "\"");
        let is_announced = text.to_lowercase().contains("parameter");
        let is_box = |config: &Config| {
            let has = |keys: &[&str]| keys.iter().any(|key| config.contains_key(*key));
            !has(&OTHER_KEYS) && (is_announced || has(&USUAL_KEYS))
        };
        let object =
            |span: Range<usize>| serde_json::from_str::<Value>(&text[span]).ok()?.as_object().cloned();
        outer_braces(&text).into_iter().filter_map(object).rfind(is_box)
    }

    /// A line of `.env` that is quoted in the message.
    pub fn env_line(&self) -> Option<ForeignSetting> {
        let line = self.text.lines().rfind(|line| line.contains(&format!("{CATALOG_VARIABLE}=")))?;
        let (before, _) = line.split_once(CATALOG_VARIABLE)?;
        let mut assignment = line[before.len()..].split('`').next()?;
        // Inside a sentence, the path ends with the file's name.
        if let Some(at) = assignment.rfind(".json") {
            let end = at + ".json".len();
            let is_quoted =
                assignment[..at].contains(['"', '\'']) && assignment[end..].starts_with(['"', '\'']);
            assignment = &assignment[..end + usize::from(is_quoted)];
        }
        Some(ForeignSetting::read(assignment))
    }

    /// Whether they speak of a catalog of their own. `Some(false)` if they say that they have none.
    pub fn has_catalog(&self) -> Option<bool> {
        static NONE: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)\b(no|never|without|n't (have|use|got|touched|set up))\b( \w+){0,4} catalog|stock install|fresh install",
            )
        });
        static SOME: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)\b(our|my|team|team's|company|custom|own|new|same|IT's) (model )?catalog|catalog (you|IT|that|file|from)|(to|in|into|pushed a|push a) (the )?catalog|\bteam file|\w\.json\b|\b(Katalog|catalogue|catálogo)\b",
            )
        });
        static QUESTION: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)^(do|does|should|can|could|would|is there|how|what|where)\b"));
        let statements = || self.clauses.iter().filter(|clause| !QUESTION.is_match(clause));
        let says = |pattern: &Regex| statements().any(|clause| pattern.is_match(clause));
        if says(&NONE) { Some(false) } else { says(&SOME).then_some(true) }
    }

    pub fn uses_codex(&self) -> bool {
        static CODEX: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)(codex|chatgpt)( \w+)? (subscription|login|sign-in|account)|(signed|logged) in with (my )?(codex|chatgpt)",
            )
        });
        self.own_trouble().any(|clause| CODEX.is_match(clause))
    }
}

struct Version<'a> {
    text: &'a str,
    numbers: [u32; 3],
    /// All that stands before it.
    lead: &'a str,
    is_called_eigents: bool,
}

/// Those that are called Eigent's, or have the form of one of its releases.
fn versions(text: &str) -> impl Iterator<Item = Version<'_>> {
    static VERSION: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)(?<name>[a-z]+?)?( version)?[ :]*v?(?<version>\d+(\.\d+)+)"));
    const OTHER_PROGRAMS: [&str; 8] =
        ["ollama", "vllm", "litellm", "studio", "sdk", "openai", "camel", "sglang"];
    VERSION.captures_iter(text).filter_map(|found| {
        let version = found.name("version")?;
        let numbers: Option<Vec<u32>> = version.as_str().split('.').map(|part| part.parse().ok()).collect();
        let numbers: [u32; 3] = numbers?.try_into().ok()?;
        let (lead, name) =
            (&text[..version.start()], found.name("name").map_or("", |it| it.as_str()).to_lowercase());
        let is_called_eigents = name == "eigent";
        let has_its_form =
            matches!(numbers, [0 | 1, 0, _]) && !lead.ends_with('-') && !OTHER_PROGRAMS.contains(&&*name);
        (is_called_eigents || has_its_form).then_some(Version {
            text: version.as_str(),
            numbers,
            lead,
            is_called_eigents,
        })
    })
}

/// Where a catalog stands between the sentences of a text.
pub fn embedded_catalog(text: &str) -> Option<Range<usize>> {
    let is_catalog = |span: &Range<usize>| {
        ["\"models\"", "\"schema_version\"", "\"model_type\""]
            .iter()
            .all(|key| text[span.clone()].contains(key))
    };
    outer_braces(text).into_iter().find(is_catalog)
}

/// Each pair of braces that no other surrounds.
fn outer_braces(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for (at, brace) in text.match_indices(['{', '}']) {
        if brace == "{" {
            if depth == 0 {
                start = at;
            }
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            if depth == 0 {
                spans.push(start..at + 1);
            }
        }
    }
    spans
}
