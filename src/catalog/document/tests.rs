use serde_json::{Value, json};

use super::*;
use crate::cases;
use crate::catalog::check::{Checked, Checker, Report, fix_all};
use crate::catalog::impact::{ChangeKind, Comparison};
use crate::upstream::eigent::{Capability, Effort, Field, Rules, Transport};

pub const TEAM: &str = include_str!("../../../catalogs/team.json");
pub const OVERRIDE: &str = include_str!("../../../catalogs/override.json");

/// One catalog as different people and tools lay it out.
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

fn deployment(base: &Entry, platform: &str, model: &str) -> Entry {
    Entry { revision: first_revision(model), ..base.renamed(platform, model) }
}

fn edit(document: &mut Document, index: usize, edit: Edit, earlier: &[EntryText]) {
    let slot = &document.slots()[index];
    let mut text = document.entry_text(slot);
    text.edit(&edit, earlier);
    document.apply(&document.rewrite(slot, &text));
}

fn revised(text: &str, index: usize, revision: &str) -> Document {
    let mut document = Document::new(text);
    edit(&mut document, index, Edit::Set(Field::Revision, json!(revision)), &[]);
    document
}

#[test]
fn an_edit_changes_only_its_own_bytes() {
    for text in layouts() {
        assert_eq!(revised(&text, 6, "r2").text(), text.replace("team-luna-east-1", "r2"));
    }
}

#[test]
fn switching_off_and_on_in_any_order_restores_every_byte() {
    let odd = TEAM.replacen(
        r#"["low", "medium", "high", "xhigh", "max"]"#,
        r#"["max", "low", "high", "medium", "xhigh"]"#,
        1,
    );
    let implied = TEAM.replacen("      \"default_effort\": \"medium\",\n", "", 1);
    let texts: Vec<_> = layouts().into_iter().chain([odd, implied]).collect();
    for seed in cases(200) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text = rng.choice(&texts).unwrap();
        let mut document = Document::new(text);
        let index = rng.choice([0, 7]).unwrap();
        let earlier = [document.entry_text(&document.slots()[index])];
        let mut efforts = earlier[0].efforts();
        rng.shuffle(&mut efforts);
        efforts.truncate(rng.usize(1..efforts.len()));
        let transport = rng.choice(Transport::ALL).unwrap();
        for on in [false, true] {
            for &effort in &efforts {
                edit(&mut document, index, Edit::Effort(effort, on), &earlier);
                assert!(!Report::of(&document, Rules::newest()).is_rejected(), "seed {seed}");
            }
            edit(&mut document, index, Edit::Transport(transport, on), &earlier);
            rng.shuffle(&mut efforts);
        }
        assert_eq!(document.text(), text, "seed {seed}");
    }
}

#[test]
fn a_new_entry_takes_its_neighbours_style_and_leaves_without_a_trace() {
    for text in layouts() {
        let mut document = Document::new(&text);
        let last = document.entry_text(&document.slots()[8]).0;
        let copy = deployment(document.entries().last().unwrap(), "azure", "team-night");
        document.apply(&document.insert(usize::MAX, [&copy]).unwrap());
        assert_eq!(document.entry_text(&document.slots()[9]).0, last.replace("team-batch", "team-night"));
        document.apply(&document.remove(9).unwrap());
        assert_eq!(document.text(), text);
    }
}

#[test]
fn entries_go_into_an_empty_list() {
    let text = "{\n  \"schema_version\": 1,\n  \"revision\": \"2026-09-25.1\",\n  \"models\": []\n}\n";
    let mut document = Document::new(text);
    document.apply(
        &document
            .insert(usize::MAX, Rules::newest().built_in().entries().iter().map(|entry| &**entry))
            .unwrap(),
    );
    assert_eq!(document.text(), Rules::newest().built_in_text());
}

#[test]
fn the_last_of_a_repeated_key_is_the_one_edited() {
    let text = OVERRIDE.replace("\"revision\"", "\"revision\": 1e999, \"revision\"");
    assert_eq!(revised(&text, 0, "r2").text(), text.replace("laptop-luna-1", "r2"));
    assert!(!Report::of(&Document::new(text), Rules::newest()).is_rejected());
}

