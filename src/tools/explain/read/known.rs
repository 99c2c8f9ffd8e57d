//! Errors in a wording that a wording knows.

use std::ops::Range;

use super::compact::CompactText;
use super::fields::{self, RequestField, SettingKind, is_effort_only_word, is_level};
use super::surroundings::{Param, Surroundings, list_at};
use super::wordings::{COMPILED, Meaning, Wording};
use crate::tools::explain::finding::{Cause, Diagnosis, Rank, RejectedBy};

/// One match of a wording.
pub struct Hit {
    pub wording: &'static Wording,
    pub span: Range<usize>,
    holes: Vec<(&'static str, Range<usize>)>,
}

/// Disjoint, and in the order of the text.
pub fn hits(text: &CompactText) -> Vec<Hit> {
    let mut taken = vec![false; text.text.len()];
    let mut hits = Vec::new();
    for (wording, regex) in COMPILED.iter() {
        for groups in regex.captures_iter(text.text.as_bytes()) {
            let holes = regex
                .capture_names()
                .flatten()
                .filter_map(|name| Some((name, groups.name(name)?.range())));
            let hit = Hit { wording, span: groups.get_match().range(), holes: holes.collect() };
            if hit.has_whole_words(text)
                && !hit.runs_into_an_offer(text)
                && !taken[hit.span.clone()].contains(&true)
            {
                taken[hit.span.clone()].fill(true);
                hits.push(hit);
            }
        }
    }
    hits.sort_unstable_by_key(|hit| hit.span.start);
    hits
}

impl Hit {
    fn hole(&self, name: &str) -> Option<Range<usize>> {
        self.holes
            .iter()
            .find(|(group, _)| group.starts_with(name))
            .map(|(_, span)| span.clone())
    }

    /// `reasoning` is not matched in `reasoning_content` or `reasoning.summary`, nor `max` in `max_tokens`.
    fn has_whole_words(&self, text: &CompactText) -> bool {
        let is_whole = |span: Range<usize>| text.is_edge(span.start) && text.is_edge(span.end);
        self.hole("field")
            .is_none_or(|span| is_whole(span.clone()) && !text.is_path_dot(span.end))
            && self.hole("effort").is_none_or(|span| text.is_edge(span.end))
    }

    /// A field in a list of accepted ones is not the refused one.
    fn runs_into_an_offer(&self, text: &CompactText) -> bool {
        let lead = self
            .hole("field")
            .and_then(|field| text.text[self.span.start..field.start].split_once(','));
        lead.is_some_and(|(_, listed)| {
            ["oneof", "expected", "allowed", "valid", "accepted", "supported"]
                .iter()
                .any(|word| listed.contains(word))
        })
    }

    pub fn field(&self, text: &CompactText) -> Option<&'static RequestField> {
        fields::spelt(&text.text[self.hole("field")?])
    }

    /// The facts in the match. The cause is `Unrecognized` if it is about a field that is none of ours.
    pub fn finding(&self, text: &CompactText, around: &Surroundings) -> Diagnosis {
        let compact = |name| self.hole(name).map(|span| text.text[span].to_owned());
        let is_one_word = |span: &Range<usize>| {
            (span.start + 1..span.end).all(|at| !text.gap(at).has_space || text.gap(at).has_break)
                && !text.text[span.clone()].ends_with("model")
        };
        let name_after = |name| text.name_after(self.hole(name)?.end);
        let effort = compact("effort")
            .or_else(|| text.quoted_after(self.hole("quoted")?.end))
            .or_else(|| self.hole("list").and_then(|_| around.input()));
        let listed = self.hole("list").map(|span| list_at(text, span.end)).or_else(|| around.list());
        let mut finding = Diagnosis {
            rejected_by: Some(self.wording.by.unwrap_or(RejectedBy::Provider)),
            detail: self.wording.detail.clone(),
            field: self.field(text).map(|field| field.key.to_owned()).or_else(|| name_after("key")),
            model: self
                .hole("model")
                .filter(is_one_word)
                .map(|span| text.written(span))
                .or_else(|| name_after("name")),
            platform: name_after("platform"),
            effort,
            supported: listed.filter(|words| !words.is_empty()),
            digest: compact("digest"),
            rank: Rank::Error,
            ..Diagnosis::default()
        };
        finding.cause = self.cause(text, &mut finding, around).unwrap_or_default();
        if let Meaning::Hint(cause) = self.wording.means {
            finding.rank = match cause {
                Cause::DetailsHidden => Rank::GeneralNotice,
                Cause::Unrecognized => Rank::Scrap,
                _ => Rank::Hint,
            };
        }
        finding
    }

    fn cause(&self, text: &CompactText, finding: &mut Diagnosis, around: &Surroundings) -> Option<Cause> {
        let meaning = self.wording.means;
        let is_value = match meaning {
            Meaning::Cause(Cause::UnsupportedEffort) | Meaning::Value => true,
            Meaning::Cause(cause) | Meaning::Hint(cause) => return Some(cause),
            Meaning::Field => false,
            Meaning::Nothing => return None,
        };
        if around.is_passed_over() {
            return None;
        }
        // `messages.1.reasoning` is a part of the history, not the request's field.
        let path = around.before.strip_suffix(['.', ',']).unwrap_or_default();
        let in_history = path.ends_with(|c: char| c.is_ascii_digit() || c == ']')
            || around.before[around.before.len().saturating_sub(24)..].contains("messages.");
        let written = self.field(text).filter(|field| !(in_history && field.is_ordinary_word()));
        let field = match around.param() {
            Some(Param::Ours(named)) => {
                Some(written.filter(|field| field.setting == named.setting).unwrap_or(named))
            }
            Some(Param::Other(_)) if meaning == Meaning::Value && written.is_none() => return None,
            _ => written,
        };
        finding.field = field.map(|field| field.key.to_owned());
        match field.map(|field| field.setting) {
            None if meaning == Meaning::Value => by_values(finding, around),
            None => Some(Cause::UnsupportedEffort).filter(|_| is_value),
            // "Input should be a valid string" is a schema error, whichever field it names.
            Some(_)
                if meaning == Meaning::Value && finding.effort.is_none() && finding.supported.is_none() =>
            {
                None
            }
            Some(SettingKind::Effort | SettingKind::Thinking) if is_value => Some(Cause::UnsupportedEffort),
            Some(SettingKind::ToolChoice) if is_value && finding.effort.as_deref() != Some("required") => {
                None
            }
            Some(SettingKind::Cap | SettingKind::Budget | SettingKind::ThinkingType) if is_value => None,
            Some(setting) => setting.refused(),
        }
    }
}

/// With no field named, only the words can show that a value is an effort.
fn by_values(finding: &mut Diagnosis, around: &Surroundings) -> Option<Cause> {
    let listed = finding.supported.as_deref().unwrap_or_default();
    let lists_effort_word = listed.iter().any(|word| is_effort_only_word(word));
    let effort = finding.effort.as_ref()?;
    let fits = if listed.is_empty() {
        is_level(effort) && effort != "none" && finding.model.is_some()
    } else {
        listed.iter().all(|word| is_level(word))
            && listed != ["none"]
            && (is_level(effort) || lists_effort_word || listed.len() > 2)
    };
    finding.probable = !is_effort_only_word(effort) && !lists_effort_word;
    if finding.probable && around.mentions("verbosity") && !around.mentions("effort") {
        finding.field = Some("verbosity".to_owned());
        return None;
    }
    fits.then_some(Cause::UnsupportedEffort)
}
