use std::sync::Arc;

use serde_json::json;

use super::document::OpenDocument;
use super::draft::DraftKeeper;
use super::editing::{self, Operation};
use super::entry_list::Pick;
use super::navigation::Navigation;
use super::session::Session;
use crate::base::json::Splice;
use crate::cases;
use crate::catalog::check::Checked;
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::Comparison;
use crate::catalog::proposal::Proposal;
use crate::upstream::eigent::{Effort, Field, Rules, Transport};
use crate::window::state::jobs::Jobs;
use crate::window::state::line_diff;

fn random_operation(rng: &mut fastrand::Rng, open: &OpenDocument) -> Option<Operation> {
    let session = &*open.session;
    let (text, slot) = (session.document.text(), open.place.selection.slot(session));
    let targets = open.place.list.targets(session, &open.place.selection);
    let edit = |edit| Some(Operation::Field(slot?.id, edit));
    let names = ["", "gpt-6-sol", "Team-Batch", "漢 é"];
    let proposal = match rng.u8(..19) {
        0 => return edit(Edit::Effort(rng.choice(Effort::ALL)?, rng.bool())),
        1 => return edit(Edit::Transport(rng.choice(Transport::ALL)?, rng.bool())),
        2 => return edit(Edit::Set(rng.choice([Field::Model, Field::Revision])?, json!(rng.choice(names)))),
        3 => return Some(Operation::CatalogRevision(json!(rng.choice(names)))),
        4 => return Some(Operation::RevertFields(slot?.id, &[Field::Model, Field::Efforts])),
        5 | 6 => {
            return rng.choice([Operation::Undo, Operation::Redo, Operation::FixAll, Operation::Discard]);
        }
        7 => editing::blank_entry(session, None),
        8 => Proposal::duplicate(&session.document, slot?.id)?,
        9 => Proposal::remove(targets),
        10 => Proposal::edit(targets, [Edit::Effort(rng.choice(Effort::ALL)?, rng.bool())]),
        11 | 12 => editing::reverting(session, rng.choice(session.comparison().changes())?.scope()),
        13 => editing::reverting_revision(session),
        14 => Proposal::undo_cosmetic(session.comparison()),
        15 => editing::keeping_old_name(session, slot?.id)?,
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

#[test]
fn after_any_operations_the_session_equals_a_fresh_load_and_undo_restores_the_file() {
    let (jobs, rules) = (Jobs::new(Arc::new(|| {})), Rules::newest());
    for seed in cases(40) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let start = [TEAM, TEAM, OVERRIDE][seed as usize % 3];
        let session = Session::new("".into(), None, Document::new(start), rules);
        let mut open = OpenDocument::new(session, DraftKeeper::start(None, None, &jobs), &jobs);
        for _ in 0..25 {
            let moves = [
                Navigation::Pick(
                    rng.usize(..10),
                    rng.choice([Pick::Only, Pick::Toggle, Pick::Range]).unwrap(),
                ),
                Navigation::Filter(rng.choice(["", "", "azure", "max", "changed"]).unwrap().to_owned()),
                Navigation::SelectAlike,
            ];
            moves
                .into_iter()
                .filter(|_| rng.u8(..3) == 0)
                .for_each(|navigation| open.navigate(navigation));
            let Some(operation) = random_operation(&mut rng, &open) else { continue };
            open.operate(operation);
            let (session, text) = (&open.session, open.session.document.text());
            assert_eq!(line_diff::diff(start, text).is_empty(), start == text, "seed {seed}");
            let (list, lead) = (&open.place.list, &open.place.selection.lead);
            let row = list.rows(session).iter().position(|row| row.selected(session) == *lead);
            assert_eq!(list.position(session, lead), row, "seed {seed}");
            if !session.document.is_broken() {
                let fresh = Checked::of(&Document::new(text), rules);
                let changed = |all: &Comparison| {
                    Vec::from_iter(all.changes().iter().map(|c| (c.kind(), all.digests(c))))
                };
                let shown = fresh
                    .report
                    .problems
                    .iter()
                    .filter(|it| it.finding.code != crate::catalog::check::Code::UnconfirmedRevision);
                assert_eq!(session.checked.report.problems.len(), shown.count(), "seed {seed}");
                assert_eq!(session.checked.preview.entries(), fresh.preview.entries(), "seed {seed}");
                let afresh = Comparison::new(&session.baseline().checked, &fresh, rules);
                assert_eq!(changed(session.comparison()), changed(&afresh), "seed {seed}");
            }
        }
        while open.session.history.undo_label().is_some() {
            open.operate(Operation::Undo);
        }
        assert!(open.session.document.text() == start && !open.session.is_edited(), "seed {seed}");
    }
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_preview() {
    let mut session = Session::new("".into(), None, Document::new(TEAM), Rules::newest());
    assert!(!session.set_text(TEAM, "Nothing"));
    assert_eq!(session.checked.preview.entries().len(), session.document.slots().len());
}
