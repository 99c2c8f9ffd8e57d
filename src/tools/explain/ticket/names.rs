//! The platform, the model and its base, as a customer mentions them in any language.

use std::sync::LazyLock;

use regex::Regex;

use super::message::{Message, is_aside, only};
use crate::base::text::regex;
use crate::tools::explain::read::is_harmless;
use crate::upstream::eigent::Catalog;
use crate::upstream::models::Models;
use crate::upstream::platforms;

/// A model that a message names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    pub platform: Option<&'static str>,
    pub model: String,
}

/// Why a word is taken for a model's name. The strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// It is introduced as a deployment or a model type, or written as `platform/name`.
    Introduced,
    /// Their catalog has an entry of this name, which is no known model's.
    Registered,
    /// It has a known model's name in it, or a platform beside it.
    Likely,
    /// A known model that is introduced as theirs. It may still be the base of one of the above.
    TheirKnownModel,
    KnownModel,
}

struct Candidate {
    named: Named,
    sign: Sign,
}

const INTRODUCING: [&str; 12] = [
    "deployment",
    "type",
    "model",
    "called",
    "named",
    "alias",
    "modell",
    "modelltyp",
    "modèle",
    "modelo",
    "déploiement",
    "despliegue",
];
/// These may stand between such a word and the name.
const LINKING: [&str; 11] =
    ["is", "name", "in", "settings", "the", "heißt", "ist", "est", "es", "se", "llama"];
/// What follows one of these has been left behind.
const LEAVING: [&str; 5] = ["from", "was", "than", "left", "unlike"];
const FAMILIES: [&str; 12] = [
    "gpt-",
    "claude-",
    "gemini-",
    "gemma",
    "grok-",
    "deepseek-",
    "qwen",
    "glm-",
    "kimi-",
    "minimax-",
    "llama",
    "magistral",
];

impl Message {
    /// `None` if it names none, or several alike. `echoed` is the name in the provider's error.
    pub fn model(&self, catalog: &Catalog, echoed: Option<&str>) -> Option<Named> {
        let mut candidates: Vec<_> =
            self.own_trouble().flat_map(|clause| candidates(clause, catalog)).collect();
        if candidates.is_empty() {
            // "It's fine on Low" is said of the very model that fails on Max.
            static FINE_ON_LESS: LazyLock<Regex> = LazyLock::new(|| {
                regex(r"(?i)\b(on|at|with) (low|medium|high|x-?high|extra[ -]high|default)\b")
            });
            let clauses = self.clauses.iter().filter(|clause| FINE_ON_LESS.is_match(clause));
            candidates = clauses.flat_map(|clause| self::candidates(clause, catalog)).collect();
        }
        if let Some(echoed) = echoed {
            // A provider names the model that ran, so another known model is not the one that failed.
            let is_other = |name: &str| !Models::built_in().is_same_model(name, echoed);
            candidates.retain(|it| !(is_known(&it.named.model) && is_other(&it.named.model)));
        }
        let bases: Vec<_> = candidates.iter().filter_map(|it| self.base_of(&it.named.model)).collect();
        candidates.retain(|it| !bases.contains(&it.named.model));
        let strongest = candidates.iter().map(|it| it.sign).min()?;
        candidates.retain(|it| it.sign == strongest);
        only(candidates.iter().map(|it| it.named.model.to_lowercase()))?;
        let written_whole = candidates.iter().position(|it| it.named.platform.is_some());
        Some(candidates.swap_remove(written_whole.unwrap_or_default()).named)
    }

