//! The way back for a task that won't resume.

use std::sync::Arc;

use super::*;
use crate::system::journal::{History, TaskRecord};
use crate::tools::explain::fix::{Step, TaskCounts};
use crate::upstream::eigent::resume::{Attempt, Pinned, Task, Verdict};
use crate::upstream::eigent::{Effort, Mapping, ModelChoice, Transport, admit};

const RESUME: &str = "The model capability changed after this task started, so it can't be resumed.";

/// An interrupted task on each model, which started under the catalog beside it.
fn journal(tasks: &[(&str, &str)]) -> Piece {
    let task = |(text, names): &(&str, &str)| {
        let (platform, model) = names.split_once('/').unwrap();
        let choice = ModelChoice::new(platform, model);
        let admission = admit(Some(&Document::new(*text).preview()), &choice, None, Rules::newest()).unwrap();
        let run = Task {
            id: model.into(),
            project: "p".into(),
            effort: None,
            updated_at: None,
            journal: std::path::Path::new("j").into(),
            unresolved_tool_call: false,
            release: None,
            reported: None,
            is_running: false,
            pinned: Pinned::Attempt(Attempt::new(&choice, &admission)),
        };
        let record = TaskRecord {
            id: model.into(),
            started_at: None,
            scope: choice.scope(),
            source: Some(admission.capability.source),
            asked: None,
            efforts: admission.capability.efforts.clone(),
            mapping: admission.capability.mapping,
        };
        (Arc::new(run), record)
    };
    let (runs, tasks) = tasks.iter().map(task).unzip();
    Piece::journal("run-journal.sqlite3", Vec::new(), runs, History { tasks, calls: Vec::new() })
}

fn says_new_message(explanation: &Explanation) -> bool {
    explanation.reply(Markup::Text).contains("new message")
}

#[test]
fn the_way_back_is_found_from_the_catalog_and_the_journal_alone() {
    let east = luna_on("azure", "east");
    let narrow = Entry {
        efforts: vec![Effort::Medium, Effort::Low],
        mapping: Mapping::identity(&[Effort::Low, Effort::Medium]),
        ..east.clone()
    };
    let of = |revision, entry: &Entry| text_of(revision, std::slice::from_ref(entry));
    for (then, now) in [
        (of("2026-09-25.1", &east), of("team", &east)),
        (of("2026-11-03.2", &east), of("2026-12-29.1", &east)),
        (of("acme-7", &east), of("acme-12", &east)),
        (text_of("r", &[]), of("r", &east)),
        (of("r", &east), of("r", &Entry { default_effort: Effort::Max, ..east.clone() })),
        (of("r", &east), of("r", &Entry { revision: format!("{}.1", east.revision), ..narrow.clone() })),
        (of("r", &narrow), of("r", &Entry { default_transport: Transport::Responses, ..east.clone() })),
        (of("r", &east), of("r", &east.renamed("azure", "east-eu"))),
    ] {
        let found = Case::default()
            .showing(Symptom::CannotResume)
            .with(named("m.json", &now))
            .with(journal(&[(&then, "azure/east")]))
            .only();
        assert_eq!(
            (found.lead().tasks, found.lead().is_simulated),
            (Some(TaskCounts { unblocks: 1, blocks: 0 }), true),
            "{now}"
        );
        let (attached, scope) = (found.attached(), &east.scope);
        let then = Document::new(&then).preview();
        assert_eq!((&attached.revision, attached.get(scope)), (&then.revision, then.get(scope)));
        assert!(!says_new_message(&found));
    }
}

#[test]
fn a_new_message_is_advised_only_where_there_is_no_way_back() {
    assert!(!says_new_message(&pasted(RESUME).only()));
    assert_eq!(pasted(RESUME).only().missing(), [Missing::Journal, Missing::Catalog]);
    let east = [luna_on("azure", "east")];
    let lost = pasted(RESUME)
        .with(named("m.json", &text_of("pear", &east)))
        .with(journal(&[(&text_of("apple", &east), "azure/east")]))
        .only();
    assert!(says_new_message(&lost) && lost.missing() == [Missing::EarlierCatalog]);
}

#[test]
fn where_the_catalog_is_innocent_the_original_model_is_named() {
    let base = catalog_text("base.json");
    let case = Case::default()
        .with(named("m.json", &base))
        .with(journal(&[(&base, "azure/orchid-three")]));
    let found = case.clone().showing(Symptom::CannotResume).on("openai", "gpt-6-luna").only();
    assert_eq!((found.cause, found.probable), (Cause::ResumeModelChanged, false));
    assert_eq!(found.lead().steps, [Step::SelectModel(Scope::new("azure", "orchid-three"))]);
}

