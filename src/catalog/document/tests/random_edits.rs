//! Property tests that edit a document at random, as a person might in the form or in the text.
//!
//! A document parses again only what an edit touched. These tests check that it still agrees with a fresh
//! load of the same text. Each failure names the seed that reproduces it.

use fastrand::Rng;
use serde_json::json;

use super::{OVERRIDE, TEAM, copy_named, digest, entry_digest, is_rejected, layouts, splice_for_edit};
use crate::base::json::{Splice, faults};
use crate::base::redact::source::secret_spans;
use crate::catalog::check::{CheckedCatalog, Checker, Code, ProblemReport, fix_all};
use crate::catalog::document::{Document, Edit, TypingTarget, UndoHistory};
use crate::catalog::impact::{ChangeKind, Comparison};
use crate::property_test_seeds;
use crate::upstream::eigent::{Catalog, Effort, Field, Rules, Transport};

/// Pieces of text that are likely to break the syntax, or to confuse a parser.
const SCRAPS: [&str; 20] = [
    "",
    " ",
    ",",
    "\"",
    "'",
    "”",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ":",
    "//",
    "/*",
    "\r\n",
    "\u{a0}",
    "x",
    "\"models\":[],",
    "\"revision\":0,",
    "\\ud800",
];

/// Something that a person might do. `None` if the chosen action isn't possible in this document.
fn random_splice(rng: &mut Rng, document: &Document) -> Option<Splice> {
    let entry_count = if document.is_broken() { 0 } else { document.written_entries().len() };
    let index = rng.usize(..entry_count.max(1));
    let effort = rng.choice(Effort::ALL)?;
    let values = [
        json!("GPT-6-Luna "),
        json!("é\"\n"),
        json!("azure"),
        json!(effort),
        json!(null),
        json!(1),
        json!([effort]),
        json!({}),
    ];

    let edit = match rng.u8(..12) {
        0 | 1 => Edit::switch_effort(effort, rng.bool()),
        2 => Edit::SendAs(effort, rng.choice(Effort::ALL)?),
        3 => Edit::switch_transport(rng.choice(Transport::ALL)?, rng.bool()),
        4 | 5 => Edit::Set(rng.choice(Field::ALL)?, rng.choice(values)?),
        6 => return document.splice_to_remove(index),
        7 => return random_insertion(rng, document, index),
        8 => return document.splice_to_set_top_level("revision", &rng.choice(values)?),
        9 => return random_fix(rng, document),
        _ => return random_typing(rng, document.text()),
    };
    if entry_count == 0 {
        return None;
    }
    Some(splice_for_edit(document, index, edit, &[]))
}

/// Inserts a copy of the first entry. It gets one of only three names, so that names are often repeated.
fn random_insertion(rng: &mut Rng, document: &Document, index: usize) -> Option<Splice> {
    let first_entry = document.entries().next()?;
    let copy = copy_named(first_entry, "x", &rng.u8(..3).to_string());
    document.splice_to_insert(index, [&copy])
}

/// The fix for one of the document's problems.
fn random_fix(rng: &mut Rng, document: &Document) -> Option<Splice> {
    let report = ProblemReport::of(document, Rules::newest());
    rng.choice(&report.problems)?.fix_splice(document, Rules::newest())
}

/// Replaces a piece of the text, which is often empty and sometimes longer than an entry, with a scrap.
fn random_typing(rng: &mut Rng, text: &str) -> Option<Splice> {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let length = rng.choice([0, 0, 1, 3, 700])?;
    let end = text.floor_char_boundary(start + length);
    Some(Splice::new(start..end, rng.choice(SCRAPS)?))
}

/// The digest of every entry, in order.
fn all_digests(catalog: &Catalog) -> Vec<String> {
    catalog.entries().iter().map(|entry| entry_digest(catalog, entry)).collect()
}

/// Each problem with its place, in a form that can be compared.
fn problem_lines(report: &ProblemReport) -> Vec<String> {
    let problems = report.problems.iter();
    problems
        .map(|problem| format!("{:?} {:?} {:?}", problem.position, problem.span(), problem.finding))
        .collect()
}

#[test]
fn after_any_edits_everything_equals_a_fresh_load() {
    let mut texts = layouts().to_vec();
    texts.push(OVERRIDE.to_owned());
    for seed in property_test_seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let first_text = rng.choice(&texts).unwrap();
        let mut document = Document::new(first_text);
        let mut history = UndoHistory::default();
        let mut checker = Checker::default();

        for _ in 0..12 {
            if document.is_broken() && rng.bool() {
                history.undo(&mut document);
            } else if let Some(splice) = random_splice(&mut rng, &document) {
                let expected_text = splice.applied_to(document.text());
                let typing = if rng.bool() { Some(TypingTarget::Source) } else { None };
                history.apply(&mut document, &splice, "Edit", typing);
                assert_eq!(document.text(), expected_text);
            }
            let checked = CheckedCatalog::new(&document, checker.run(&document, Rules::newest()));
            assert_equals_fresh_load(&document, &checked, first_text, seed);
            assert_checks_agree_with_eigent(&document, &checked, seed);
        }

        assert_fixes_settle(&document, seed);
        // Looking for secrets must not panic, whatever the text has become.
        secret_spans(document.text());
        assert_undo_and_redo_reach_both_ends(&mut document, &mut history, first_text, seed);
    }
}