    /// The known model that they say a deployment runs, as in "east (our name for gpt-5.5)".
    pub fn base_of(&self, deployment: &str) -> Option<String> {
        static SAYS_RUNS: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?i)\b(runs|running|behind|under the hood|underneath|name for|alias|deploy\w*|based on|backed by|points? (to|at)|really|actually|it's|it is|that's|which is|läuft|dahinter)\b|[(（=]",
            )
        });
        static COMPARES: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)\b(too|also|tried|switch\w*|instead|same (thing|with|on))\b"));
        if is_known(deployment) {
            return None;
        }
        let names_it =
            |clause: &&String| words(clause).iter().any(|word| bare(word).1.eq_ignore_ascii_case(deployment));
        let naming = self.clauses.iter().enumerate().filter(|(_, clause)| names_it(clause));
        let nearby = naming.flat_map(|(at, clause)| {
            let next = self.clauses.get(at + 1).filter(|next| !is_aside(next));
            [clause].into_iter().chain(next)
        });
        let telling = nearby.filter(|clause| SAYS_RUNS.is_match(clause) && !COMPARES.is_match(clause));
        let known = |clause: &String| -> Vec<String> {
            let all = words(clause);
            let is_wanted = |at: &usize| is_known(&all[*at]) && !is_left_behind(&all, *at);
            (0..all.len()).filter(is_wanted).map(|at| all[at].clone()).collect()
        };
        only(telling.flat_map(known))
    }

    /// That of `model` if a clause names both, or else the only one in the message.
    pub fn platform(&self, model: Option<&str>) -> Option<&'static str> {
        let names_model =
            |clause: &&str| model.is_some_and(|name| clause.to_lowercase().contains(&name.to_lowercase()));
        let choose = |mut named: Vec<&'static str>| {
            // People say "OpenAI" of the model's maker too.
            if named.iter().any(|platform| *platform != "openai") {
                named.retain(|platform| *platform != "openai");
            }
            only(named.into_iter())
        };
        let all: Vec<_> = self.own_trouble().flat_map(platforms_in).collect();
        // Whatever server stands behind it, this is what Eigent's settings say.
        if all.contains(&platforms::COMPATIBLE) {
            return Some(platforms::COMPATIBLE);
        }
        let of_maker = || {
            let own = Models::built_in().find(model?)?.own_platforms();
            let words = self.own_trouble().flat_map(words);
            words
                .filter_map(|word| platforms::spoken(&word))
                .find(|platform| own.contains(platform))
        };
        let beside_model = self.clauses.iter().map(String::as_str).filter(names_model);
        choose(beside_model.flat_map(platforms_in).collect())
            .or_else(|| choose(all))
            .or_else(of_maker)
    }

    /// The model that they used before they changed to another.
    pub fn model_before_switch(&self, catalog: &Catalog) -> Option<Named> {
        static SWITCH: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?i)\b(switched|swapped|changed|moved|went over|selected|picked)\b"));
        let named = |clause: &String| candidates(clause, catalog).into_iter().map(|it| it.named);
        let at = self
            .clauses
            .iter()
            .position(|clause| SWITCH.is_match(clause) && named(clause).next().is_some())?;
        let after = named(&self.clauses[at]).next_back()?;
        let words = words(&self.clauses[at]);
        let left = (0..words.len()).filter(|at| is_left_behind(&words, *at) && has_name_shape(&words[*at]));
        let left = left.map(|at| Named { platform: None, model: words[at].clone() });
        only(
            self.clauses[..at]
                .iter()
                .flat_map(named)
                .chain(left)
                .filter(|before| before.model != after.model),
        )
    }
}

fn is_known(name: &str) -> bool {
    has_name_shape(name) && Models::built_in().find(name).is_some()
}

fn is_one_of(word: &str, all: &[&str]) -> bool {
    all.contains(&&*word.to_lowercase())
}

fn is_left_behind(words: &[String], at: usize) -> bool {
    at > 0 && is_one_of(&words[at - 1], &LEAVING)
}

/// Scripts without spaces set a name apart by its letters alone. "GPT-6 Sol" is one word.
fn words(clause: &str) -> Vec<String> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-_.:/@".contains(c) || ('À'..='ž').contains(&c);
    let mut words = Vec::<String>::new();
    for word in clause.split(|c| !is_part(c)).map(without_punctuation) {
        match words.last_mut() {
            _ if word.is_empty() => {}
            Some(last) if last.to_lowercase().starts_with("gpt") && continues_name(last, word) => {
                *last = format!("{last}-{word}").to_lowercase();
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// A local server may name its model by a path, whose first slash stays.
fn without_punctuation(word: &str) -> &str {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_path = word.starts_with('/') && word.matches('/').count() > 1;
    if is_path { word } else { word.trim_start_matches(|c: char| !c.is_alphanumeric()) }
}

fn continues_name(start: &str, word: &str) -> bool {
    let joined = format!("{start}-{word}").to_lowercase();
    Models::built_in()
        .all()
        .any(|model| model.name == joined || model.name.starts_with(&format!("{joined}-")))
}

/// A word as a platform, if it starts with one, and a name.
fn bare(word: &str) -> (Option<&'static str>, &str) {
    match word
        .split_once('/')
        .and_then(|(platform, name)| Some((platforms::spoken(platform)?, name)))
    {
        Some((platform, name)) => (Some(platform), name),
        None => (None, word),
    }
}

fn has_name_shape(word: &str) -> bool {
    static OTHER_THING: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)\.(json|log|txt|zip|png|env|sqlite3?|com|example)$|@|-id$|^/?v\d|^(inc|req|case)-?\d|^(built|drop|sign|log|follow|pop|e|x|re|self|non|so)-[a-z]+$",
        )
    });
    word.trim_start_matches('/').starts_with(|c: char| c.is_ascii_alphabetic())
        && word.contains(|c: char| c == '-' || c.is_ascii_digit())
        && !OTHER_THING.is_match(word)
        && platforms::spoken(word).is_none()
        && is_harmless(word)
}

