//! Review and Save warn of edits after which interrupted tasks won't resume.
//!
//! Edits are judged against a baseline, which is the version of the catalog that people are using.
//! A journal is Eigent's database of tasks, and tells whether there are any such tasks.

mod project;

use super::*;
use crate::catalog::impact::tests::{checked, task_started_on};
use crate::catalog::plan::{ResumeRisk, Safety};
use crate::support::add_tasks;
use crate::upstream::eigent::Scope;

/// Adds an interrupted task to the file `journal`. It started on the Azure deployment `model`, while
/// the catalog's text was `catalog`.
pub fn interrupt(machine: &Machine, journal: &str, catalog: &str, model: &str) {
    let catalog = checked(catalog).valid_entries;
    let task = task_started_on(&catalog, &Scope::new("azure", model), "");
    let attempt = task.attempt().unwrap();
    let admitted = serde_json::json!({
        "source": attempt.source,
        "transport": attempt.transport,
        "provider_value": attempt.provider_value,
        "digest": attempt.digest,
    });
    let task_id = model.to_owned();
    add_tasks(&machine.path(journal), [(task_id, "azure", model, &admitted)]);
}

#[test]
fn the_journal_names_the_tasks_that_an_edit_blocks() {
    let machine = Machine::new();
    machine.write("a.json", EDITED);
    // One name has an emoji, which only the system's fonts can draw.
    let mut user = machine.start_with(Harness::builder().allow_missing_glyphs(), Some("a.json"));

    user.command("compare another version");
    user.give_path(&machine.write("deployed.json", BASE));
    user.sees_together(&["Compared", "deployed.json", "changed just now"]);

    // The prompt suggests this machine's journal, which doesn't exist yet.
    user.command("read a journal");
    user.press(Key::Enter);
    user.sees("no such file");

    machine.journal(".eigent/run-journal.sqlite3");
    user.press(Key::Enter);
    user.sees_blocked_tasks(2);
    assert_eq!(user.plan_safety(), Safety::Harmful);

    user.click("Tasks");
    user.sees("run-orchid-01, ");
    user.does_not_see("run-orchid-02, ");
}

#[test]
fn changes_that_only_move_a_digest_are_undone_by_themselves() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");
    let with_real_edit = user.text().to_owned();
    user.revise("azure / team-batch", "cosmetic");
    user.click("azure / team-luna-east");
    user.fill("Model", "Team-Luna-East");

    user.review();
    user.sees_together(&["azure/team-batch: changed", "No change"]);
    user.sees_together(&["3 models", "won't resume"]);
    assert_eq!(user.reviewed_plan().resume_risk(), ResumeRisk::IfThereAreAny);

    user.click("Revert edits that change only a digest");
    assert_eq!(user.text(), with_real_edit);
}

#[test]
fn a_git_revision_is_a_baseline_and_never_an_option() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    machine.repository();
    machine.write("a.json", revised(TEAM, "team-batch", "pushed"));
    let mut user = machine.start(Some("a.json"));

    user.click("Review 1 change: caution");
    user.sees_together(&["Compared", "git HEAD"]);

    // If git took this as an option, it would write a file called `made`.
    user.click("Compare with another version…");
    user.click("Version: Git");
    user.fill("Git revision", "--output=made");
    user.press(Key::Enter);
    user.sees("no such revision");

    user.fill("Git revision", "HEAD");
    user.press(Key::Enter);
    user.sees_together(&["azure/team-batch: changed", "No change", "Won't resume"]);
    assert_eq!(user.reviewed_plan().resume_risk(), ResumeRisk::IfThereAreAny);
    user.click("JSON");
    user.sees("+       \"revision\": \"pushed\",");
    assert!(!machine.path("made").exists());

    user.click("Compare with another version…");
    user.click("Version: Eigent's");
    user.click("Compare");
    user.sees_together(&["Compared", "built-in catalog"]);
    user.click("Changes");
    user.sees("azure/team-batch: added");
}

#[test]
fn an_entry_that_was_saved_since_the_baseline_is_guarded_too_and_save_has_the_plans_sentence() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::N);
    user.shortcut(Key::S);
    assert!(machine.entry("openai", "new-model").is_some(), "a safe plan is saved without a question");

    // The click takes low away from the entry that was just saved.
    user.click("Support low");
    user.review();
    user.sees_together(&["Compared", "as opened", "on disk"]);
    let warning = ["low would stop", "openai/new-model"];
    user.sees_together(&warning);

    user.shortcut(Key::S);
    assert!(user.save_in_question().is_some_and(|save| !save.overwrites));
    user.sees_together(&warning);

    user.click("Clamp instead on openai/new-model");
    user.does_not_see("would stop");
    assert!(user.save_in_question().is_none());
    user.press(Key::Escape);

    // Saving the built-in catalog over the file would remove the team's three entries and the new one.
    user.click("Support max");
    user.command("built-in catalog open");
    user.click("Discard edits");
    user.shortcut(Key::S);
    user.give_path(&machine.path("a.json"));
    user.sees_together(&["4 models", "no entry"]);
}

#[test]
fn the_plan_follows_the_installed_eigent() {
    let (machine, mut user) = open(TEAM);

    machine.write(".eigent/venvs/backend-1.0.5/x", "");

    user.waits_for("1.0.5 (as installed)");
}

#[test]
fn saving_the_catalog_that_eigent_uses_here_reads_its_journal_at_that_moment() {
    let machine = Machine::new();
    let catalog = machine.write("a.json", TEAM);
    machine.write(".eigent/.env", format!("EIGENT_MODEL_CAPABILITY_CATALOG={}", catalog.display()));
    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-luna-east");
    let mut user = machine.start(Some("a.json"));
    user.revise("azure / team-batch", "r2");
    assert_eq!(user.plan_safety(), Safety::Safe);

    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-batch");
    user.shortcut(Key::S);
    user.sees_blocked_tasks(1);
    assert_eq!(machine.read("a.json"), TEAM);

    // This machine's journal says nothing about a file that its Eigent doesn't read.
    machine.write("other.json", TEAM);
    let mut user = machine.start(Some("other.json"));
    user.revise("azure / team-batch", "r2");
    assert_eq!(user.plan_safety(), Safety::Caution);
}

#[test]
fn a_conflict_is_resolved_by_key_and_held_against_our_side() {
    let our_line = "      \"revision\": \"team-luna-east-1\",\n";
    let their_line = our_line.replace("east-1", "east-2");
    let conflict = format!("<<<<<<< HEAD\n{our_line}=======\n{their_line}>>>>>>> other\n");
    let (_machine, mut user) = open(TEAM.replace(our_line, &conflict));

    user.click("Choose sides…");
    user.click("Take theirs: azure/team-luna-east, revision");
    user.click("Merge");
    assert_eq!(user.text(), TEAM.replace(our_line, &their_line));
    user.sees_together(&["1 conflict", "0 your", "1 theirs"]);

    user.review();
    user.sees_together(&["azure/team-luna-east", "won't resume"]);
}

#[test]
fn a_yes_to_saving_is_not_asked_for_again() {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "r2");
    user.save_anyway();

    user.shortcut(Key::N);
    user.shortcut(Key::S);
    assert!(machine.entry("azure", "new-model").is_some());

    // The yes doesn't cover a further change to the same entry.
    user.revise("azure / team-batch, digest changed", "r3");
    user.shortcut(Key::S);
    user.sees("Save anyway");
}