/// `checked` comes from a checker that has cached its results through all edits since `first_text`.
fn assert_equals_fresh_load(document: &Document, checked: &CheckedCatalog, first_text: &str, seed: u64) {
    let fresh_document = Document::new(document.text());
    let fresh = CheckedCatalog::of(&fresh_document, Rules::newest());
    assert_eq!(problem_lines(&checked.report), problem_lines(&fresh.report), "seed {seed}");

    if document.is_broken() {
        let faults_in_abridged_text = format!("{:?}", document.abridged().faults());
        let faults_in_whole_text = format!("{:?}", faults(document.text()));
        assert_eq!(faults_in_abridged_text, faults_in_whole_text, "seed {seed}");
        return;
    }

    assert_eq!(document.duplicates(), fresh_document.duplicates(), "seed {seed}");
    // The first text's entries are looked up too, because one that was removed must not be found any more.
    let first_document = Document::new(first_text);
    for entry in fresh.valid_entries.entries().iter().chain(first_document.entries()) {
        let scope = &entry.scope;
        assert_eq!(checked.valid_entries.get(scope), fresh.valid_entries.get(scope), "seed {seed}");
        assert_eq!(document.position(scope), fresh_document.position(scope), "seed {seed}");
    }
    assert_eq!(all_digests(&checked.valid_entries), all_digests(&fresh.valid_entries), "seed {seed}");
}

/// The checks accept exactly the catalogs that Eigent does, and never fall back on "invalid entry".
fn assert_checks_agree_with_eigent(document: &Document, checked: &CheckedCatalog, seed: u64) {
    if document.is_catalog()
        && let Ok(value) = serde_json::from_str(document.text())
    {
        assert_eq!(checked.accepted().is_some(), Catalog::from_value(&value).is_some(), "seed {seed}");
    }
    for problem in &checked.report.problems {
        assert_ne!(problem.finding.code, Code::InvalidEntry, "seed {seed}");
    }
}

/// After one round of fixes there is nothing left to fix, and the fixes have not broken the syntax.
fn assert_fixes_settle(document: &Document, seed: u64) {
    let mut fixed = document.clone();
    fix_all(&mut fixed, Rules::newest());
    assert_eq!(fix_all(&mut fixed, Rules::newest()), 0, "fixes settle, seed {seed}");
    assert!(document.is_broken() || !fixed.is_broken(), "fixes keep the syntax, seed {seed}");
}

fn assert_undo_and_redo_reach_both_ends(
    document: &mut Document,
    history: &mut UndoHistory,
    first_text: &str,
    seed: u64,
) {
    let last_text = document.text().to_owned();
    let mut step_count = 0;
    while history.undo(document).is_some() {
        step_count += 1;
    }
    assert_eq!(document.text(), first_text, "seed {seed}");

    for _ in 0..step_count {
        history.redo(document);
    }
    assert_eq!(document.text(), last_text, "seed {seed}");
}

#[test]
fn an_entry_is_reported_as_changed_exactly_when_its_digest_differs() {
    let layouts = layouts();
    let before = CheckedCatalog::of(&Document::new(TEAM), Rules::newest());
    for seed in property_test_seeds(200) {
        let mut rng = Rng::with_seed(seed);
        let mut document = Document::new(rng.choice(&layouts).unwrap());
        for _ in 0..rng.u8(..8) {
            let Some(splice) = random_splice(&mut rng, &document) else { continue };
            let undo = document.apply(&splice);
            if is_rejected(&document) {
                document.apply(&undo);
            }
        }

        let after = CheckedCatalog::of(&document, Rules::newest());
        let comparison = Comparison::new(&before, &after, Rules::newest());
        for entry in before.valid_entries.entries().iter().chain(after.valid_entries.entries()) {
            let scope = &entry.scope;
            let expected = match (digest(&before.valid_entries, scope), digest(&after.valid_entries, scope)) {
                (None, _) => Some(ChangeKind::Added),
                (_, None) => Some(ChangeKind::Removed),
                (Some(old_digest), Some(new_digest)) if old_digest != new_digest => Some(ChangeKind::Changed),
                (Some(_), Some(_)) => None,
            };
            assert_eq!(comparison.find(scope).map(|change| change.kind()), expected, "seed {seed}");
        }
    }
}
