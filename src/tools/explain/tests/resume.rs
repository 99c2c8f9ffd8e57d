//! Tests of the "way back": the fix that lets an interrupted task resume after all.
//!
//! A task resumes only with the model, the entry and the catalog revision that it started with.
//! Among the sample catalogs, `bumped.json` is `base.json` with another revision, and
//! `edited.json` has changed entries.

use std::path::Path;
use std::sync::Arc;

use super::support::{
    case_of, catalog_text, file_item, luna_entry, parse_catalog, pasted, sample_catalog, sample_item,
    sample_text,
};
use crate::base::report::Markup;
use crate::system::journal::{PastTasks, TaskRecord};
use crate::tools::explain::fix::{CustomerStep, TaskCounts};
use crate::tools::explain::{
    Case, CaseItem, CaseItemKind, Cause, Explanation, Fix, FixCost, MissingInfo, Symptom,
};
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{Effort, Entry, Mapping, ModelChoice, Rules, Scope, Transport, admit};

const RESUME_ERROR: &str = "The model capability changed after this task started, so it can't be resumed.";

/// An interrupted task, as a journal has it twice: among the tasks to resume, and in its history.
struct InterruptedTask {
    task: Task,
    record: TaskRecord,
}

/// A task on this model that started under the catalog with this text.
fn task_under(catalog_text: &str, platform: &str, model: &str) -> InterruptedTask {
    let choice = ModelChoice::new(platform, model);
    let admission = admit(Some(&parse_catalog(catalog_text)), &choice, None, Rules::newest()).unwrap();

    let task = Task {
        id: model.into(),
        project: "p".into(),
        effort: None,
        updated_at: None,
        journal: Path::new("j").into(),
        unresolved_tool_call: false,
        release: None,
        reported: None,
        is_running: false,
        stored_model: StoredModel::Attempt(Attempt::new(&choice, &admission)),
    };
    let record = TaskRecord {
        id: model.into(),
        started_at: None,
        scope: choice.scope(),
        source: Some(admission.capability.source),
        requested_effort: None,
        efforts: admission.capability.efforts.clone(),
        mapping: admission.capability.mapping,
    };
    InterruptedTask { task, record }
}

fn journal(interrupted_tasks: impl IntoIterator<Item = InterruptedTask>) -> CaseItem {
    let mut tasks = Vec::new();
    let mut history = PastTasks::default();
    for interrupted in interrupted_tasks {
        tasks.push(Arc::new(interrupted.task));
        history.tasks.push(interrupted.record);
    }

    let failed_tasks = Vec::new();
    CaseItem::journal("run-journal.sqlite3", failed_tasks, tasks, history)
}

/// Whether the reply gives the task up, and says to send a new message instead.
fn advises_new_message(explanation: &Explanation) -> bool {
    explanation.reply(Markup::Text).contains("new message")
}

/// Asserts that Explain gets a task on `azure/east` back to the catalog that it started under, though the
/// case has only the current catalog and the journal. Both arguments are the texts of catalogs.
#[track_caller]
fn assert_way_back(started_under_index: &str, current: &str) {
    let explanation = Case::default()
        .showing(Symptom::CannotResume)
        .with(file_item("m.json", current))
        .with(journal([task_under(started_under_index, "azure", "east")]))
        .only_explanation();

    let fix = explanation.reply_fix();
    assert_eq!(fix.tasks, Some(TaskCounts { unblocks: 1, blocks: 0 }));
    assert!(fix.is_simulated);
    assert!(!advises_new_message(&explanation));

    let attached = explanation.attached_catalog();
    let original = parse_catalog(started_under_index);
    let scope = Scope::new("azure", "east");
    assert_eq!(attached.revision, original.revision);
    assert_eq!(attached.get(&scope), original.get(&scope));
}

#[test]
fn an_earlier_revision_is_found_from_the_catalog_and_the_journal_alone() {
    let with_revision = |revision| catalog_text(revision, &[luna_entry("azure", "east")]);

    assert_way_back(&with_revision("2026-09-25.1"), &with_revision("team"));
    assert_way_back(&with_revision("2026-11-03.2"), &with_revision("2026-12-29.1"));
    assert_way_back(&with_revision("acme-7"), &with_revision("acme-12"));
}

