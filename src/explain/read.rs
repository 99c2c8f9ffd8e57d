//! From a paste to its distinct errors.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::finding::{Cause, Detail, Finding, Refuser};
use super::squeezed::Squeezed;
use super::strict;
use super::surroundings::{Surroundings, list};
use super::templates::{FIELDS, LEVELS, Meaning, Template, compiled};
use crate::redact;

/// In bytes.
pub const MAX_PASTE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The text is over the limit of 1 MiB. Paste only the part around the error.")]
pub struct TooLong;

const VERBOSITY: Detail = Detail::Says {
    why: "The refused value is a verbosity, which has the same words as an effort but is another setting.",
    cure: "Change or remove verbosity in the model parameters.",
};

/// Each distinct error, in order. There is always one, which may be [`Cause::Unrecognized`].
pub fn read(paste: &str) -> Result<Vec<Finding>, TooLong> {
    if paste.len() > MAX_PASTE {
        return Err(TooLong);
    }
    let text = Squeezed::new(paste);
    let (traces, hits): (Vec<_>, Vec<_>) =
        hits(&text.text).into_iter().partition(|hit| matches!(hit.template.0, Meaning::Trace(_)));
    let (mut found, others) = interpret(paste, &text, &hits);
    if found.is_empty() && others.is_empty() {
        found = interpret(paste, &text, &traces).0;
    }
    if found.is_empty() {
        let is_digest = text.text.len() == 64 && text.text.bytes().all(|b| b.is_ascii_hexdigit());
        let is_verbosity = others.iter().any(|other| other.field.is_some_and(|f| f.ends_with("verbosity")));
        found.push(Finding {
            digest: is_digest.then(|| format!("modelcap_{}", text.text)),
            detail: if is_verbosity { VERBOSITY } else { Detail::Plain },
            times: 1,
            ..Finding::default()
        });
    }
    Ok(distinct(found))
}

