use super::*;
use crate::catalog::document::EntryEdit;
use crate::catalog::document::tests::{OVERRIDE, TEAM, layouts};
use crate::upstream::eigent::{Capability, Catalog, Effort, Entry, Scope};

fn merge(base: &str, mine: &str, theirs: &str) -> Merge {
    Merge::new(&Document::new(base), &Document::new(mine), &Document::new(theirs))
}

fn titles(merge: &Merge) -> Vec<&str> {
    merge.conflicts.iter().map(|conflict| &*conflict.title).collect()
}

fn with(text: &str, name: &str) -> String {
    let document = Document::new(text);
    let entry =
        Entry { revision: format!("{name}-1"), ..document.entries().next().unwrap().renamed("azure", name) };
    document.insert(usize::MAX, [&entry]).unwrap().applied_to(text)
}

fn without(text: &str, index: usize) -> String {
    Document::new(text).remove(index).unwrap().applied_to(text)
}

#[test]
fn changes_to_different_entries_merge_with_every_byte_of_each_side() {
    let grouped = TEAM.replace(
        "},\n    {\n      \"schema_version\": 1,\n      \"revision\": \"team",
        "},\n\n\n    {\n      \"schema_version\": 1,\n      \"revision\": \"team",
    );
    for base in layouts().into_iter().chain([grouped]) {
        let mine = |text: &str| with(&text.replace("team-luna-east-1", "mine"), "added");
        let theirs = without(&base.replace("\"team-astra-west-2\"", "  \"theirs\""), 0);
        let merged = merge(&base, &mine(&base), &theirs);
        assert_eq!((titles(&merged), merged.text(&[])), (vec![], mine(&theirs)));
    }
}

#[test]
fn a_side_that_only_reformats_is_no_conflict() {
    let [plain, .., sorted] = layouts();
    let merged = merge(&plain, &sorted, &plain.replace("team-batch-1", "r2").replace("2026-09-25.1", "v2"));
    assert!(
        merged.conflicts.is_empty()
            && ["\"r2\"", "\"v2\""].iter().all(|value| merged.text(&[]).contains(value))
    );
}

#[test]
fn two_changes_to_one_entry_are_one_conflict() {
    let named = |name: &str| TEAM.replace("\"team-batch\"", &format!("\"{name}\""));
    let (revised, removed) = (TEAM.replace("team-batch-1", "r2"), without(TEAM, 8));
    for (mine, theirs) in [
        (&TEAM.replace("team-batch-1", "r3"), &revised),
        (&named("a"), &named("b")),
        (&TEAM.replace("team-batch", "a"), &TEAM.replace("team-batch", "b")),
        (&named("a"), &revised),
        (&named("a"), &removed),
        (&removed, &revised),
    ] {
        let merged = merge(TEAM, mine, theirs);
        assert!(
            matches!(&titles(&merged)[..], [only] if only.starts_with("azure/team-batch")),
            "{:?}",
            titles(&merged)
        );
        assert_eq!((&merged.text(&[Side::Mine]), &merged.text(&[Side::Theirs])), (mine, theirs));
    }
    assert_eq!(titles(&merge(TEAM, &named("a"), &with(&named("a"), "b"))), [""; 0]);
    assert_eq!(titles(&merge(TEAM, &with(&removed, "a"), &with(&removed, "b"))), [""; 0]);
}

#[test]
fn what_cannot_be_taken_apart_is_one_conflict() {
    let (mine, broken) = (with(TEAM, "a"), TEAM.replace("team-batch-1\"", ""));
    let merged = merge(TEAM, &mine, &broken);
    assert_eq!([Side::Mine, Side::Theirs].map(|side| merged.text(&[side])), [mine.clone(), broken.clone()]);
    let marked = MarkedVersions::of(&merged.marked_text()).unwrap();
    assert_eq!((marked.ours, marked.theirs), (mine, broken));
}

#[test]
fn an_override_and_its_settings_merge_apart() {
    let mine = |text: &str| text.replace("laptop-luna-1", "r2");
    let theirs = OVERRIDE.replace("api_version", "version");
    assert_eq!(merge(OVERRIDE, &mine(OVERRIDE), &theirs).text(&[]), mine(&theirs));
}

