//! A property test of the open document: random edits and selections must leave it consistent.

use std::sync::Arc;

use serde_json::json;

use super::document::OpenDocument;
use super::draft::DraftScheduler;
use super::editing::Operation;
use super::entry_list::Pick;
use super::navigation::Navigation;
use super::proposing;
use super::session::Session;
use crate::base::json::Splice;
use crate::catalog::check::{CheckedCatalog, Code};
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::Comparison;
use crate::catalog::proposal::Proposal;
use crate::property_test_seeds;
use crate::upstream::eigent::{Effort, Field, Rules, Transport};
use crate::window::state::jobs::Jobs;
use crate::window::state::line_diff;

/// `None` if the chosen kind of edit has nothing to work on.
fn random_operation(rng: &mut fastrand::Rng, open: &OpenDocument) -> Option<Operation> {
    let session = &*open.session;
    let text = session.document.text();
    let slot = open.place.selection.written_entry(session);
    let targets = open.place.list.targets(session, &open.place.selection);
    let edit = |edit| Some(Operation::Field(slot?.id, edit));
    let names = ["", "gpt-6-sol", "Team-Batch", "漢 é"];
    let proposal = match rng.u8(..19) {
        0 => return edit(Edit::switch_effort(rng.choice(Effort::ALL)?, rng.bool())),
        1 => return edit(Edit::switch_transport(rng.choice(Transport::ALL)?, rng.bool())),
        2 => return edit(Edit::Set(rng.choice([Field::Model, Field::Revision])?, json!(rng.choice(names)))),
        3 => return Some(Operation::CatalogRevision(json!(rng.choice(names)))),
        4 => return Some(Operation::RevertFields(slot?.id, &[Field::Model, Field::Efforts])),
        5 | 6 => {
            return rng.choice([Operation::Undo, Operation::Redo, Operation::FixAll, Operation::Discard]);
        }
        7 => proposing::blank_entry(session, None),
        8 => Proposal::duplicate(&session.document, slot?.id)?,
        9 => Proposal::remove(targets),
        10 => Proposal::edit(targets, [Edit::switch_effort(rng.choice(Effort::ALL)?, rng.bool())]),
        11 | 12 => proposing::reverting(session, rng.choice(session.comparison().changes())?.scope()),
        13 => proposing::reverting_revision(session),
        14 => Proposal::undo_cosmetic(session.comparison()),
        15 => proposing::keeping_old_name(session, slot?.id)?,
        _ => {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.choice([0, 0, 1, 900])?);
            return Some(Operation::Source(Splice::new(
                start..end,
                rng.choice(["", " ", ",", "\"", "é\r\n", "}"])?,
            )));
        }
    };
    Some(Operation::Propose(proposal))
}

/// Makes each of three kinds of move, with a chance of one in three.
fn navigate_at_random(rng: &mut fastrand::Rng, open: &mut OpenDocument) {
    let row = rng.usize(..10);
    let pick = rng.choice([Pick::Only, Pick::Toggle, Pick::Range]).unwrap();
    let filter = rng.choice(["", "", "azure", "max", "changed"]).unwrap();
    for navigation in
        [Navigation::Pick(row, pick), Navigation::Filter(filter.to_owned()), Navigation::SelectAlike]
    {
        if rng.u8(..3) == 0 {
            open.navigate(navigation);
        }
    }
}

fn assert_selected_row_is_found(open: &OpenDocument, seed: u64) {
    let session = &open.session;
    let list = &open.place.list;
    let lead = &open.place.selection.lead;
    let row = list.rows(session).iter().position(|row| row.selected(session) == *lead);
    assert_eq!(list.position(session, lead), row, "seed {seed}");
}

fn assert_equals_a_fresh_load(session: &Session, seed: u64) {
    let fresh = CheckedCatalog::of(&Document::new(session.document.text()), &session.rules);
    // The window doesn't warn of the placeholder revision.
    let problems = fresh
        .report
        .problems
        .iter()
        .filter(|problem| problem.finding.code != Code::UnconfirmedRevision);
    assert_eq!(session.checked.report.problems.len(), problems.count(), "seed {seed}");
    assert_eq!(session.checked.valid_entries.entries(), fresh.valid_entries.entries(), "seed {seed}");

    let kinds_and_digests = |comparison: &Comparison| -> Vec<_> {
        comparison
            .changes()
            .iter()
            .map(|change| (change.kind(), comparison.digests(change)))
            .collect()
    };
    let fresh_comparison = Comparison::new(&session.baseline().checked, &fresh, &session.rules);
    assert_eq!(kinds_and_digests(session.comparison()), kinds_and_digests(&fresh_comparison), "seed {seed}");
}

#[test]
fn after_any_operations_the_session_equals_a_fresh_load_and_undo_restores_the_file() {
    let jobs = Jobs::new(Arc::new(|| {}));
    for seed in property_test_seeds(40) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let start = if seed % 3 == 2 { OVERRIDE } else { TEAM };
        let session = Session::new("".into(), None, Document::new(start), Rules::newest());
        let mut open = OpenDocument::new(session, DraftScheduler::start(None, None, &jobs), &jobs);

        for _ in 0..25 {
            navigate_at_random(&mut rng, &mut open);
            let Some(operation) = random_operation(&mut rng, &open) else { continue };
            open.edit(operation);

            let text = open.session.document.text();
            assert_eq!(line_diff::diff(start, text).is_empty(), start == text, "seed {seed}");
            assert_selected_row_is_found(&open, seed);
            if !open.session.document.is_broken() {
                assert_equals_a_fresh_load(&open.session, seed);
            }
        }

        while open.session.history.undo_label().is_some() {
            open.edit(Operation::Undo);
        }
        assert!(open.session.document.text() == start && !open.session.is_edited(), "seed {seed}");
    }
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_preview() {
    let mut session = Session::new("".into(), None, Document::new(TEAM), Rules::newest());
    assert!(!session.set_text(TEAM, "Nothing"));
    assert_eq!(session.checked.valid_entries.entries().len(), session.document.written_entries().len());
}
