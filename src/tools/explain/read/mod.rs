//! From a text to the errors in it: by wording where the wording is known, and else by its facts.

mod chinese;
mod compact;
mod fields;

mod known;
mod statement;
mod strict;
mod surroundings;

#[cfg(test)]
mod tests;
mod topic;
mod voice;
mod wordings;
mod words;

use std::ops::Range;

use compact::CompactText;
use statement::Statement;
use surroundings::{REACH, Surroundings};
use wordings::{Meaning, WORDINGS};

use super::finding::{Cause, Detail, Diagnosis, OtherTopic, Rank, RejectedBy};
use crate::base::redact::{Shown, Unwrapped};
use crate::upstream::eigent::Release;
use crate::upstream::model_name;

/// How many matches on each side are looked at for the nearest message.
const NEIGHBOURS: usize = 4;

/// One place where a text tells of an error.
#[derive(Clone, Debug)]
pub struct Occurrence {
    pub finding: Diagnosis,
    pub span: Range<usize>,
}

/// Every occurrence of every error, of whatever rank, in the order of the text.
pub fn read(original: &str) -> Vec<Occurrence> {
    let text = CompactText::new(original);
    let WordingMatches { mut found, loose, refuted } = by_wording(&text);
    add_by_facts(&text, &mut found, &loose);
    // A dump often gives a message twice, and only the second time with its `param`.
    let words = |found: &Occurrence| (found.finding.effort.clone(), found.finding.supported.clone());
    let is_levels =
        |found: &Occurrence| found.finding.cause == Cause::UnsupportedEffort && found.finding.field.is_none();
    let doubted: foldhash::HashSet<_> = refuted.iter().map(words).collect();
    found.retain(|one| !(one.finding.probable && is_levels(one) && doubted.contains(&words(one))));
    add_topics(&text, &mut found, refuted);
    if found.is_empty() && text.text.len() == 64 && text.text.bytes().all(|b| b.is_ascii_hexdigit()) {
        let digest = Some(format!("modelcap_{}", text.text));
        found.push(Occurrence { finding: Diagnosis { digest, ..Diagnosis::default() }, span: 0..64 });
    }
    for index in 0..found.len() {
        let free = free_around(&found, index, |other| {
            Some(&other.span).filter(|_| other.finding.rank == Rank::Error)
        });
        let Occurrence { finding, span } = &mut found[index];
        let around = Surroundings::new(&text, span.clone(), free);
        complete(finding, &around);
        finding.voice = voice::of(finding, original, &text.original(span), &around);
        if finding.cause == Cause::StrictToolsRejected
            && finding.detail == Detail::Plain
            && around.says("extrainputs")
        {
            let at = text.original(span);
            let near = original.floor_char_boundary(at.start.saturating_sub(REACH))
                ..original.floor_char_boundary(at.end + REACH);
            finding.detail = Detail::StrictFlag(strict::judge(
                &original[near],
                &text.written(span.clone()),
                around.status(),
            ));
        }
    }
    let mut found: Vec<_> = found
        .into_iter()
        .map(|one| Occurrence { span: text.original(&one.span), ..one })
        .collect();
    add_notices(original, &mut found);
    found
}

/// They are in any script, so they are looked for in the text itself. The rules may have read one as an error.
fn add_notices(original: &str, found: &mut Vec<Occurrence>) {
    let letters = |text: &str| -> Vec<(usize, char)> {
        let kept = text.char_indices().filter(|(_, c)| c.is_alphabetic());
        kept.map(|(at, c)| (at, c.to_lowercase().next().unwrap_or(c))).collect()
    };
    let unwrapped = Unwrapped::new(original);
    let (mut text, mut origins) = (String::new(), Vec::new());
    for (at, letter) in letters(&unwrapped.text) {
        text.push(letter);
        origins.resize(text.len(), at);
    }
    for (notice, words) in WORDINGS
        .notice
        .iter()
        .flat_map(|notice| notice.patterns.iter().map(move |words| (notice, words)))
    {
        let Meaning::Hint(cause) = notice.means else { continue };
        for (at, words) in
            text.match_indices(&String::from_iter(letters(words).into_iter().map(|(_, letter)| letter)))
        {
            let span = unwrapped
                .source(&(origins[at]..unwrapped.text.ceil_char_boundary(origins[at + words.len() - 1] + 1)));
            let (rank, rejected_by) = if cause == Cause::DetailsHidden {
                (Rank::GeneralNotice, None)
            } else {
                (Rank::Hint, Some(RejectedBy::Admission))
            };
            found.retain(|one| {
                !one.finding.probable || one.span.end <= span.start || span.end <= one.span.start
            });
            found.push(Occurrence {
                finding: Diagnosis {
                    cause,
                    rank,
                    rejected_by,
                    detail: notice.detail.clone(),
                    ..Diagnosis::default()
                },
                span,
            });
        }
    }
    found.sort_by_key(|one| one.span.start);
}