/// One match of a template.
struct Hit {
    template: &'static Template,
    span: Range<usize>,
    holes: Vec<(&'static str, Range<usize>)>,
}

impl Hit {
    fn hole(&self, name: &str) -> Option<Range<usize>> {
        self.holes.iter().find(|(group, _)| group.starts_with(name)).map(|(_, span)| span.clone())
    }
}

/// Disjoint, and in the order of the text.
fn hits(text: &str) -> Vec<Hit> {
    let mut taken = vec![false; text.len()];
    let mut hits = Vec::new();
    for (template, regex) in compiled() {
        for groups in regex.captures_iter(text.as_bytes()) {
            let span = groups.get_match().range();
            if taken[span.clone()].contains(&true) {
                continue;
            }
            taken[span.clone()].fill(true);
            let holes =
                regex.capture_names().flatten().filter_map(|name| Some((name, groups.name(name)?.range())));
            hits.push(Hit { template, span, holes: holes.collect() });
        }
    }
    hits.retain(|hit| hit.template.0 != Meaning::Decoy);
    hits.sort_unstable_by_key(|hit| hit.span.start);
    hits
}

/// The findings, and apart from them the matches that turn out to be about something else.
fn interpret(paste: &str, text: &Squeezed, hits: &[Hit]) -> (Vec<Finding>, Vec<Finding>) {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    let retry = OnceCell::new();
    for (n, hit) in hits.iter().enumerate() {
        let from = hits[..n].last().map_or(0, |previous| previous.span.end);
        let to = hits.get(n + 1).map_or(text.text.len(), |next| next.span.start);
        let around = Surroundings::new(text, hit.span.clone(), from..to);
        let mut finding = facts(text, hit, &around);
        let Some(cause) = cause(hit.template.0, &mut finding, &around) else {
            others.push(finding);
            continue;
        };
        finding.cause = cause;
        finding.refuser = refuser(hit.template.1, cause, &around);
        if !matches!(
            cause,
            Cause::UnsupportedEffort | Cause::InvalidEffortName | Cause::EffortForUnknownModel
        ) {
            (finding.effort, finding.supported) = (None, None);
        }
        if cause == Cause::StrictToolsRejected && finding.detail != Detail::Retried {
            let judge = || strict::judge(paste, &text.written(hit.span.clone()), around.status());
            finding.retry = Some(*retry.get_or_init(judge));
        }
        found.push(finding);
    }
    // A dump often gives a message twice, and only the second time with its `param`.
    let words = |finding: &Finding| (finding.effort.clone(), finding.supported.clone());
    let refuted: HashSet<_> = others.iter().map(words).collect();
    found.retain(|finding| !finding.probable || !refuted.contains(&words(finding)));
    (found, others)
}

fn facts(text: &Squeezed, hit: &Hit, around: &Surroundings) -> Finding {
    let squeezed = |name| hit.hole(name).map(|span| text.text[span].to_owned());
    let effort = squeezed("effort")
        .or_else(|| text.quoted_after(hit.hole("quoted")?.end))
        .or_else(|| hit.hole("list").and_then(|_| around.input()));
    let model = (hit.hole("model").map(|span| text.written(span)))
        .or_else(|| text.name_after(hit.hole("name")?.end))
        .or_else(|| around.model());
    let list_start = hit.hole("list").map(|span| span.end).or_else(|| around.list_start());
    // The paste is read unmasked, so what is taken from it is screened here.
    let is_harmless = |value: &String| value.len() <= 256 && redact::text(value) == *value;
    Finding {
        detail: hit.template.2,
        field: squeezed("field").and_then(|name| field(&name)).map(|(name, _)| name),
        platform: around.platform(),
        model: model.filter(|name| !name.is_empty()).filter(is_harmless),
        effort: effort.filter(is_harmless),
        supported: list_start.map(|at| list(&text.text[at..])).filter(|words| !words.is_empty()),
        digest: squeezed("digest"),
        times: 1,
        ..Finding::default()
    }
}

fn field(text: &str) -> Option<(&'static str, Cause)> {
    FIELDS.into_iter().find(|(name, _)| text.starts_with(name))
}

/// `None` if the message is about a field that is none of our business.
fn cause(meaning: Meaning, finding: &mut Finding, around: &Surroundings) -> Option<Cause> {
    let is_value = match meaning {
        Meaning::Is(Cause::UnsupportedEffort) | Meaning::Value => true,
        Meaning::Is(cause) | Meaning::Trace(cause) => return Some(cause),
        Meaning::Field | Meaning::Decoy => false,
    };
    // `messages.1.reasoning` is a part of the history, not the request's field.
    let in_history = around
        .before
        .strip_suffix('.')
        .is_some_and(|path| path.ends_with(|c: char| c.is_ascii_digit() || c == ']'));
    if in_history && finding.field == Some("reasoning") {
        return None;
    }
    let param = around.param();
    let named = param.and_then(field).or_else(|| field(finding.field?));
    finding.field = named.map(|(name, _)| name);
    match named.map(|(_, cause)| cause) {
        None if meaning != Meaning::Value => Some(Cause::UnsupportedEffort).filter(|_| is_value),
        None if param.is_some() => None,
        None => by_values(finding, around),
        Some(Cause::Unrecognized) => None,
        // "Input should be a valid string" is a schema error, whichever field it names.
        Some(_) if meaning == Meaning::Value && finding.effort.is_none() && finding.supported.is_none() => {
            None
        }
        Some(Cause::EffortParameterRejected) if is_value => Some(Cause::UnsupportedEffort),
        // A limit that is too large, or a misspelt choice, is an ordinary bad request.
        Some(Cause::OutputCapParameter | Cause::BudgetTokensRejected) if is_value => None,
        Some(Cause::ForcedToolChoiceRejected)
            if is_value && finding.effort.as_deref() != Some("required") =>
        {
            None
        }
        cause => cause,
    }
}

/// With no field named, only the words can show that a value is an effort.
fn by_values(finding: &mut Finding, around: &Surroundings) -> Option<Cause> {
    let listed = finding.supported.as_deref().unwrap_or_default();
    let is_level = |word: &String| LEVELS.contains(&word.as_str());
    let is_telling = |word: &String| is_level(word) && !matches!(word.as_str(), "low" | "medium" | "high");
    let effort = finding.effort.as_ref()?;
    let fits = if listed.is_empty() {
        is_level(effort) && effort != "none" && finding.model.is_some()
    } else {
        listed.iter().all(is_level)
            && listed != ["none"]
            && (is_level(effort) || listed.iter().any(is_telling))
    };
    finding.probable = !is_telling(effort) && !listed.iter().any(is_telling);
    if finding.probable && around.mentions("verbosity") && !around.mentions("effort") {
        finding.field = Some("verbosity");
        return None;
    }
    fits.then_some(Cause::UnsupportedEffort)
}

fn refuser(usual: Refuser, cause: Cause, around: &Surroundings) -> Option<Refuser> {
    // Admission answers with a 422. The same words as a bare exception come from building an agent.
    let is_raised = ["configerror:", "efforterror:"].iter().any(|name| around.before.ends_with(name));
    Some(match usual {
        _ if cause == Cause::Unrecognized => return None,
        Refuser::Admission if is_raised && !around.mentions("admission") => Refuser::Building,
        Refuser::Provider
            if around.opening().is_some_and(|own| own.contains("unsupported_thinking_effort")) =>
        {
            Refuser::Admission
        }
        Refuser::Provider if around.before.contains("unsupportedparamserror") => Refuser::Gateway,
        usual => usual,
    })
}

/// Merges repeats. One that leaves out the model or the field is still a repeat.
fn distinct(found: Vec<Finding>) -> Vec<Finding> {
    let mut kept: Vec<Finding> = Vec::new();
    let (mut first, mut by_model) = (HashMap::default(), HashMap::default());
    for finding in found {
        let field = finding.field.filter(|_| finding.cause != Cause::UnsupportedEffort);
        let bare =
            Finding { model: None, platform: None, refuser: None, probable: false, field, ..finding.clone() };
        let mut at = *first.entry(bare.clone()).or_insert(kept.len());
        if let Some(model) = &finding.model {
            let is_other =
                kept.get(at).and_then(|same| same.model.as_ref()).is_some_and(|name| name != model);
            at = *by_model.entry((bare, model.clone())).or_insert(if is_other { kept.len() } else { at });
        }
        let Some(same) = kept.get_mut(at) else {
            kept.push(finding);
            continue;
        };
        same.times += 1;
        same.probable &= finding.probable;
        same.platform = same.platform.or(finding.platform);
        same.field = same.field.or(finding.field);
        same.model = same.model.take().or(finding.model);
    }
    kept
}
