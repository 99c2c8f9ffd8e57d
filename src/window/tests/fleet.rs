//! Keeping a catalog for a team: editing many entries at once, Git conflicts, taking entries from another
//! version, and judging a change against the journals of several machines.

use std::path::Path;

use egui::accesskit::Toggled;
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::NodeT;

use super::{BASE, EDITED, Machine, TEAM, User, built_in, open, revised};
use crate::upstream::eigent::{Effort, Transport};
use crate::window::state::Dialog;
use crate::window::theme::MIN_WINDOW;

/// Types a filter, and counts the entries that are left in the list.
fn rows_matching(user: &mut User, filter: &str) -> usize {
    user.fill("Filter entries", filter);
    // A row is named like "azure / team-batch".
    user.screen().lines().filter(|line| line.contains(" / ")).count()
}

/// Opens [`EDITED`], compares it with [`BASE`] in `deployed.json`, and reads two machines' journals.
fn review_against_two_journals() -> (Machine, User) {
    let machine = Machine::new();
    machine.write("a.json", EDITED);
    machine.journal("journals/east.sqlite3");
    machine.journal("journals/west.sqlite3");
    // One name has an emoji, which only the system's fonts can draw.
    let mut user = machine.start_with(Harness::builder().allow_missing_glyphs(), Some("a.json"));

    user.command("compare another version");
    user.give_path(&machine.write("deployed.json", BASE));
    user.command("read run journal");
    user.give_path(&machine.path("journals"));
    (machine, user)
}

#[test]
fn a_new_effort_reaches_a_whole_family_in_three_actions() {
    let (machine, mut user) = open(TEAM);

    user.control("openai / gpt-6-sol").click_secondary();
    user.settle();
    user.click("Select entries that behave like this one");
    user.click("Support xhigh");
    user.sees_together(&["2 models", "won't resume"]);

    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM, "it is one undo step");
    user.shortcut(Key::Y);

    // The capital letter tells the dialog's warning from that of the form behind it.
    user.shortcut(Key::S);
    assert!(user.top_dialog().is_some_and(Dialog::is_asking_to_save));
    user.sees_together(&["Interrupted", "2 models", "won't resume"]);
    user.click("Save anyway");

    for platform in ["openai", "azure"] {
        assert!(machine.entry(platform, "gpt-6-sol").unwrap().efforts.contains(&Effort::Xhigh));
    }
    // Each of the two entries names it once in its efforts and twice in its mapping.
    assert_eq!(machine.read("a.json").matches("xhigh").count(), TEAM.matches("xhigh").count() + 6);
}

#[test]
fn shift_and_ctrl_select_and_mixed_values_show_as_mixed() {
    let (machine, mut user) = open(TEAM);

    user.click("azure / team-luna-east");
    user.click_with(Modifiers::SHIFT, "azure / team-batch");
    user.sees("3 entries");
    user.click_with(Modifiers::COMMAND, "azure / team-astra-west");
    user.sees("2 entries");
    assert_eq!(user.control("Support max").accesskit_node().toggled(), Some(Toggled::Mixed));

    user.click("With tools: Responses");
    user.save_anyway();
    assert_eq!(machine.entry("azure", "team-batch").unwrap().tools_transport, Some(Transport::Responses));

    user.click("Remove the selection");
    user.save_anyway();
    assert!(machine.entry("azure", "team-luna-east").is_none());
    assert!(machine.entry("azure", "team-astra-west").is_some());
    assert!(machine.entry("azure", "team-batch").is_none());
}

#[test]
fn the_filter_knows_efforts_transports_and_badges_and_select_all_obeys_it() {
    let (_machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "moved");

    assert_eq!(rows_matching(&mut user, "azure max"), 3);
    assert_eq!(rows_matching(&mut user, "openai responses"), 3);
    assert_eq!(rows_matching(&mut user, "changed"), 1);

    user.fill("Filter entries", "sol");
    user.click("openai / gpt-6-sol");
    user.shortcut(Key::A);
    user.press(Key::Delete);

    assert!(!user.text().contains("gpt-6-sol"));
    assert_eq!(user.text().matches("\"model_type\"").count(), 7);
}