fn candidates(clause: &str, catalog: &Catalog) -> Vec<Candidate> {
    let words = words(clause);
    let candidate = |at: usize| {
        let (platform, name) = bare(&words[at]);
        if is_left_behind(&words, at) {
            return None;
        }
        let is_registered = !is_known(name)
            && catalog
                .entries()
                .iter()
                .any(|entry| entry.scope.model.eq_ignore_ascii_case(name));
        let lead = words[..at].iter().rev().find(|word| !is_one_of(word, &LINKING));
        let is_introduced = lead.is_some_and(|lead| is_one_of(lead, &INTRODUCING));
        let sign = match name {
            _ if platform.is_some() && platforms::spoken(name).is_none() && is_harmless(name) => {
                Sign::Introduced
            }
            _ if is_registered && (has_name_shape(name) || is_introduced) => Sign::Registered,
            _ if !has_name_shape(name) => return None,
            _ if is_known(name) && is_introduced => Sign::TheirKnownModel,
            _ if is_known(name) => Sign::KnownModel,
            _ if is_introduced => Sign::Introduced,
            _ if is_likely(name, &words[at + 1..]) => Sign::Likely,
            _ => return None,
        };
        Some(Candidate { named: Named { platform, model: name.to_owned() }, sign })
    };
    (0..words.len()).filter_map(candidate).collect()
}

fn is_likely(name: &str, following: &[String]) -> bool {
    let lower = name.to_lowercase();
    let is_placed = match following {
        [next, ..] if is_one_of(next, &["deployment", "azure"]) => true,
        [is, rest @ ..] if is == "is" => rest.iter().take(3).any(|word| word == "deployment"),
        [on, platform, ..] => {
            is_one_of(on, &["on", "via", "auf", "sur", "en"]) && platforms::spoken(platform).is_some()
        }
        _ => false,
    };
    is_placed
        || FAMILIES.iter().any(|family| lower.starts_with(family))
        || Models::built_in().hinted_by(&lower).is_some()
}

fn platforms_in(clause: &str) -> Vec<&'static str> {
    // The others are everyday words or names of models too, and count only after a word such as "on".
    const UNMISTAKABLE: [&str; 8] =
        ["azure", "ollama", "vllm", "sglang", "lmstudio", "openrouter", "openai", platforms::COMPATIBLE];
    const LEADING: [&str; 16] = [
        "picked", "chose", "selected", "on", "via", "through", "our", "own", "my", "use", "using",
        "provider", "auf", "über", "sur", "under",
    ];
    let words = words(&clause.to_lowercase().replace("openai-compatible ", "openai compatible "));
    let (mut named, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let longest = (1..=3).rev().find_map(|length| {
            let phrase = words.get(at..at + length)?.join(" ");
            Some((length, platforms::spoken(&phrase).or_else(|| bare(&phrase).0)?))
        });
        let Some((length, platform)) = longest else {
            at += 1;
            continue;
        };
        let is_led = at > 0 && LEADING.contains(&&*words[at - 1]);
        let is_trailed = words
            .get(at + length)
            .is_some_and(|next| is_one_of(next, &["key", "api", "provider", "platform"]));
        if UNMISTAKABLE.contains(&platform) || length > 1 || is_led || is_trailed {
            named.push(platform);
        }
        at += length;
    }
    named
}