#[test]
fn markers_that_cut_through_entries_are_resolved_by_entry() {
    let shared = with(TEAM, "NAME");
    let lines = "      \"revision\": \"NAME-1\",\n      \"model_platform\": \"azure\",\n      \"model_type\": \"NAME\",\n";
    let [a, b] = ["a", "b"].map(|name| lines.replace("NAME", name));
    let marked = shared.replace(lines, &format!("<<<<<<< HEAD\n{a}=======\n{b}>>>>>>> it's theirs\n"));
    for line_break in ["\n", "\r\n"] {
        let merged = Merge::of_markers(&marked.replace('\n', line_break)).unwrap();
        let choices: Vec<_> = merged
            .conflicts
            .iter()
            .map(|conflict| conflict.keeping_side().unwrap())
            .collect();
        assert_eq!(merged.text(&choices), with(&with(TEAM, "a"), "b").replace('\n', line_break));
    }
    assert!(
        Merge::of_markers(&marked.replace("=======\n", "")).is_none() && Merge::of_markers(TEAM).is_none()
    );

    // With the base in view, a change on one side is not a question.
    let line = "      \"revision\": \"team-batch-1\",\n";
    let theirs = line.replace("team-batch-1", "r2");
    let diff3 = TEAM.replace(
        line,
        &format!("<<<<<<< ours\n {line}||||||| base\n{line}=======\n{theirs}>>>>>>> theirs\n"),
    );
    let merged = Merge::of_markers(&diff3).unwrap();
    assert_eq!((titles(&merged), merged.text(&[])), (vec![], TEAM.replace(line, &theirs)));
}

fn randomly_edited(base: &str, rng: &mut fastrand::Rng) -> Document {
    let mut document = Document::new(base);
    for _ in 0..rng.usize(..4) {
        let index = rng.usize(..document.slots().len());
        let old = (**document.slots()[index].reading.entry().unwrap()).clone();
        let name = format!("new-{}", rng.u8(..4));
        let is_free = document.find(&Scope::new("azure", &name)).is_none();
        let splice = match rng.u8(..13) {
            0..3 => document.remove(index),
            3..5 => document.edit_entries([EntryEdit::Replace(index, &Entry { revision: name, ..old })]),
            5 => document
                .edit_entries([EntryEdit::Replace(index, &Entry { default_effort: Effort::Low, ..old })]),
            6..8 if is_free => {
                document.edit_entries([EntryEdit::Replace(index, &old.renamed("azure", &name))])
            }
            8..11 if is_free => document.insert(rng.usize(..12), [&old.renamed("azure", &name)]),
            11 => document.set_top_level("revision", &name.into()),
            _ => document.edit_entries([EntryEdit::Remove(index), EntryEdit::Insert(rng.usize(..12), &old)]),
        };
        document.apply(&splice.unwrap());
    }
    document
}

fn accepted(text: &str) -> Catalog {
    Catalog::from_value(&serde_json::from_str(text).unwrap_or_default())
        .unwrap_or_else(|| panic!("refused: {text}"))
}

#[test]
fn a_clean_merge_loses_no_entry_and_no_change_to_a_key() {
    let layouts = layouts();
    let digest = |catalog: &Catalog, scope: &Scope| {
        let entry = catalog.get(scope)?;
        Some(Capability::of_entry(entry, Some(&catalog.revision), entry.transport(true, None)).digest())
    };
    let mut clean = 0;
    for seed in crate::cases(400) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text = rng.choice(&layouts).unwrap();
        let sides = [Document::new(text), randomly_edited(text, &mut rng), randomly_edited(text, &mut rng)];
        let merged = Merge::new(&sides[0], &sides[1], &sides[2]);
        if let Some(marked) = MarkedVersions::of(&merged.marked_text()) {
            for (side, text) in [(Side::Mine, marked.ours), (Side::Theirs, marked.theirs)] {
                let chosen = accepted(&merged.text(&vec![side; merged.conflicts.len()]));
                assert_eq!(
                    (accepted(&text).entries(), accepted(&text).revision),
                    (chosen.entries(), chosen.revision.clone()),
                    "seed {seed}"
                );
            }
            continue;
        }
        clean += 1;
        assert_eq!((merged.conflicts.len(), merged.marked_text()), (0, merged.text(&[])), "seed {seed}");
        let ([base, mine, theirs], result) = (sides.map(|side| side.preview()), accepted(&merged.text(&[])));
        for scope in [&base, &mine, &theirs, &result]
            .iter()
            .flat_map(|side| side.entries())
            .map(|entry| &entry.scope)
        {
            if let [Some(base), Some(mine), Some(theirs)] =
                [&base, &mine, &theirs].map(|side| side.get(scope))
            {
                for field in crate::upstream::eigent::Field::ALL {
                    let changer = if mine.value(field) == base.value(field) { theirs } else { mine };
                    assert_eq!(result.get(scope).unwrap().value(field), changer.value(field), "seed {seed}");
                    assert!(
                        [base.value(field), changer.value(field)].contains(&theirs.value(field)),
                        "seed {seed}"
                    );
                }
                continue;
            }
            let changer = if mine.get(scope) == base.get(scope) { &theirs } else { &mine };
            assert_eq!(result.get(scope), changer.get(scope), "seed {seed}");
            assert!([base.get(scope), result.get(scope)].contains(&theirs.get(scope)), "seed {seed}");
            if digest(&mine, scope) == digest(&theirs, scope) {
                assert_eq!(digest(&result, scope), digest(&mine, scope), "seed {seed}");
            }
        }
    }
    assert!(clean > 0);
}