#[test]
fn an_earlier_entry_is_found_from_the_catalog_and_the_journal_alone() {
    let with_entry = |entry: &Entry| catalog_text("r", std::slice::from_ref(entry));
    let east = luna_entry("azure", "east");
    let fewer_efforts = Entry {
        efforts: vec![Effort::Medium, Effort::Low],
        mapping: Mapping::identity(&[Effort::Low, Effort::Medium]),
        ..east.clone()
    };
    let fewer_efforts_revised = Entry { revision: format!("{}.1", east.revision), ..fewer_efforts.clone() };
    let other_default = Entry { default_effort: Effort::Max, ..east.clone() };
    let on_responses = Entry { default_transport: Transport::Responses, ..east.clone() };
    let renamed = east.renamed("azure", "east-eu");

    assert_way_back(&catalog_text("r", &[]), &with_entry(&east));
    assert_way_back(&with_entry(&east), &with_entry(&other_default));
    assert_way_back(&with_entry(&east), &with_entry(&fewer_efforts_revised));
    assert_way_back(&with_entry(&fewer_efforts), &with_entry(&on_responses));
    assert_way_back(&with_entry(&east), &with_entry(&renamed));
}

#[test]
fn a_new_message_is_advised_only_where_there_is_no_way_back() {
    let error_alone = pasted(RESUME_ERROR).only_explanation();
    assert!(!advises_new_message(&error_alone));
    assert_eq!(error_alone.missing(), [MissingInfo::Journal, MissingInfo::Catalog]);

    // Nothing leads from the revision "pear" back to "apple".
    let entries = [luna_entry("azure", "east")];
    let no_way_back = pasted(RESUME_ERROR)
        .with(file_item("m.json", &catalog_text("pear", &entries)))
        .with(journal([task_under(&catalog_text("apple", &entries), "azure", "east")]))
        .only_explanation();
    assert!(advises_new_message(&no_way_back));
    assert_eq!(no_way_back.missing(), [MissingInfo::EarlierCatalog]);
}

#[test]
fn where_the_catalog_is_not_to_blame_the_original_model_is_named() {
    let base = sample_text("base.json");

    let explanation = Case::default()
        .with(file_item("m.json", &base))
        .with(journal([task_under(&base, "azure", "orchid-three")]))
        .showing(Symptom::CannotResume)
        .on("openai", "gpt-6-luna")
        .only_explanation();

    assert_eq!(explanation.cause, Cause::ResumeModelChanged);
    assert!(!explanation.probable);
    assert_eq!(
        explanation.reply_fix().steps,
        [CustomerStep::SelectModel(Scope::new("azure", "orchid-three"))]
    );
}

#[test]
fn going_back_counts_the_tasks_that_started_since() {
    let older_task = task_under(&sample_text("base.json"), "azure", "orchid-three");
    let newer_task = task_under(&sample_text("bumped.json"), "openai", "orchid-full");

    let explanation = pasted(RESUME_ERROR)
        .with(sample_item("bumped.json"))
        .with(journal([older_task, newer_task]))
        .only_explanation();

    assert_eq!(explanation.model().unwrap(), "orchid-three");
    assert_eq!(explanation.reply_fix().tasks, Some(TaskCounts { unblocks: 1, blocks: 1 }));
    assert_eq!(explanation.reply_fix().cost, FixCost::BlocksResume);
}

#[test]
fn every_entry_that_blocks_a_task_goes_back_and_no_other() {
    let base = sample_text("base.json");
    let tasks = [task_under(&base, "azure", "orchid-three"), task_under(&base, "openai", "orchid-full")];

    let explanation = Case::default()
        .with(file_item("a.json", &base))
        .with(file_item("b.json", &sample_text("edited.json")))
        .with(journal(tasks))
        .only_explanation();

    let fix = explanation.reply_fix();
    assert_eq!(fix.tasks, Some(TaskCounts { unblocks: 2, blocks: 0 }));
    assert_eq!(fix.catalog_step().unwrap().changes.len(), 2);
}

