//! Decides which entries match the filter above the list of entries.
//!
//! Each word of the filter has to be a part of the entry's platform or model, or else one of its *tags*:
//! `new`, `changed`, `error`, `warning`, an effort, a transport, or a pattern for the model that it runs,
//! such as `base:gpt-6-*`. For example, `azure new` leaves the entries on Azure that have been added.

use super::session::Session;
use crate::base::report::Severity;
use crate::base::text::WordFilter;
use crate::catalog::impact::{ChangeKind, Pattern};
use crate::upstream::eigent::{Entry, Transport};

/// Whether the filter lets through the entry that has this index among the document's entries.
pub(super) fn entry_matches(filter: &WordFilter, session: &Session, index: usize) -> bool {
    let (platform, model) = session.document.written_entries()[index].parsed.names();
    filter.matches_with_tags(&[platform, model], |word| has_tag(session, index, word))
}

/// Whether `tag` describes the entry at `index`. It has to be typed whole, or `high` would also find `xhigh`.
fn has_tag(session: &Session, index: usize, tag: &str) -> bool {
    let written_entry = &session.document.written_entries()[index];
    if tag.starts_with("base:") {
        // A scope is an entry's platform and model. `bases` knows which model each entry runs.
        let (Ok(pattern), Some(scope)) = (Pattern::parse(tag), written_entry.parsed.scope()) else {
            return false;
        };
        return pattern.matches(scope, &session.bases());
    }
    match tag {
        "new" | "changed" => session
            .change_of(written_entry)
            .is_some_and(|change| badge(change.kind()) == tag),
        "error" | "errors" => session.worst_severity(index) == Some(Severity::Error),
        "warning" | "warnings" => session.worst_severity(index) == Some(Severity::Warning),
        _ => written_entry
            .parsed
            .entry()
            .is_some_and(|entry| has_effort_or_transport(entry, tag)),
    }
}

fn has_effort_or_transport(entry: &Entry, name: &str) -> bool {
    let name = if name == "chat" { Transport::Chat.as_str() } else { name };
    entry.efforts.iter().any(|effort| effort.as_str() == name)
        || entry.transports.iter().any(|transport| transport.as_str() == name)
}

/// The word on a row's badge.
fn badge(kind: ChangeKind) -> &'static str {
    if kind == ChangeKind::Added { "new" } else { kind.as_str() }
}
