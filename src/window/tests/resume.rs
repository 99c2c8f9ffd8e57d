use super::*;

#[test]
fn the_journal_names_the_runs_that_an_edit_strands() {
    let machine = Machine::new();
    machine.write("a.json", EDITED);
    // One name has an emoji, which only the system's fonts can draw.
    let mut user = machine.start_with(Harness::builder().allow_missing_glyphs(), Some("a.json"));
    user.command("compare another version");
    user.give_path(&machine.write("deployed.json", BASE));
    user.sees("Compared with deployed.json (changed just now)");
    user.command("read a journal");
    user.press(Key::Enter);
    user.sees("there is no such file");
    machine.journal(".eigent/run-journal.sqlite3");
    user.press(Key::Enter);
    user.sees("2 interrupted tasks won't resume.");
    user.sees(": harmful");
    user.click("Tasks");

    user.sees("run-orchid-01, ");
    user.does_not_see("run-orchid-02, ");
}

#[test]
fn changes_that_only_move_a_digest_are_undone_by_themselves() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");
    let real = user.text().to_owned();
    user.revise("azure / team-batch", "cosmetic");
    user.click("azure / team-luna-east");
    user.fill("Model", "Team-Luna-East");
    user.review();
    user.sees("azure/team-batch: changed. No change.");
    user.sees("Interrupted tasks on 3 models won't resume, if there are any.");
    user.click("Revert edits that change only a digest");
    assert_eq!(user.text(), real);
}

#[test]
fn a_git_revision_is_a_baseline_and_never_an_option() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    machine.repository();
    machine.write("a.json", revised(TEAM, "team-batch", "pushed"));
    let mut user = machine.start(Some("a.json"));
    user.click("Review 1 change: caution");
    user.sees("Compared with git HEAD");
    user.click("Compare with another version…");
    user.click("Version: Git");
    user.fill("Git revision", "--output=made");
    user.press(Key::Enter);
    user.sees("Git knows no such revision.");
    user.fill("Git revision", "HEAD");
    user.press(Key::Enter);
    user.sees("azure/team-batch: changed. No change. Won't resume, if there are any");
    user.click("JSON");
    user.sees("+       \"revision\": \"pushed\",");
    assert!(!machine.path("made").exists());

    user.click("Compare with another version…");
    user.click("Version: Eigent's");
    user.click("Compare");
    user.sees("Compared with the built-in catalog");
    user.click("Changes");
    user.sees("azure/team-batch: added");
}

#[test]
fn an_entry_that_was_saved_since_the_baseline_is_guarded_too_and_save_has_the_plans_sentence() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::N);
    user.shortcut(Key::S);
    assert!(machine.entry("openai", "new-model").is_some(), "a safe plan is saved without a question");
    user.click("Support low");
    user.review();
    user.sees("Compared with the file as opened and the file on disk");
    let sentence = "low would stop working on openai/new-model.";
    user.sees(sentence);
    user.shortcut(Key::S);
    user.sees("Save a.json?");
    user.sees(sentence);
    user.click("Clamp instead on openai/new-model");
    user.does_not_see("would stop");
    user.does_not_see("Save a.json?");
    user.press(Key::Escape);

    user.click("Support max");
    user.command("built-in catalog open");
    user.click("Discard edits");
    user.shortcut(Key::S);
    user.give_path(&machine.path("a.json"));
    user.sees("4 models would have no entry.");
}

pub fn interrupt(machine: &Machine, journal: &str, catalog: &str, model: &str) {
    let catalog = crate::catalog::impact::tests::checked(catalog).preview;
    let run = crate::catalog::impact::tests::run_on(
        &catalog,
        &crate::upstream::eigent::Scope::new("azure", model),
        "",
    );
    let attempt = run.attempt().unwrap();
    let admitted = serde_json::json!({"source": attempt.source, "transport": attempt.transport,
        "provider_value": attempt.provider_value, "digest": attempt.digest});
    crate::support::add_runs(&machine.path(journal), [(model.to_owned(), "azure", model, &admitted)]);
}

impl super::User {
    pub fn waits_for(&mut self, text: &str) {
        self.wait_until(|user| user.screen().contains(text));
    }
}

#[test]
fn the_plan_follows_git_the_project_and_a_folder_of_journals() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    let git = machine.repository();
    let mut user = machine.start(Some("a.json"));
    user.revise("azure / team-batch", "r2");
    user.review();
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-luna-east");
    machine.write("modelcap.toml", "journals = ['laptops']\neigent = ['1.0.5', '1.0.8']");
    user.waits_for(": safe");
    user.sees("Eigent 1.0.5 and 1.0.6 or later · 1 interrupted task in a journal written just now");
    interrupt(&machine, "laptops/bo.sqlite3", TEAM, "team-batch");
    user.waits_for("1 interrupted task won't resume");
    user.click("Save anyway");
    user.review();
    git.commit();
    user.waits_for("1 task already can't resume.");
    machine.write("laptops/bo.sqlite3", "damaged");
    user.waits_for("bo.sqlite3: this is no run journal");
    machine.write("modelcap.toml", "\njournal = []");
    user.waits_for("modelcap.toml: line 2");
}

#[test]
fn the_plan_follows_the_installed_eigent() {
    let (machine, mut user) = open(TEAM);
    machine.write(".eigent/venvs/backend-1.0.5/x", "");
    user.waits_for("Eigent 1.0.5 (as installed)");
}

