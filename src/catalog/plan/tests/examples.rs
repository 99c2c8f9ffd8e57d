//! The plans for chosen changes to `TEAM`, which is a small team's catalog.

use std::sync::Arc;

use super::fixtures::{baseline, deployed, deployed_with, planned};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::now;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::tests::TEAM;
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::ComparedFile;
use crate::catalog::impact::tests::{checked, task_started_on};
use crate::catalog::plan::{Coverage, Gate, Journal, Journals, Plan, Safety, TaskImpact, WhereUsed};
use crate::catalog::proposal::{Proposal, StartingPoint, starting_entry};
use crate::upstream::eigent::resume::{StoredModel, Task};
use crate::upstream::eigent::{Catalog, Effort, Entry, Mapping, Release, Rules, Scope, Transport};
use crate::upstream::models::Models;

/// The plan for changing `TEAM` into `after`.
fn plan_from_team<'a>(deployed: WhereUsed, after: impl Into<ComparedFile<'a>>) -> Plan {
    deployed.plan(baseline(&Document::new(TEAM)), after.into(), None)
}

/// One machine whose journal shows no interrupted task.
fn idle_machine() -> WhereUsed {
    deployed(Some(&[]))
}

fn deployed_with_journals(journals: Vec<Journal>) -> WhereUsed {
    deployed_with(vec![Rules::newest().clone()], Journals::new(journals, Vec::new(), Coverage::Everybody))
}

/// A copy of a journal with no tasks, written some hours ago.
fn journal_aged(hours: f64) -> Journal {
    Journal { written_at: Some(now() - hours * 3600.0), ..Journal::live("a.db".into(), Vec::new()) }
}

/// `TEAM` with one more entry.
fn team_with(entry: Entry) -> Catalog {
    Proposal::put([entry])
        .simulated_on(&checked(TEAM).valid_entries, Rules::newest())
        .unwrap()
}

/// `TEAM` with another revision, and so another digest, for azure/team-luna-east.
fn team_with_luna_revision(revision: &str) -> CheckedCatalog {
    checked(&TEAM.replace("team-luna-east-1", revision))
}

/// A task that started on azure/team-luna-east under this version of the catalog.
fn task_on_luna(version: &CheckedCatalog) -> Arc<Task> {
    task_started_on(&version.valid_entries, &Scope::new("azure", "team-luna-east"), "runs.db")
}

/// The entry that Modelcap suggests for a custom model.
fn suggested_entry(platform: &str, model: &str) -> Entry {
    starting_entry(&StartingPoint::usual_efforts(), platform, model, Models::built_in()).entry
}

/// An entry that takes only low, medium and high.
fn three_effort_entry(platform: &str, model: &str) -> Entry {
    let efforts = vec![Effort::Low, Effort::Medium, Effort::High];
    Entry { mapping: Mapping::identity(&efforts), efforts, ..suggested_entry(platform, model) }
}

fn entry_with_tools_on_responses(platform: &str) -> Entry {
    Entry {
        transports: Transport::ALL.to_vec(),
        tools_transport: Some(Transport::Responses),
        ..three_effort_entry(platform, "fern")
    }
}

#[test]
fn an_entry_with_three_efforts_stops_those_that_were_clamped_and_clamping_fixes_that() {
    let after = team_with(three_effort_entry("azure", "o3-east"));
    let plan = plan_from_team(idle_machine(), &after);
    let entry = &plan.entries[0];
    assert_eq!(*entry.scope(), Scope::new("azure", "o3-east"));
    assert_eq!(entry.new_tasks.rejected, [(Release::Newest, [Effort::Xhigh, Effort::Max].into())]);
    assert_eq!(plan.judgement().safety, Safety::Caution);

    let fix = Proposal::clamp_to_nearest(entry).unwrap();
    let fixed = fix.simulated_on(&after, Rules::newest()).unwrap();
    assert_eq!(plan_from_team(idle_machine(), &fixed).judgement().safety, Safety::Safe);

    let as_suggested = team_with(suggested_entry("azure", "o3-east"));
    assert_eq!(plan_from_team(idle_machine(), &as_suggested).judgement().tone, Tone::Good);
}

#[test]
fn what_stops_is_told_for_each_release() {
    let releases = vec![Rules::of(Release::V1_0_5), Rules::of(Release::Newest)];
    let after = team_with(three_effort_entry("gemini", "fern"));
    let plan = plan_from_team(deployed_with(releases, Journals::default()), &after);
    let entry = &plan.entries[0];

    // Eigent 1.0.5 rejects those efforts already.
    assert_eq!(entry.new_tasks.rejected, [(Release::Newest, [Effort::Xhigh, Effort::Max].into())]);
    assert!(entry.could_block_a_task(), "1.0.5 makes no exception for a model that ran unregistered");
}

#[test]
fn an_addition_on_which_every_task_fails_or_is_lost_is_harmful() {
    let additions = [
        three_effort_entry("mistral", "fern"),
        three_effort_entry("asure", "fern"),
        entry_with_tools_on_responses("sglang"),
        entry_with_tools_on_responses("ollama"),
    ];
    for addition in additions {
        let plan = plan_from_team(idle_machine(), &team_with(addition));
        let entry = &plan.entries[0];
        assert_eq!(plan.judgement().safety, Safety::Harmful, "{entry:?}");
        assert!(entry.breaks_new_tasks() && entry.new_tasks.fails_every_task, "{entry:?}");
    }
}

