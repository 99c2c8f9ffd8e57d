//! Tests that editing a document changes only the bytes that it should, and the sample files that many other
//! tests use too. `random_edits` has the tests that make arbitrary edits.

mod random_edits;

use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Document, Edit, EntryEdit, EntryText, UndoHistory, first_revision};
use crate::base::json::Splice;
use crate::catalog::check::ProblemReport;
use crate::property_test_seeds;
use crate::upstream::eigent::{Capability, Catalog, Entry, Field, Rules, Scope, Transport};

/// A team's catalog with nine entries. The last is `azure/team-batch`.
pub const TEAM: &str = include_str!("../../../../catalogs/team.json");
/// An override among a provider's settings.
pub const OVERRIDE: &str = include_str!("../../../../catalogs/override.json");

/// [`TEAM`] as different people and tools lay it out: as it is, with CRLF, with tabs, on one line, and with
/// sorted keys.
pub fn layouts() -> [String; 5] {
    let value: Value = serde_json::from_str(TEAM).unwrap();
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    [
        TEAM.into(),
        TEAM.replace('\n', "\r\n"),
        TEAM.replace("  ", "\t"),
        value.to_string(),
        format!("{sorted:#}"),
    ]
}

/// The digest that a task with tools stores for this entry of the catalog.
fn entry_digest(catalog: &Catalog, entry: &Arc<Entry>) -> String {
    Capability::of_entry(entry, Some(&catalog.revision), entry.transport_with_tools()).digest()
}

/// The digest that a task with tools stores for this model. `None` if the catalog has no entry for it.
pub fn digest(catalog: &Catalog, scope: &Scope) -> Option<String> {
    Some(entry_digest(catalog, catalog.get(scope)?))
}

/// A copy of an entry under other names, with a revision of its own.
fn copy_named(original: &Entry, platform: &str, model: &str) -> Entry {
    Entry { revision: first_revision(model), ..original.renamed(platform, model) }
}

/// The splice that makes an edit to the entry at `index`.
fn splice_for_edit(document: &Document, index: usize, edit: Edit, earlier_versions: &[EntryText]) -> Splice {
    let slot = &document.written_entries()[index];
    let mut text = document.entry_text(slot);
    text.edit(&edit, earlier_versions);
    document.splice_to_rewrite(slot, &text)
}

fn edit_entry(document: &mut Document, index: usize, edit: Edit, earlier_versions: &[EntryText]) {
    let splice = splice_for_edit(document, index, edit, earlier_versions);
    document.apply(&splice);
}

/// `text` after setting the revision of the entry at `index`.
fn with_revision(text: &str, index: usize, revision: &str) -> String {
    let mut document = Document::new(text);
    edit_entry(&mut document, index, Edit::Set(Field::Revision, json!(revision)), &[]);
    document.text().to_owned()
}

fn is_rejected(document: &Document) -> bool {
    ProblemReport::of(document, Rules::newest()).is_rejected()
}

#[test]
fn an_edit_changes_only_its_own_bytes() {
    for text in layouts() {
        assert_eq!(with_revision(&text, 6, "r2"), text.replace("team-luna-east-1", "r2"));
    }
}

#[test]
fn switching_off_and_on_in_any_order_restores_every_byte() {
    let usual_order = r#"["low", "medium", "high", "xhigh", "max"]"#;
    let odd_order = r#"["max", "low", "high", "medium", "xhigh"]"#;
    let mut texts = layouts().to_vec();
    texts.push(TEAM.replacen(usual_order, odd_order, 1));
    texts.push(TEAM.replacen("      \"default_effort\": \"medium\",\n", "", 1));

    for seed in property_test_seeds(200) {
        let mut rng = Rng::with_seed(seed);
        let text = rng.choice(&texts).unwrap();
        let mut document = Document::new(text);
        let index = rng.choice([0, 7]).unwrap();
        let earlier_versions = [document.entry_text(&document.written_entries()[index])];

        // Some of the entry's efforts are switched, but never all of them.
        let mut efforts = earlier_versions[0].efforts();
        rng.shuffle(&mut efforts);
        efforts.truncate(rng.usize(1..efforts.len()));
        let transport = rng.choice(Transport::ALL).unwrap();

        for is_on in [false, true] {
            for &effort in &efforts {
                edit_entry(&mut document, index, Edit::switch_effort(effort, is_on), &earlier_versions);
                assert!(!is_rejected(&document), "seed {seed}");
            }
            edit_entry(&mut document, index, Edit::switch_transport(transport, is_on), &earlier_versions);
            rng.shuffle(&mut efforts);
        }
        assert_eq!(document.text(), text, "seed {seed}");
    }
}

