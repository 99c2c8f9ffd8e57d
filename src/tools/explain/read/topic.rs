//! Adds the errors that are about something other than efforts, such as a wrong key or a rate limit. Naming
//! such an error means that the customer isn't asked to send it again.
//!
//! An [`Occurrence`] is one error at one place in the text. `topic_signs.rs` finds a *sign* of each other
//! error. But in "400 Bad Request: 'max' is not supported", the sign "400 Bad Request" is only a part of the
//! error about the effort. This file drops such signs.
//!
//! A *record* is one logged message, which may take several lines.

use std::collections::BTreeSet;
use std::ops::Range;

use super::compact::CompactText;
use super::envelope;
use super::occurrence::{Occurrence, sort_by_position};
use super::surroundings::{ENVELOPE_REACH, Surroundings};
use super::topic_signs::{Sign, best_sign_of_each_error};
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::OtherTopic;
use crate::tools::explain::diagnosis::{Diagnosis, Rank};

/// Whether a topic says so little, like a server's 500, that it's often just the wrapper of another error.
pub fn is_vague_topic(topic: OtherTopic) -> bool {
    matches!(topic, OtherTopic::Request | OtherTopic::Server | OtherTopic::Address)
}

/// `false_alarms` were worded like errors about efforts, and have turned out not to be. Those about the
/// request's `verbosity` field are added as errors on that topic.
pub fn add_verbosity_errors(occurrences: &mut Vec<Occurrence>, false_alarms: Vec<Occurrence>) {
    for alarm in false_alarms {
        if alarm.diagnosis.field.as_deref() == Some("verbosity") {
            occurrences.push(error_about(OtherTopic::Verbosity, alarm.span));
        }
    }
}

/// Adds the errors about other topics, except where one is only part of an error that was already found.
pub fn add_other_errors(text: &CompactText, occurrences: &mut Vec<Occurrence>) {
    // The lower ranks, such as a general notice, say too little to count as found.
    let found_errors = occurrences
        .iter()
        .filter(|occurrence| occurrence.diagnosis.rank >= Rank::OtherError);
    let error_starts: BTreeSet<usize> = found_errors.map(|occurrence| occurrence.span.start).collect();

    for sign in best_sign_of_each_error(text) {
        // `ENVELOPE_REACH` is how far the text that a program wraps around a message may extend.
        let nearby = sign.span.start.saturating_sub(ENVELOPE_REACH)..sign.span.end + ENVELOPE_REACH;
        if !error_starts
            .range(nearby)
            .any(|&start| is_part_of_found_error(text, &sign, start))
        {
            occurrences.push(error_about(sign.topic, sign.span));
        }
    }
    sort_by_position(occurrences);
}

fn error_about(topic: OtherTopic, span: Range<usize>) -> Occurrence {
    let diagnosis =
        Diagnosis { detail: Detail::About(topic), rank: Rank::OtherError, ..Diagnosis::default() };
    Occurrence { diagnosis, span }
}

/// Whether a sign belongs to the error that starts near it. A vague sign always does. Any other does unless a
/// new record of the log starts between the two, or they are on different lines and have different statuses.
fn is_part_of_found_error(text: &CompactText, sign: &Sign, error_start: usize) -> bool {
    if is_vague_topic(sign.topic) {
        return true;
    }
    // The range is shifted by one, because a line that starts at the first of the two doesn't separate them,
    // and a line that starts at the second does.
    let between = error_start.min(sign.span.start) + 1..error_start.max(sign.span.start) + 1;
    let is_on_other_line = text.line_starts(between.clone()).next().is_some();

    let have_different_statuses =
        match (status_of_line(text, sign.span.start), status_of_line(text, error_start)) {
            (Some(of_sign), Some(of_error)) => of_sign != of_error,
            _ => false,
        };
    let is_separate = text.has_new_record(between) || (is_on_other_line && have_different_statuses);
    !is_separate
}

/// The last HTTP status on or shortly before the line that has `position` in it.
fn status_of_line(text: &CompactText, position: usize) -> Option<u16> {
    let latest_end = text.len().min(position + ENVELOPE_REACH);
    let next_line_start = text.line_starts(position + 1..latest_end).next();
    envelope::status(&Surroundings::new(text, position..next_line_start.unwrap_or(latest_end)))
}
