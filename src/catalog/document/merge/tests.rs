//! Tests of three-way merging. Most start from the sample catalog `TEAM`, whose last entry, at index 8, is
//! `azure/team-batch` with the revision `team-batch-1`.

use fastrand::Rng;

use super::{Merge, Side};
use crate::base::json::MarkedVersions;
use crate::catalog::document::tests::{OVERRIDE, TEAM, digest, layouts};
use crate::catalog::document::{Document, EntryEdit};
use crate::property_test_seeds;
use crate::upstream::eigent::{Catalog, Effort, Entry, Field, Scope};

fn merge_texts(base: &str, mine: &str, theirs: &str) -> Merge {
    Merge::new(&Document::new(base), &Document::new(mine), &Document::new(theirs))
}

fn conflict_titles(merge: &Merge) -> Vec<&str> {
    merge.conflicts.iter().map(|conflict| &*conflict.title).collect()
}

/// Asserts that a merge has no conflicts, and returns its text.
#[track_caller]
fn clean_text(merge: &Merge) -> String {
    assert!(merge.conflicts.is_empty(), "{:?}", conflict_titles(merge));
    merge.text(&[])
}

/// `text` with a copy of its first entry at the end, named `azure/{name}` and with the revision `{name}-1`.
fn with_entry(text: &str, name: &str) -> String {
    let document = Document::new(text);
    let first_entry = document.entries().next().unwrap();
    let entry = Entry { revision: format!("{name}-1"), ..first_entry.renamed("azure", name) };
    document.splice_to_insert(usize::MAX, [&entry]).unwrap().applied_to(text)
}

fn without_entry(text: &str, index: usize) -> String {
    Document::new(text).splice_to_remove(index).unwrap().applied_to(text)
}

/// `TEAM` with another model name for `team-batch`, whose revision stays.
fn with_batch_renamed(name: &str) -> String {
    TEAM.replace("\"team-batch\"", &format!("\"{name}\""))
}

#[test]
fn changes_to_different_entries_merge_with_every_byte_of_each_side() {
    let team_entry_start = "    {\n      \"schema_version\": 1,\n      \"revision\": \"team";
    let with_blank_lines =
        TEAM.replace(&format!("}},\n{team_entry_start}"), &format!("}},\n\n\n{team_entry_start}"));
    let mut bases = layouts().to_vec();
    bases.push(with_blank_lines);

    let with_my_changes = |text: &str| with_entry(&text.replace("team-luna-east-1", "mine"), "added");
    for base in bases {
        let theirs = without_entry(&base.replace("\"team-astra-west-2\"", "  \"theirs\""), 0);
        let merge = merge_texts(&base, &with_my_changes(&base), &theirs);
        assert_eq!(clean_text(&merge), with_my_changes(&theirs));
    }
}

#[test]
fn a_side_that_only_reformats_is_no_conflict() {
    let [base, .., with_sorted_keys] = layouts();
    let theirs = base.replace("team-batch-1", "r2").replace("2026-09-25.1", "v2");
    let text = clean_text(&merge_texts(&base, &with_sorted_keys, &theirs));
    assert!(text.contains("\"r2\""));
    assert!(text.contains("\"v2\""));
}

/// Asserts that the two sides have one conflict, over `team-batch`, and that each choice gives that side.
#[track_caller]
fn assert_one_conflict_over_batch(mine: &str, theirs: &str) {
    let merge = merge_texts(TEAM, mine, theirs);
    let titles = conflict_titles(&merge);
    assert_eq!(titles.len(), 1, "{titles:?}");
    assert!(titles[0].starts_with("azure/team-batch"), "{titles:?}");
    assert_eq!(merge.text(&[Side::Mine]), mine);
    assert_eq!(merge.text(&[Side::Theirs]), theirs);
}

#[test]
fn two_changes_to_one_entry_are_one_conflict() {
    let renamed = with_batch_renamed("a");
    let revised = TEAM.replace("team-batch-1", "r2");
    let removed = without_entry(TEAM, 8);

    assert_one_conflict_over_batch(&TEAM.replace("team-batch-1", "r3"), &revised);
    assert_one_conflict_over_batch(&renamed, &with_batch_renamed("b"));
    // Here each side changes the revision along with the name.
    assert_one_conflict_over_batch(&TEAM.replace("team-batch", "a"), &TEAM.replace("team-batch", "b"));
    assert_one_conflict_over_batch(&renamed, &revised);
    assert_one_conflict_over_batch(&renamed, &removed);
    assert_one_conflict_over_batch(&removed, &revised);
}