#[test]
fn with_two_catalogs_and_no_journal_each_offered_way_back_resumes_the_task() {
    let earlier = sample_catalog("base.json");
    let rules = Rules::newest();
    let mut attachments_checked = 0;

    for current_name in ["bumped.json", "edited.json", "added-bumped.json", "added.json", "empty.json"] {
        let current = sample_catalog(current_name);
        let every_third_entry = earlier.entries().iter().chain(current.entries()).step_by(3);

        for entry in every_third_entry {
            let choice = ModelChoice::new(entry.platform.trim(), entry.model.trim());
            let admission = admit(Some(&earlier), &choice, None, rules).unwrap();
            let attempt = Attempt::new(&choice, &admission);

            let mut case = pasted(RESUME_ERROR)
                .with(sample_item(current_name))
                .on(&entry.platform, &entry.model);
            case.add_catalog_as(CaseItemKind::EarlierCatalog, sample_item("base.json"));

            for file in case.only_explanation().fixes.iter().filter_map(Fix::attachment) {
                let attached = parse_catalog(&file.text);
                assert_ne!(attempt.resume(Some(&attached), &choice, rules), ResumeVerdict::Blocked);
                attachments_checked += 1;
            }
        }
    }
    assert!(attachments_checked > 20, "{attachments_checked}");
}

fn current_catalog_name(case: &Case) -> &str {
    &case.find(CaseItemKind::Catalog).unwrap().name
}

/// A journal with one task, which started under `base.json`.
fn journal_under_base() -> CaseItem {
    journal([task_under(&sample_text("base.json"), "azure", "orchid-three")])
}

/// Asserts that a case with these items takes `current_name` for the current catalog, and that it keeps the
/// other once the engineer has swapped them.
#[track_caller]
fn assert_current_catalog(items: &[&CaseItem], current_name: &str, earlier_name: &str) {
    let mut case = case_of(items.iter().copied().cloned());
    assert_eq!(current_catalog_name(&case), current_name);
    assert_eq!(case.only_explanation().cause, Cause::ResumeCapabilityChanged);

    case.swap_catalogs();
    case.add(journal_under_base());
    assert_eq!(current_catalog_name(&case), earlier_name, "a swap stays");
}

#[test]
fn the_journal_tells_the_current_catalog_whatever_the_order_of_adding() {
    let earlier = &file_item("x.json", &sample_text("base.json"));
    let current = &file_item("y.json", &sample_text("edited.json"));
    let journal = &journal_under_base();

    assert_current_catalog(&[earlier, current, journal], "y.json", "x.json");
    assert_current_catalog(&[current, earlier, journal], "y.json", "x.json");
    assert_current_catalog(&[journal, current, earlier], "y.json", "x.json");
    assert_current_catalog(&[journal, earlier, current], "y.json", "x.json");
}

#[test]
fn the_file_names_tell_the_current_catalog_whatever_the_order_of_adding() {
    for (earlier_name, current_name) in
        [("models.json.bak", "models.json"), ("m-2026-11-30.json", "m-2026-12-02.json")]
    {
        let earlier = &file_item(earlier_name, &sample_text("base.json"));
        let current = &file_item(current_name, &sample_text("edited.json"));

        assert_current_catalog(&[earlier, current], current_name, earlier_name);
        assert_current_catalog(&[current, earlier], current_name, earlier_name);
    }
}

#[test]
fn with_no_files_what_they_say_has_changed_is_the_probable_cause() {
    let ticket = "The job ran on gpt-6-astra. Then I switched to gpt-6-luna, and now it won't resume.";
    let switched_model = pasted(ticket).only_explanation();
    assert_eq!(switched_model.cause, Cause::ResumeModelChanged);
    assert!(switched_model.probable);
    let steps = &switched_model.reply_fix().steps[..];
    assert!(matches!(steps, [CustomerStep::SelectModel(scope)] if &*scope.model == "gpt-6-astra"));

    // "I went from v1.0.4 to v1.0.8." Versions are read in any language, but symptoms only in English.
    let ticket = "Je suis passé de la v1.0.4 à la v1.0.8.";
    let updated_eigent = pasted(ticket).showing(Symptom::CannotResume).only_explanation();
    assert!(updated_eigent.probable);
    assert!(advises_new_message(&updated_eigent));
}