#[test]
fn a_rename_can_keep_the_old_name_and_its_digest() {
    let (machine, mut user) = open(TEAM);
    let original = machine.entry("azure", "team-batch");

    user.click("azure / team-batch");
    user.press(Key::F2);
    user.write("nightly");
    user.click("Keep the old name too");
    user.shortcut(Key::S);

    assert_eq!(machine.entry("azure", "team-batch"), original);
    assert!(machine.entry("azure", "nightly").is_some());
}

#[test]
fn the_source_has_find_replace_and_go_to_line() {
    let (machine, mut user) = open(TEAM);

    // The search is case-sensitive.
    user.shortcut(Key::H);
    user.write("TEAM-");
    user.sees("No matches");

    user.fill("Find", "sol-unconfirmed");
    user.press(Key::Enter);
    user.sees("2 of 2");

    user.fill("Replace with", "real");
    user.click("Replace this match");
    let first_match = user.text().find("sol-unconfirmed").unwrap();
    let replacement = user.text().find("\"real\"").unwrap();
    assert!(first_match < replacement, "only the second match is replaced");
    user.shortcut(Key::Z);
    user.click("Replace all");

    user.shortcut(Key::G);
    user.write("2");
    user.press(Key::Enter);
    user.write("\t");

    user.save_anyway();
    assert_eq!(machine.read("a.json"), TEAM.replace("sol-unconfirmed", "real").replacen('\n', "\n\t", 1));
}

#[test]
fn pasted_names_become_one_entry_each_in_one_step() {
    let (machine, mut user) = open(TEAM);

    user.shortcut(Key::R);
    user.paste("north\r\nsouth\r\n\r\nwest\r\n");
    user.write("azure");
    user.press(Key::Enter);
    user.write("gpt-6-luna");
    user.click("Add 3 deployments");
    user.shortcut(Key::S);

    for name in ["north", "south", "west"] {
        assert!(machine.entry("azure", name).is_some(), "{name}");
    }
    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);
}

#[test]
fn gits_conflict_is_resolved_by_entry_with_both_sides_in_view() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    let git = machine.repository();
    git.run("checkout -q -b other");
    machine.write("a.json", revised(TEAM, "team-batch", "their-side"));
    git.commit();
    git.run("checkout -q main");
    machine.write("a.json", revised(TEAM, "team-batch", "our-side"));
    git.commit();
    let is_clean_merge = git.merge("other", "merge.conflictStyle=merge");
    assert!(!is_clean_merge);

    let mut user = machine.start(Some("a.json"));
    user.sees("merge-conflict");
    user.sees("<<<<<<< HEAD");

    user.click("Choose sides…");
    user.sees("\"revision\": \"our-side\",");
    user.click("Take theirs");
    user.click("Merge");
    user.shortcut(Key::S);
    if user.screen().contains("Save anyway") {
        user.click("Save anyway");
    }

    assert_eq!(machine.read("a.json"), revised(TEAM, "team-batch", "their-side"));
}

#[test]
fn what_each_branch_added_is_kept_when_the_markers_have_no_base() {
    let name_line = "      \"model_type\": \"team-batch\",\n";
    let our_line = name_line.replace("team-batch", "ours");
    let their_line = name_line.replace("team-batch", "theirs");
    let conflict = format!("<<<<<<< HEAD\n{our_line}=======\n{their_line}>>>>>>> other\n");
    let (machine, mut user) = open(TEAM.replace(name_line, &conflict));

    // Without a base, the dialog can't claim that the other side removed an entry.
    user.click("Choose sides…");
    user.sees("Not on this side");
    user.click("Merge");
    user.shortcut(Key::S);

    assert!(machine.entry("azure", "ours").is_some());
    assert!(machine.entry("azure", "theirs").is_some());
}

#[test]
fn an_entry_that_arrives_during_a_promotion_is_not_ticked_for_removal() {
    let (machine, mut user) = open(TEAM);
    let staging = revised(TEAM, "team-luna-east", "staged");
    let staging = revised(&staging, "team-astra-west", "staged");
    user.take_entries_from(&machine.write("staging.json", &staging));
    // Both changes start ticked, so this click leaves only team-luna-east.
    user.click("Take azure/team-astra-west");

    let colleagues_version = TEAM.replace("\"team-batch\"", "\"colleague\"");
    machine.write("a.json", &colleagues_version);
    user.wait_until(|user| user.text() == colleagues_version);
    user.settle();
    user.click("Take 1");

    assert_eq!(user.text(), revised(&colleagues_version, "team-luna-east", "staged"));
}