#[test]
fn a_copied_entry_leaves_out_the_transport_on_which_its_tasks_would_be_lost() {
    let original = StartingPoint::Entry(entry_with_tools_on_responses("azure").into());
    let copy = starting_entry(&original, "ollama", "fern", Models::built_in()).entry;
    assert_eq!(copy.transports, [Transport::Chat]);
}

/// The verdict and the gate for a change to the digest of azure/team-luna-east.
fn judge_changed_digest(deployed: WhereUsed) -> (Safety, Gate) {
    let plan = plan_from_team(deployed, &team_with_luna_revision("r2"));
    (plan.safety(), plan.gate())
}

/// A journal with a task on azure/team-luna-east, which is so old that it is ignored.
fn ignored_journal() -> Journal {
    Journal { interrupted_tasks: vec![task_on_luna(&checked(TEAM))], ..journal_aged(31.0 * 24.0) }
}

#[test]
fn a_changed_digest_goes_on_if_fresh_journals_show_no_task() {
    for journals in [vec![journal_aged(23.0)], vec![journal_aged(23.0), ignored_journal()]] {
        assert_eq!(judge_changed_digest(deployed_with_journals(journals)), (Safety::Safe, Gate::Go));
    }
}

#[test]
fn a_changed_digest_needs_approval_if_tasks_are_not_ruled_out() {
    let mut unjudged_task = Task::clone(&task_on_luna(&checked(TEAM)));
    unjudged_task.stored_model = StoredModel::Unreadable;
    let unreadable = vec![Shown::new("A report cannot be read.")];
    let with_unreadable_report = Journals::new(vec![journal_aged(1.0)], unreadable, Coverage::Everybody);
    let only_this_machine = Journals::new(vec![journal_aged(1.0)], Vec::new(), Coverage::ThisMachine);
    let mut with_gap = deployed_with_journals(vec![journal_aged(1.0)]);
    with_gap.gaps.push("An inventory cannot be read.".into());

    let situations = [
        deployed(None),
        deployed(Some(&[Arc::new(unjudged_task)])),
        deployed_with_journals(vec![journal_aged(1.0), journal_aged(25.0)]),
        deployed_with_journals(vec![ignored_journal()]),
        deployed_with(vec![Rules::newest().clone()], with_unreadable_report),
        deployed_with(vec![Rules::newest().clone()], only_this_machine),
        with_gap,
    ];
    for situation in situations {
        assert_eq!(judge_changed_digest(situation), (Safety::Caution, Gate::Stop));
    }
}

#[test]
fn a_changed_digest_is_harmful_if_a_journal_shows_a_task() {
    let tasks = [task_on_luna(&checked(TEAM))];
    assert_eq!(judge_changed_digest(deployed(Some(&tasks))), (Safety::Harmful, Gate::Stop));
}

#[test]
fn each_sentence_counts_only_the_models_that_it_is_true_of() {
    let removals =
        [("team-luna-east", Effort::Max), ("gpt-6-astra", Effort::Max), ("gpt-6-luna", Effort::Low)];
    let mut after = checked(TEAM).valid_entries;
    for (model, effort) in removals {
        let removal = Proposal::edit([Scope::new("azure", model)], vec![Edit::RemoveEffort(effort)]);
        after = removal.simulated_on(&after, Rules::newest()).unwrap();
    }

    assert_eq!(
        plan_from_team(idle_machine(), &after).judgement().sentences,
        ["max would stop working on 2 models.", "low would stop working on azure/gpt-6-luna."]
    );
}

#[test]
fn tasks_that_were_blocked_already_are_counted_apart_and_are_never_green() {
    let tasks = [task_on_luna(&team_with_luna_revision("r0"))];
    let plan = plan_from_team(deployed(Some(&tasks)), &checked(TEAM));

    let judgement = plan.judgement();
    assert_eq!(judgement.safety, Safety::Safe);
    assert_eq!(judgement.tone, Tone::Warn);
    assert!(plan.entries.is_empty());
    assert_eq!(plan.blocked_task_count(), 0);
    assert_eq!(plan.interrupted_tasks.unwrap().count(TaskImpact::is_already_blocked), 1);
}

#[test]
fn fixing_a_rejected_file_does_not_hide_the_tasks_that_the_edit_blocks() {
    let tasks = [task_on_luna(&checked(TEAM))];
    let rejected = Document::new(TEAM.replacen("\"high\"", "\"hihg\"", 1));
    let plan = planned(&rejected, Some(&tasks), &team_with_luna_revision("r2"));
    assert_eq!(plan.blocked_task_count(), 1);
}

/// A live journal with one task, on the catalog's first entry.
fn journal_with_a_task(name: &str, catalog: &Catalog) -> Journal {
    let task = task_started_on(catalog, &catalog.entries()[0].scope, name);
    Journal::live(name.into(), vec![task])
}

#[test]
fn tasks_name_their_journal_where_there_are_several() {
    let team = checked(TEAM).valid_entries;
    let first = journal_with_a_task("a.db", &team);
    let second = journal_with_a_task("b.db", &team);
    let from_one = plan_from_team(deployed_with_journals(vec![first.clone()]), &team)
        .interrupted_tasks
        .unwrap();
    let from_two = plan_from_team(deployed_with_journals(vec![first, second]), &team)
        .interrupted_tasks
        .unwrap();
    assert!(!from_one.columns().contains(&"Journal"));
    assert!(from_two.columns().contains(&"Journal"));

    // The CSV file always names the journal. The apostrophe keeps a spreadsheet from taking "=project" for a
    // formula.
    let csv = from_one.csv();
    assert!(csv.contains("\"a.db\""), "{csv}");
    assert!(csv.contains("\"'=project\""), "{csv}");
}