#[test]
fn an_id_follows_its_entry_through_renaming_and_broken_syntax() {
    let mut document = Document::new(TEAM);
    let id = document.slots()[7].id;
    edit(&mut document, 7, Edit::Set(Field::Model, json!("renamed")), &[]);
    let at = document.slots()[7].span.start + 1;
    let mend = document.apply(&Splice::new(at..at, ","));
    assert!(document.is_broken());
    document.apply(&mend);
    document.apply(&document.remove(0).unwrap());
    assert_eq!(document.slot(id).unwrap().reading.names(), ("azure", "renamed"));
}

/// Something that a person might do, in the form or in the text.
fn random_splice(rng: &mut fastrand::Rng, document: &Document) -> Option<Splice> {
    let slots = if document.is_broken() { &[] } else { document.slots() };
    let index = rng.usize(..slots.len().max(1));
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
    let form = match rng.u8(..12) {
        0 | 1 => Edit::Effort(effort, rng.bool()),
        2 => Edit::Map(effort, rng.choice(Effort::ALL)?),
        3 => Edit::Transport(rng.choice(Transport::ALL)?, rng.bool()),
        4 | 5 => Edit::Set(rng.choice(Field::ALL)?, rng.choice(values)?),
        6 => return document.remove(index),
        7 => {
            return document
                .insert(index, [&deployment(document.entries().next()?, "x", &rng.u8(..3).to_string())]);
        }
        8 => return document.set_top_level("revision", &rng.choice(values)?),
        9 => {
            return rng
                .choice(&Report::of(document, Rules::newest()).problems)?
                .splice(document, Rules::newest());
        }
        _ => {
            let text = document.text();
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.choice([0, 0, 1, 3, 700])?);
            let scraps = [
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
            return Some(Splice::new(start..end, rng.choice(scraps)?));
        }
    };
    let slot = slots.get(index)?;
    let mut text = document.entry_text(slot);
    text.edit(&form, &[]);
    Some(document.rewrite(slot, &text))
}

fn digests(catalog: &Catalog, entry: &Arc<Entry>) -> String {
    Capability::of_entry(entry, Some(&catalog.revision), entry.transport(true, None)).digest()
}

fn problems(report: &Report) -> Vec<String> {
    report
        .problems
        .iter()
        .map(|p| format!("{:?} {:?} {:?}", p.position, p.span(), p.finding))
        .collect()
}

#[test]
fn after_any_edits_everything_equals_a_fresh_load() {
    let texts: Vec<_> = layouts().into_iter().chain([OVERRIDE.to_owned()]).collect();
    for seed in cases(150) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let start = rng.choice(&texts).unwrap();
        let (mut document, mut history, mut checker) =
            (Document::new(start), History::default(), Checker::default());
        for _ in 0..12 {
            if document.is_broken() && rng.bool() {
                history.undo(&mut document);
            } else if let Some(splice) = random_splice(&mut rng, &document) {
                let expected = splice.applied_to(document.text());
                history.apply(&mut document, &splice, "Edit", rng.bool().then_some(Typing::Source));
                assert_eq!(document.text(), expected);
            }
            let (now, fresh) = (
                Checked::new(&document, checker.run(&document, Rules::newest())),
                Checked::of(&Document::new(document.text()), Rules::newest()),
            );
            assert_eq!(problems(&now.report), problems(&fresh.report), "seed {seed}");
            let placed = |faults: Vec<crate::base::json::Fault>| format!("{faults:?}");
            if document.is_broken() {
                assert_eq!(
                    placed(document.abridged().faults()),
                    placed(crate::base::json::faults(document.text())),
                    "seed {seed}"
                );
            } else {
                let fresh_document = Document::new(document.text());
                assert_eq!(document.twins(), fresh_document.twins(), "seed {seed}");
                for entry in fresh.preview.entries().iter().chain(Document::new(start).entries()) {
                    assert_eq!(now.preview.get(&entry.scope), fresh.preview.get(&entry.scope), "seed {seed}");
                    assert_eq!(
                        document.position(&entry.scope),
                        fresh_document.position(&entry.scope),
                        "seed {seed}"
                    );
                }
                let all = |c: &Checked| {
                    c.preview.entries().iter().map(|e| digests(&c.preview, e)).collect::<Vec<_>>()
                };
                assert_eq!(all(&now), all(&fresh), "seed {seed}");
            }
            if document.is_catalog()
                && let Ok(value) = serde_json::from_str(document.text())
            {
                assert_eq!(now.accepted().is_some(), Catalog::from_value(&value).is_some(), "seed {seed}");
            }
            assert!(
                now.report
                    .problems
                    .iter()
                    .all(|p| p.finding.code != crate::catalog::check::Code::InvalidEntry),
                "seed {seed}"
            );
        }
        let mut fixed = document.clone();
        fix_all(&mut fixed, Rules::newest());
        assert_eq!(fix_all(&mut fixed, Rules::newest()), 0, "fixes settle, seed {seed}");
        assert!(document.is_broken() || !fixed.is_broken(), "fixes keep the syntax, seed {seed}");
        crate::base::redact::source::secret_spans(document.text());

        let end = document.text().to_owned();
        let mut steps = 0;
        while history.undo(&mut document).is_some() {
            steps += 1;
        }
        assert_eq!(document.text(), start, "seed {seed}");
        for _ in 0..steps {
            history.redo(&mut document);
        }
        assert_eq!(document.text(), end, "seed {seed}");
    }
}