#[test]
fn saving_the_catalog_that_eigent_uses_here_reads_its_journal_at_that_moment() {
    let machine = Machine::new();
    machine.write(
        ".eigent/.env",
        format!("EIGENT_MODEL_CAPABILITY_CATALOG={}", machine.write("a.json", TEAM).display()),
    );
    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-luna-east");
    let mut user = machine.start(Some("a.json"));
    user.revise("azure / team-batch", "r2");
    user.sees(": safe");
    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-batch");
    user.shortcut(Key::S);
    user.sees("1 interrupted task won't resume.");
    assert_eq!(machine.read("a.json"), TEAM);

    machine.write("other.json", TEAM);
    let mut user = machine.start(Some("other.json"));
    user.revise("azure / team-batch", "r2");
    user.sees(": caution");
}

#[test]
fn a_conflict_is_resolved_by_key_and_held_against_our_side() {
    let line = "      \"revision\": \"team-luna-east-1\",\n";
    let theirs = line.replace("east-1", "east-2");
    let (_machine, mut user) =
        open(TEAM.replace(line, &format!("<<<<<<< HEAD\n{line}=======\n{theirs}>>>>>>> other\n")));
    user.click("Choose sides…");
    user.click("Take theirs: azure/team-luna-east, revision");
    user.click("Merge");
    assert_eq!(user.text(), TEAM.replace(line, &theirs));
    user.sees("Settled 1 conflict: 0 your way and 1 theirs.");
    user.review();
    user.sees("Interrupted tasks on azure/team-luna-east won't resume");
}

#[test]
fn a_promotion_is_narrowed_by_base_and_to_the_safe_and_its_rest_is_recorded() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    let list = serde_json::json!([{"name": "team-batch", "properties": {"model": {"name": "o3"}}}]);
    machine.write("az.json", list.to_string());
    machine.write("modelcap.toml", "inventories = ['az.json']\njournals = ['runs.db']");
    interrupt(&machine, "runs.db", TEAM, "team-luna-east");
    let staging =
        machine.write("staging.json", revised(&revised(TEAM, "team-batch", "r2"), "team-luna-east", "r2"));
    let mut user = machine.start(Some("a.json"));
    user.take_entries_from(&staging);
    user.sees("1 interrupted task won't resume.");
    user.fill("Tick by pattern", "base:o3");
    user.sees("Nothing that works today would stop.");
    user.click("Tick all");
    user.click("Tick only the safe");
    user.click("Take 1");
    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), revised(TEAM, "team-batch", "r2"));

    user.revise("azure / team-luna-east", "r2");
    user.command("record");
    let recorded = machine.read("accepted.txt");
    assert!(
        recorded.contains("\na.json: azure/team-luna-east modelcap_") && !recorded.contains("team-batch"),
        "{recorded}"
    );
    assert!(machine.read("modelcap.toml").contains("accepted = \"accepted.txt\""));
    user.waits_for(": harmful, accepted");
    user.shortcut(Key::S);
    assert_eq!(
        machine.read("a.json"),
        machine.read("staging.json"),
        "what is accepted is saved without a question"
    );
    user.fill("Filter entries", "base:o3");
    user.sees("azure / team-batch");
    user.does_not_see("azure / team-luna-east");
    user.shortcut(Key::L);
    user.sees("1 registered");
}

#[test]
fn the_project_file_is_written_from_what_is_set_up() {
    let (machine, mut user) = open(TEAM);
    user.command("compare another version");
    user.give_path(&machine.write("production/models.json", TEAM));
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-batch");
    user.command("read run journal");
    user.give_path(&machine.path("laptops"));
    user.command("rules of 1.0.5");
    user.command("write modelcap.toml");
    let project = crate::system::setup::Setup::read(Some(&machine.path("a.json")), &Default::default())
        .project()
        .clone();
    assert_eq!((&*project.releases[0].0, project.journals.len()), ("1.0.5", 1));
    assert!(machine.read("modelcap.toml").contains("file = \"production/models.json\""));
}

#[test]
fn saving_over_another_catalog_goes_by_that_ones_project_and_by_the_journals_that_can_be_read() {
    let (machine, mut user) = open(revised(TEAM, "team-batch", "r2"));
    machine.write("production/modelcap.toml", "journals = ['laptops']");
    interrupt(&machine, "production/laptops/ada.sqlite3", TEAM, "team-batch");
    machine.write("production/laptops/bo.sqlite3", "damaged");
    user.command("save as");
    user.give_path(&machine.write("production/models.json", TEAM));
    user.sees("1 interrupted task won't resume.");
    user.sees("bo.sqlite3");
}

#[test]
fn a_yes_to_saving_is_not_asked_for_again() {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "r2");
    user.save_anyway();
    user.shortcut(Key::N);
    user.shortcut(Key::S);
    assert!(machine.entry("azure", "new-model").is_some());
    user.revise("azure / team-batch, digest changed", "r3");
    user.shortcut(Key::S);
    user.sees("Save anyway");
}

#[test]
fn inspect_answers_by_the_projects_release() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    machine.write("modelcap.toml", "eigent = ['1.0.5']");
    let mut user = machine.start(Some("a.json"));
    user.shortcut(Key::Num2);
    user.fill("Model", "o3");
    user.press(Key::Escape);
    user.click("Effort: max");
    user.sees("openai/o3 on Eigent 1.0.5");
    user.sees("max is rejected");
}

#[test]
fn writing_the_project_keeps_its_comments_and_rows_and_names_the_installed_version() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    machine.write(".config/eigent/version.txt", "1.0.8");
    let rows = "\r\n[[model]] # ours\r\nname = 'house'\r\nefforts = []\r\n";
    machine.write("modelcap.toml", format!("# The team's\r\nversion = 1 # keep\r\n{rows}"));
    let mut user = machine.start(Some("a.json"));
    user.command("write modelcap.toml");
    if cfg!(target_os = "linux") {
        assert_eq!(
            machine.read("modelcap.toml"),
            format!("# The team's\r\nversion = 1 # keep\r\neigent = [\"1.0.8\"]\r\n{rows}")
        );
    }
}