#[test]
fn a_new_entry_takes_its_neighbours_style_and_leaves_without_a_trace() {
    for text in layouts() {
        let mut document = Document::new(&text);
        let neighbour_text = document.entry_text(&document.written_entries()[8]).0;
        let copy = copy_named(document.entries().last().unwrap(), "azure", "team-night");

        document.apply(&document.splice_to_insert(usize::MAX, [&copy]).unwrap());
        let copy_text = document.entry_text(&document.written_entries()[9]).0;
        assert_eq!(copy_text, neighbour_text.replace("team-batch", "team-night"));

        document.apply(&document.splice_to_remove(9).unwrap());
        assert_eq!(document.text(), text);
    }
}

#[test]
fn entries_go_into_an_empty_list() {
    let text = "{\n  \"schema_version\": 1,\n  \"revision\": \"2026-09-25.1\",\n  \"models\": []\n}\n";
    let mut document = Document::new(text);
    let built_in_entries = Rules::newest().built_in().entries().iter().map(|entry| &**entry);

    document.apply(&document.splice_to_insert(usize::MAX, built_in_entries).unwrap());
    assert_eq!(document.text(), Rules::newest().built_in_text());
}

#[test]
fn the_last_of_a_repeated_key_is_the_one_edited() {
    let text = OVERRIDE.replace("\"revision\"", "\"revision\": 1e999, \"revision\"");
    assert_eq!(with_revision(&text, 0, "r2"), text.replace("laptop-luna-1", "r2"));
    assert!(!is_rejected(&Document::new(text)));
}

#[test]
fn an_id_follows_its_entry_through_renaming_and_broken_syntax() {
    let mut document = Document::new(TEAM);
    let id = document.written_entries()[7].id;
    edit_entry(&mut document, 7, Edit::Set(Field::Model, json!("renamed")), &[]);

    let after_brace = document.written_entries()[7].span.start + 1;
    let remove_comma = document.apply(&Splice::new(after_brace..after_brace, ","));
    assert!(document.is_broken());
    document.apply(&remove_comma);

    document.apply(&document.splice_to_remove(0).unwrap());
    assert_eq!(document.written_entry(id).unwrap().parsed.names(), ("azure", "renamed"));
}

#[test]
fn many_edits_at_once_equal_the_same_edits_to_a_list() {
    let layouts = layouts();
    for seed in property_test_seeds(200) {
        let mut rng = Rng::with_seed(seed);
        let mut document = Document::new(rng.choice(&layouts).unwrap());
        let old_entries: Vec<_> = document.entries().cloned().collect();
        let new_entries: Vec<_> = (0..20)
            .map(|number| copy_named(&old_entries[number % 9], "azure", &format!("new-{number}")))
            .collect();
        let (insertions, replacements) = new_entries.split_at(10);
        let chance_of_removal = rng.choice([0.3, 1.0]).unwrap();

        let mut edits = Vec::new();
        let mut expected = Vec::new();
        for index in 0..=old_entries.len() {
            if rng.u8(..5) == 0 {
                edits.push(EntryEdit::Insert(index, &insertions[index]));
                expected.push(&insertions[index]);
            }
            let Some(old_entry) = old_entries.get(index) else { break };
            if rng.f32() < chance_of_removal {
                edits.push(EntryEdit::Remove(index));
            } else if rng.bool() {
                edits.push(EntryEdit::Replace(index, &replacements[index]));
                expected.push(&replacements[index]);
            } else {
                expected.push(&**old_entry);
            }
        }

        rng.shuffle(&mut edits);
        document.apply(&document.splice_to_edit_entries(edits).unwrap());
        assert!(!document.is_broken(), "seed {seed}");
        let entries: Vec<_> = document.entries().map(|entry| &**entry).collect();
        assert_eq!(entries, expected, "seed {seed}");
    }
}

#[test]
fn a_step_keeps_its_label_through_undo() {
    let mut document = Document::new(TEAM);
    let mut history = UndoHistory::default();
    let splice = document.splice_to_remove(0).unwrap();

    history.apply(&mut document, &splice, "Remove an entry", None);
    assert_eq!(history.undo_label(), Some("Remove an entry"));
    assert_eq!(history.redo_label(), None);

    history.undo(&mut document);
    assert_eq!(history.undo_label(), None);
    assert_eq!(history.redo_label(), Some("Remove an entry"));
}

#[test]
fn a_key_used_as_a_name_is_masked_before_it_is_lower_cased() {
    let scope = Scope::new("Azure", " xKqTzRwPmLdAbCdEfGhIjKlMnOpQrStUvWxYz12 ");
    assert_eq!(scope.to_string(), "azure/[masked]");
    assert_eq!(&*scope.masked().model, "[masked]");
    assert_eq!(scope, Scope::new("azure", &scope.model));
    assert_eq!(Scope::new("Azure", "GPT-6").to_string(), "azure/gpt-6");
}