#[test]
fn an_entry_is_reported_as_changed_exactly_when_its_digest_differs() {
    let layouts = layouts();
    let before = Checked::of(&Document::new(TEAM), Rules::newest());
    for seed in cases(200) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut document = Document::new(rng.choice(&layouts).unwrap());
        for _ in 0..rng.u8(..8) {
            if let Some(undo) = random_splice(&mut rng, &document).map(|splice| document.apply(&splice))
                && Report::of(&document, Rules::newest()).is_rejected()
            {
                document.apply(&undo);
            }
        }
        let after = Checked::of(&document, Rules::newest());
        let impact = Comparison::new(&before, &after, Rules::newest());
        for entry in before.preview.entries().iter().chain(after.preview.entries()) {
            let digest = |side: &Checked| side.preview.get(&entry.scope).map(|e| digests(&side.preview, e));
            let expected = match (digest(&before), digest(&after)) {
                (None, _) => Some(ChangeKind::Added),
                (_, None) => Some(ChangeKind::Removed),
                (old, new) => (old != new).then_some(ChangeKind::Changed),
            };
            assert_eq!(impact.find(&entry.scope).map(|change| change.kind()), expected, "seed {seed}");
        }
    }
}

#[test]
fn many_edits_at_once_equal_the_same_edits_to_a_list() {
    let layouts = layouts();
    for seed in cases(200) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut document = Document::new(rng.choice(&layouts).unwrap());
        let old: Vec<_> = document.entries().cloned().collect();
        let new: Vec<_> = (0..20).map(|n| deployment(&old[n % 9], "azure", &format!("new-{n}"))).collect();
        let (mut edits, mut expected, removing) = (Vec::new(), Vec::new(), rng.choice([0.3, 1.0]).unwrap());
        for index in 0..=old.len() {
            if rng.u8(..5) == 0 {
                edits.push(EntryEdit::Insert(index, &new[index]));
                expected.push(&new[index]);
            }
            match old.get(index) {
                Some(_) if rng.f32() < removing => edits.push(EntryEdit::Remove(index)),
                Some(_) if rng.bool() => {
                    edits.push(EntryEdit::Replace(index, &new[10 + index]));
                    expected.push(&new[10 + index]);
                }
                kept => expected.extend(kept.map(|entry| &**entry)),
            }
        }
        rng.shuffle(&mut edits);
        document.apply(&document.edit_entries(edits).unwrap());
        assert!(!document.is_broken(), "seed {seed}");
        assert_eq!(document.entries().map(|entry| &**entry).collect::<Vec<_>>(), expected, "seed {seed}");
    }
}

#[test]
fn a_step_keeps_its_label_through_undo() {
    let (mut document, mut history) = (Document::new(TEAM), History::default());
    let splice = document.remove(0).unwrap();
    history.apply(&mut document, &splice, "Remove an entry", None);
    assert_eq!((history.undo_label(), history.redo_label()), (Some("Remove an entry"), None));
    history.undo(&mut document);
    assert_eq!((history.undo_label(), history.redo_label()), (None, Some("Remove an entry")));
}

#[test]
fn a_key_used_as_a_name_is_masked_before_it_is_lower_cased() {
    let scope = Scope::new("Azure", " xKqTzRwPmLdAbCdEfGhIjKlMnOpQrStUvWxYz12 ");
    assert_eq!((scope.to_string(), &*scope.masked().model), ("azure/[masked]".to_owned(), "[masked]"));
    assert_eq!(scope, Scope::new("azure", &scope.model));
    assert_eq!(Scope::new("Azure", "GPT-6").to_string(), "azure/gpt-6");
}