#[test]
fn going_back_counts_the_tasks_that_started_since() {
    let (base, bumped) = (catalog_text("base.json"), catalog_text("bumped.json"));
    let tasks = journal(&[(&base, "azure/orchid-three"), (&bumped, "openai/orchid-full")]);
    let found = pasted(RESUME).with(catalog("bumped.json")).with(tasks).only();
    assert_eq!(found.model().unwrap(), "orchid-three");
    assert_eq!(
        (found.lead().tasks, found.lead().harm),
        (Some(TaskCounts { unblocks: 1, blocks: 1 }), Harm::BlocksResume)
    );
}

#[test]
fn every_entry_that_blocks_a_task_goes_back_and_no_other() {
    let (base, edited) = (catalog_text("base.json"), catalog_text("edited.json"));
    let tasks = journal(&[(&base, "azure/orchid-three"), (&base, "openai/orchid-full")]);
    let found = Case::default()
        .with(named("a.json", &base))
        .with(named("b.json", &edited))
        .with(tasks)
        .only();
    assert_eq!(found.lead().tasks, Some(TaskCounts { unblocks: 2, blocks: 0 }));
    assert_eq!(found.lead().catalog_step().unwrap().changes.len(), 2);
}

#[test]
fn with_two_catalogs_and_no_journal_each_offered_way_back_resumes_the_task() {
    let (base, rules, mut undone) = (parsed("base.json"), Rules::newest(), 0);
    for name in ["bumped.json", "edited.json", "added-bumped.json", "added.json", "empty.json"] {
        for entry in base.entries().iter().chain(parsed(name).entries()).step_by(3) {
            let choice = ModelChoice::new(entry.platform.trim(), entry.model.trim());
            let attempt = Attempt::new(&choice, &admit(Some(&base), &choice, None, rules).unwrap());
            let mut case = pasted(RESUME).with(catalog(name)).on(&entry.platform, &entry.model);
            case.add_as(PieceKind::EarlierCatalog, catalog("base.json"));
            for file in case.only().fixes.iter().filter_map(Fix::attachment) {
                assert_ne!(
                    attempt.resume(Some(&Document::new(&file.text).preview()), &choice, rules),
                    Verdict::Blocked
                );
                undone += 1;
            }
        }
    }
    assert!(undone > 20, "{undone}");
}

#[test]
fn the_current_catalog_is_told_whatever_the_order_of_adding() {
    let (base, edited) = (catalog_text("base.json"), catalog_text("edited.json"));
    for (old, new, has_journal) in [
        ("x.json", "y.json", true),
        ("models.json.bak", "models.json", false),
        ("m-2026-11-30.json", "m-2026-12-02.json", false),
    ] {
        for order in [[0, 1, 2], [1, 0, 2], [2, 1, 0], [2, 0, 1]] {
            let pieces = [
                Some(named(old, &base)),
                Some(named(new, &edited)),
                has_journal.then(|| journal(&[(&base, "azure/orchid-three")])),
            ];
            let mut case = order
                .iter()
                .filter_map(|&at| pieces[at].clone())
                .fold(Case::default(), Case::with);
            assert_eq!(
                (&*case.find(PieceKind::Catalog).unwrap().name, case.only().cause),
                (new, Cause::ResumeCapabilityChanged)
            );
            case.swap_catalogs();
            assert_eq!(
                &*case
                    .with(journal(&[(&base, "azure/orchid-three")]))
                    .find(PieceKind::Catalog)
                    .unwrap()
                    .name,
                old,
                "a swap stays"
            );
        }
    }
}

#[test]
fn with_no_files_what_they_say_has_changed_is_the_probable_cause() {
    let switched =
        pasted("The job ran on gpt-6-astra. Then I switched to gpt-6-luna, and now it won't resume.").only();
    assert_eq!((switched.cause, switched.probable), (Cause::ResumeModelChanged, true));
    assert!(
        matches!(&switched.lead().steps[..], [Step::SelectModel(scope)] if &*scope.model == "gpt-6-astra")
    );
    let updated = pasted("Je suis passé de la v1.0.4 à la v1.0.8.")
        .showing(Symptom::CannotResume)
        .only();
    assert!(updated.probable && says_new_message(&updated));
}