/// From the message before `all[index]` to the one after it. A notice or a code beside a message is none, since
/// it must not cut that message off from its envelope.
fn free_around<T>(all: &[T], index: usize, message: impl Fn(&T) -> Option<&Range<usize>>) -> Range<usize> {
    let previous = all[..index].iter().rev().take(NEIGHBOURS).find_map(&message);
    let next = all[index + 1..].iter().take(NEIGHBOURS).find_map(&message);
    previous.map_or(0, |span| span.end)..next.map_or(usize::MAX, |span| span.start)
}

/// What the wordings match. Spans are in the compact text.
#[derive(Default)]
struct WordingMatches {
    found: Vec<Occurrence>,
    /// The starts of the matches that see only one refused field, and may miss the sentence's point.
    loose: Vec<usize>,
    /// The matches that turn out to be about something else.
    refuted: Vec<Occurrence>,
}

fn by_wording(text: &CompactText) -> WordingMatches {
    let hits = known::hits(text);
    let mut known = WordingMatches::default();
    for (index, hit) in hits.iter().enumerate().filter(|(_, hit)| hit.wording.means != Meaning::Nothing) {
        let free = free_around(&hits, index, |other| {
            Some(&other.span).filter(|_| !matches!(other.wording.means, Meaning::Hint(_) | Meaning::Nothing))
        });
        let finding = hit.finding(text, &Surroundings::new(text, hit.span.clone(), free));
        let is_refuted = finding.cause == Cause::Unrecognized && finding.rank == Rank::Error;
        if hit.wording.means == Meaning::Field && finding.detail == Detail::Plain {
            known.loose.push(hit.span.start);
        }
        let list = if is_refuted { &mut known.refuted } else { &mut known.found };
        list.push(Occurrence { finding, span: hit.span.clone() });
    }
    known
}

/// Reads each clause that no wording accounts for.
fn add_by_facts(text: &CompactText, found: &mut Vec<Occurrence>, loose: &[usize]) {
    let mut added: Vec<Occurrence> = Vec::new();
    for statement in words::clauses(text).filter_map(|clause| Statement::read(text, clause)) {
        let Some(finding) = statement.diagnosis() else { continue };
        // It rests on more than one field's being refused, which is all that a loose wording sees.
        let of_field = finding
            .field
            .as_deref()
            .and_then(fields::at_end_of)
            .and_then(|field| field.setting.refused());
        let is_specific = of_field != Some(finding.cause) || finding.detail != Detail::Plain;
        let span = statement.span;
        let before = found.partition_point(|other| other.span.start < span.end);
        let known = found[..before]
            .iter_mut()
            .rev()
            .take(NEIGHBOURS)
            .find(|other| other.finding.rank == Rank::Error);
        if let Some(known) = known.filter(|known| continues(text, &known.span, &span)) {
            let is_loose = loose.binary_search(&known.span.start).is_ok() && span.start < known.span.end;
            if is_loose && is_specific && known.finding.cause != finding.cause {
                known.finding = Diagnosis {
                    model: known.finding.model.take(),
                    rejected_by: known.finding.rejected_by,
                    ..finding
                };
            }
            continue;
        }
        match added.last_mut().filter(|last| continues(text, &last.span, &span)) {
            Some(last) if last.finding.cause == finding.cause => last.finding.complete_from(&finding),
            Some(_) => {}
            None => added.push(Occurrence { finding, span }),
        }
    }
    found.extend(added);
    found.sort_by_key(|one| one.span.start);
}

/// Whether a clause belongs to `message`. The sentences after one are its advice, which often names other fields.
fn continues(text: &CompactText, message: &Range<usize>, clause: &Range<usize>) -> bool {
    let rest = Surroundings::new(text, message.clone(), 0..text.text.len()).rest();
    clause.start < message.end
        || (clause.start < message.end + rest.len() && !has_new_line(text, message.end..clause.start + 1))
}

/// Whether a line starts in `span` that is no wrap of the line before.
fn has_new_line(text: &CompactText, span: Range<usize>) -> bool {
    span.into_iter().any(|at| {
        text.gap(at).has_break
            && (text.byte(at).is_ascii_digit()
                || text.byte(at) == b'['
                || text.text[at..].starts_with("error"))
    })
}