#[test]
fn a_branch_that_is_behind_does_not_seem_to_remove_entries() {
    let machine = Machine::new();
    machine.write("a.json", built_in());
    let git = machine.repository();
    git.run("branch mine");
    machine.write("a.json", TEAM);
    git.commit();
    git.run("checkout -q mine");
    let mut user = machine.start(Some("a.json"));

    // "main..." is the commit at which this branch left main.
    user.command("compare another version");
    user.click("Version: Git");
    user.write("main...");
    user.press(Key::Enter);
    user.sees("No digest changes");

    user.command("compare another version");
    user.write("main");
    user.click("Take entries…");
    user.click("Take 3");
    user.shortcut(Key::S);
    assert_eq!(&*machine.entry("azure", "team-batch").unwrap().model, "team-batch");
}

#[test]
fn promotion_includes_removals_and_tells_two_files_of_one_name_apart() {
    let machine = Machine::new();
    let with_batch_renamed = TEAM.replace("\"team-batch\"", "\"team-night\"");
    let staging = revised(&with_batch_renamed, "team-luna-east", "staged");
    machine.write("production/models.json", TEAM);
    let mut user = machine.start(Some("production/models.json"));

    user.take_entries_from(&machine.write("staging/models.json", &staging));

    let production_name = Path::new("production").join("models.json");
    let staging_name = Path::new("staging").join("models.json");
    user.sees(&format!("{} from {}", production_name.display(), staging_name.display()));
    let removal_row = user.screen().find("Take azure/team-batch").unwrap();
    let change_row = user.screen().find("Take azure/team-luna-east").unwrap();
    assert!(removal_row < change_row);

    // Unticking the change leaves the removal and the addition.
    user.click("Take azure/team-luna-east");
    user.click("Take 2");
    assert!(user.app().title().starts_with("production"));

    user.save_anyway();
    assert_eq!(machine.read("production/models.json"), with_batch_renamed);
}

#[test]
fn many_journals_are_judged_at_once_and_exported() {
    let (machine, mut user) = review_against_two_journals();
    user.sees_together(&["4 interrupted", "won't resume"]);
    user.sees_together(&["20 interrupted", "2 journals"]);

    user.click("Tasks");
    user.sees("west.sqlite3");

    user.click("For the team");
    user.click("Export the tasks as CSV…");
    user.press(Key::Enter);
    let csv = machine.read("runs.csv");
    assert_eq!(csv.lines().count(), 21, "a header and 20 tasks");
    assert_eq!(csv.matches("east.sqlite3").count(), 10);

    user.click("Changes");
    user.sees("2 won't resume: ");
}

#[test]
fn save_as_counts_the_tasks_that_would_not_resume() {
    let (machine, mut user) = review_against_two_journals();

    user.command("save as");
    user.give_path(&machine.path("deployed.json"));
    user.sees("Replace deployed.json?\n");
    user.sees_together(&["4 interrupted", "won't resume"]);
    assert_eq!(machine.read("deployed.json"), BASE);

    user.click("Replace");
    assert_eq!(machine.read("deployed.json"), EDITED);
}

#[test]
fn a_click_on_a_base_selects_its_entries_and_the_keys_pass_it_by() {
    const DEUZ_NOTE: &str = "changes these values";
    let (_machine, mut user) = open(TEAM);
    user.click("Group the entries by model");

    user.click("gpt-6-luna, a group of 2");
    user.click("Remove the selection");
    assert!(!user.text().contains("\"gpt-6-luna\""));
    assert_eq!(user.text().matches("\"gpt-6-astra\"").count(), 2);

    // The arrow key skips the heading of Sol's group.
    user.click("openai / gpt-6-sol");
    user.press(Key::ArrowUp);
    assert_eq!(user.control("Model").value().as_deref(), Some("gpt-6-astra"));

    user.does_not_see(DEUZ_NOTE);
    user.click("In the Deuz SDK");
    user.sees_together(&["gpt-6-astra", DEUZ_NOTE]);
}

#[test]
fn in_the_smallest_window_the_profile_is_a_tab() {
    let (_machine, mut user) = open(TEAM);

    user.harness.set_size(MIN_WINDOW.into());
    user.settle();
    user.does_not_see("Profile: max");

    user.click("What Eigent sends");
    user.sees("Profile: max");

    // Renaming brings the form back.
    user.press(Key::F2);
    assert!(user.control("Model").is_focused());
}