#[test]
fn the_same_rename_or_removal_on_both_sides_is_no_conflict() {
    let renamed = with_batch_renamed("a");
    let merge = merge_texts(TEAM, &renamed, &with_entry(&renamed, "b"));
    assert_eq!(merge.conflicts, []);

    let removed = without_entry(TEAM, 8);
    let merge = merge_texts(TEAM, &with_entry(&removed, "a"), &with_entry(&removed, "b"));
    assert_eq!(merge.conflicts, []);
}

#[test]
fn what_cannot_be_taken_apart_is_one_conflict() {
    let mine = with_entry(TEAM, "a");
    let broken = TEAM.replace("team-batch-1\"", "");
    let merge = merge_texts(TEAM, &mine, &broken);
    assert_eq!(merge.text(&[Side::Mine]), mine);
    assert_eq!(merge.text(&[Side::Theirs]), broken);

    let marked = MarkedVersions::from_text(&merge.marked_text()).unwrap();
    assert_eq!(marked.ours, mine);
    assert_eq!(marked.theirs, broken);
}

#[test]
fn an_override_and_its_settings_merge_apart() {
    let with_my_change = |text: &str| text.replace("laptop-luna-1", "r2");
    let theirs = OVERRIDE.replace("api_version", "version");
    let merge = merge_texts(OVERRIDE, &with_my_change(OVERRIDE), &theirs);
    assert_eq!(merge.text(&[]), with_my_change(&theirs));
}

#[test]
fn markers_that_cut_through_entries_are_resolved_by_entry() {
    // Each side added an entry, and git marked only the lines in which those two entries differ.
    let name_lines = concat!(
        "      \"revision\": \"NAME-1\",\n",
        "      \"model_platform\": \"azure\",\n",
        "      \"model_type\": \"NAME\",\n",
    );
    let our_lines = name_lines.replace("NAME", "a");
    let their_lines = name_lines.replace("NAME", "b");
    let conflict = format!("<<<<<<< HEAD\n{our_lines}=======\n{their_lines}>>>>>>> it's theirs\n");
    let marked = with_entry(TEAM, "NAME").replace(name_lines, &conflict);

    let with_both = with_entry(&with_entry(TEAM, "a"), "b");
    for line_break in ["\n", "\r\n"] {
        let merge = Merge::of_markers(&marked.replace('\n', line_break)).unwrap();
        let choices: Vec<_> = merge
            .conflicts
            .iter()
            .map(|conflict| conflict.only_side_with_entry().unwrap())
            .collect();
        assert_eq!(merge.text(&choices), with_both.replace('\n', line_break));
    }

    let with_incomplete_markers = marked.replace("=======\n", "");
    assert!(Merge::of_markers(&with_incomplete_markers).is_none());
    assert!(Merge::of_markers(TEAM).is_none());
}

#[test]
fn markers_that_include_the_base_settle_a_change_on_one_side() {
    let base_line = "      \"revision\": \"team-batch-1\",\n";
    let our_line = format!(" {base_line}");
    let their_line = base_line.replace("team-batch-1", "r2");
    let conflict =
        format!("<<<<<<< ours\n{our_line}||||||| base\n{base_line}=======\n{their_line}>>>>>>> theirs\n");

    let merge = Merge::of_markers(&TEAM.replace(base_line, &conflict)).unwrap();
    assert_eq!(clean_text(&merge), TEAM.replace(base_line, &their_line));
}

/// `base` after up to three random changes, each of which leaves a valid catalog.
fn randomly_edited(base: &str, rng: &mut Rng) -> Document {
    let mut document = Document::new(base);
    for _ in 0..rng.usize(..4) {
        let index = rng.usize(..document.written_entries().len());
        let old_entry = Entry::clone(document.written_entries()[index].parsed.entry().unwrap());
        let name = format!("new-{}", rng.u8(..4));
        let is_name_free = document.find(&Scope::new("azure", &name)).is_none();
        let renamed_entry = old_entry.renamed("azure", &name);

        let replace_with =
            |entry: Entry| document.splice_to_edit_entries([EntryEdit::Replace(index, &entry)]);
        let splice = match rng.u8(..13) {
            0..3 => document.splice_to_remove(index),
            3..5 => replace_with(Entry { revision: name, ..old_entry }),
            5 => replace_with(Entry { default_effort: Effort::Low, ..old_entry }),
            6..8 if is_name_free => replace_with(renamed_entry),
            8..11 if is_name_free => document.splice_to_insert(rng.usize(..12), [&renamed_entry]),
            11 => document.splice_to_set_top_level("revision", &name.into()),
            _ => {
                let new_index = rng.usize(..12);
                document.splice_to_edit_entries([
                    EntryEdit::Remove(index),
                    EntryEdit::Insert(new_index, &old_entry),
                ])
            }
        };
        document.apply(&splice.unwrap());
    }
    document
}