/// Adds the whole errors that are about something else.
fn add_topics(text: &CompactText, found: &mut Vec<Occurrence>, refuted: Vec<Occurrence>) {
    let about = |topic, span| {
        let finding =
            Diagnosis { detail: Detail::About(topic), rank: Rank::OtherError, ..Diagnosis::default() };
        Occurrence { finding, span }
    };
    let is_verbosity = |one: &Occurrence| one.finding.field.as_deref() == Some("verbosity");
    let mut others: Vec<_> = refuted
        .into_iter()
        .filter(is_verbosity)
        .map(|one| about(OtherTopic::Verbosity, one.span))
        .collect();
    let taken: Vec<_> = found
        .iter()
        .filter(|one| one.finding.rank >= Rank::Hint)
        .chain(&others)
        .map(|one| one.span.start)
        .collect();
    let taken = std::collections::BTreeSet::from_iter(taken);
    for (topic, span) in topic::topics(text) {
        // A vague one is the wrapper of any error nearby. Another stands if a new record lies between them.
        let is_vague = matches!(topic, OtherTopic::Request | OtherTopic::Server | OtherTopic::Address);
        let is_part_of = |&start: &usize| {
            is_vague || !has_new_line(text, start.min(span.start) + 1..start.max(span.start) + 1)
        };
        if !taken.range(span.start.saturating_sub(REACH)..span.end + REACH).any(is_part_of) {
            others.push(about(topic, span));
        }
    }
    found.extend(others);
    found.sort_by_key(|one| one.span.start);
}

/// Adds what the envelope says. The text is read unmasked, so what is taken from it is screened here.
fn complete(finding: &mut Diagnosis, around: &Surroundings) {
    let (group, own) = (around.model_group(), finding.model.take().filter(|name| !name.is_empty()));
    finding.is_eigents_name = group.is_some();
    finding.model = group
        .or(own)
        .or_else(|| around.model())
        .map(|name| model_name::without_route(&name).to_owned());
    let of_azure = (finding.cause == Cause::AzureApiVersionTooOld).then_some("azure");
    finding.platform = finding
        .platform
        .take()
        .or_else(|| around.platform().or(of_azure).map(str::to_owned));
    finding.rejected_by = finding.rejected_by.and_then(|usual| rejected_by(usual, finding.cause, around));
    match finding.cause {
        Cause::UnsupportedEffort | Cause::InvalidEffortName => {}
        Cause::EffortForUnknownModel => {
            finding.release = finding.effort.is_some().then_some(Release::strict())
        }
        _ => (finding.effort, finding.supported) = (None, None),
    }
    match finding.cause {
        Cause::OutputCapTooLarge => finding.limit = around.highest(),
        Cause::AzureApiVersionTooOld => finding.limit = around.api_version(),
        Cause::ModelNeedsResponses if finding.model.as_deref().is_some_and(model_name::is_no_chat_model) => {
            let detail = Detail::About(OtherTopic::NoChatModel);
            *finding = Diagnosis {
                detail,
                rank: Rank::OtherError,
                model: finding.model.take(),
                ..Diagnosis::default()
            };
        }
        _ => {}
    }
    for name in [&mut finding.model, &mut finding.effort, &mut finding.field, &mut finding.platform] {
        *name = name.take().filter(|name| is_harmless(name));
    }
}

/// Whether a name from a customer's text may be kept and shown.
pub fn is_harmless(name: &str) -> bool {
    name.len() <= 256 && *Shown::anonymous(name) == *name
}

fn rejected_by(usual: RejectedBy, cause: Cause, around: &Surroundings) -> Option<RejectedBy> {
    // Admission answers with a 422. The same words as a bare exception come from building an agent.
    let is_raised = ["configerror:", "efforterror:"]
        .iter()
        .any(|name| around.before.ends_with(name));
    let has_eigents_code = || around.opening().is_some_and(|own| own.contains("unsupported_thinking_effort"));
    Some(match usual {
        _ if matches!(cause, Cause::Unrecognized | Cause::DetailsHidden) => return None,
        RejectedBy::Admission if is_raised && !around.mentions("admission") => RejectedBy::Building,
        RejectedBy::Provider if has_eigents_code() => RejectedBy::Admission,
        RejectedBy::Provider if around.mentions("unsupportedparamserror") => RejectedBy::Gateway,
        usual => usual,
    })
}

/// Lets the tests show that the rules stand without the wordings.
#[cfg(test)]
pub fn by_facts_alone(original: &str) -> Vec<Diagnosis> {
    let (text, mut found) = (CompactText::new(original), Vec::new());
    add_by_facts(&text, &mut found, &[]);
    found.iter_mut().for_each(|one| {
        complete(&mut one.finding, &Surroundings::new(&text, one.span.clone(), 0..text.text.len()))
    });
    found.into_iter().map(|one| one.finding).collect()
}