/// Loads a text as Eigent does, and fails the test if Eigent rejects it.
fn load_catalog(text: &str) -> Catalog {
    let value = serde_json::from_str(text).unwrap_or_default();
    Catalog::from_value(&value).unwrap_or_else(|| panic!("rejected: {text}"))
}

#[test]
fn a_clean_merge_loses_no_entry_and_no_change_to_a_key() {
    let layouts = layouts();
    let mut clean_merges = 0;
    for seed in property_test_seeds(400) {
        let mut rng = Rng::with_seed(seed);
        let base_text = rng.choice(&layouts).unwrap();
        let base = Document::new(base_text);
        let mine = randomly_edited(base_text, &mut rng);
        let theirs = randomly_edited(base_text, &mut rng);
        let merge = Merge::new(&base, &mine, &theirs);

        if let Some(marked) = MarkedVersions::from_text(&merge.marked_text()) {
            assert_marked_side_equals_choosing_it(&merge, Side::Mine, &marked.ours, seed);
            assert_marked_side_equals_choosing_it(&merge, Side::Theirs, &marked.theirs, seed);
            continue;
        }
        clean_merges += 1;
        assert_eq!(merge.conflicts, [], "seed {seed}");
        assert_eq!(merge.marked_text(), merge.text(&[]), "seed {seed}");

        let catalogs = Catalogs {
            base: base.valid_catalog(),
            mine: mine.valid_catalog(),
            theirs: theirs.valid_catalog(),
            merged: load_catalog(&merge.text(&[])),
        };
        for catalog in [&catalogs.base, &catalogs.mine, &catalogs.theirs, &catalogs.merged] {
            for entry in catalog.entries() {
                assert_no_change_is_lost(&catalogs, &entry.scope, seed);
            }
        }
    }
    assert!(clean_merges > 0);
}

/// Keeping one side of every marker gives the same catalog as choosing that side in every conflict.
fn assert_marked_side_equals_choosing_it(merge: &Merge, side: Side, marked_side_text: &str, seed: u64) {
    let chosen = load_catalog(&merge.text(&vec![side; merge.conflicts.len()]));
    let kept = load_catalog(marked_side_text);
    assert_eq!(kept.entries(), chosen.entries(), "seed {seed}");
    assert_eq!(kept.revision, chosen.revision, "seed {seed}");
}

/// The inputs and the result of a merge without conflicts.
struct Catalogs {
    base: Catalog,
    mine: Catalog,
    theirs: Catalog,
    merged: Catalog,
}

fn assert_no_change_is_lost(catalogs: &Catalogs, scope: &Scope, seed: u64) {
    let base = catalogs.base.get(scope);
    let mine = catalogs.mine.get(scope);
    let theirs = catalogs.theirs.get(scope);
    let merged = catalogs.merged.get(scope);

    // An entry that every version has is merged key by key.
    if let (Some(base), Some(mine), Some(theirs)) = (base, mine, theirs) {
        for field in Field::ALL {
            let expected = the_one_change(base.value(field), mine.value(field), theirs.value(field), seed);
            assert_eq!(merged.unwrap().value(field), expected, "seed {seed}");
        }
        return;
    }

    assert_eq!(merged, the_one_change(base, mine, theirs, seed), "seed {seed}");
    let my_digest = digest(&catalogs.mine, scope);
    if my_digest == digest(&catalogs.theirs, scope) {
        assert_eq!(digest(&catalogs.merged, scope), my_digest, "seed {seed}");
    }
}

/// The value of the side that changed it. Fails the test if the two sides changed it in different ways.
fn the_one_change<T: PartialEq>(base: T, mine: T, theirs: T, seed: u64) -> T {
    if mine == base {
        return theirs;
    }
    assert!(theirs == base || theirs == mine, "seed {seed}");
    mine
}
