//! A property test of rollouts. A team changes its catalog at random, while its machines start tasks, upgrade
//! Eigent and take the team's file. No recent task may ever be blocked, and every machine must catch up once
//! its tasks are finished.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{ApplyRequest, Approval, Rollout};
use crate::base::text::now;
use crate::catalog::document::Document;
use crate::catalog::impact::tests::{random_catalog, random_entry, sample_scopes, text_of};
use crate::system::applied::WriteLock;
use crate::system::installation::EigentHome;
use crate::system::setup::LocalEigent;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, ModelChoice, PLACEHOLDER_REVISION, Release, Rules, Scope, admit,
};
use crate::upstream::models::Models;
use crate::upstream::wire::EffortGrid;
use crate::{property_test_seeds, support};

const MACHINES: usize = 3;
const STEPS: usize = 60;
const SECONDS_PER_DAY: f64 = 24.0 * 3600.0;
/// A task that is younger than this must never be blocked.
const GUARDED_DAYS: f64 = 30.0;
/// Where a machine has Eigent's own files, from its home folder.
const RESOURCES: &str = "Applications/Eigent/resources";

/// The team's catalog, and the file that its machines take it from.
struct Team {
    catalog: Catalog,
    folder: tempfile::TempDir,
}

impl Team {
    fn new(rng: &mut Rng) -> Self {
        let mut team = Self { catalog: Catalog::default(), folder: tempfile::tempdir().unwrap() };
        team.change_catalog(rng);
        team
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("models.json")
    }

    fn change_catalog(&mut self, rng: &mut Rng) {
        self.catalog = random_catalog(rng, &self.catalog);
        write_file(&self.file(), &text_of(&self.catalog));
    }
}

/// An interrupted task.
struct StartedTask {
    attempt: Attempt,
    age_days: f64,
    /// Whether it could finish on the entry that it started on.
    works: bool,
}

impl StartedTask {
    /// What Eigent's journal stores about its model.
    fn journal_fields(&self) -> Value {
        json!({
            "source": self.attempt.source,
            "transport": self.attempt.transport,
            "provider_value": self.attempt.provider_value,
            "digest": self.attempt.digest,
        })
    }
}

/// A made-up machine with Eigent on it.
struct Machine {
    home: tempfile::TempDir,
    /// The installed Eigent with its real built-in catalog, which Modelcap doesn't always see.
    eigent: Rules,
    tasks: Vec<StartedTask>,
    /// The personal entries that the machine should have.
    personal: BTreeMap<Scope, Entry>,
}

impl Machine {
    fn new(rng: &mut Rng) -> Self {
        let mut machine = Self {
            home: tempfile::tempdir().unwrap(),
            eigent: Rules::of(Release::V1_0_5),
            tasks: Vec::new(),
            personal: BTreeMap::new(),
        };
        if rng.bool() {
            machine.upgrade();
        }
        machine.show_or_hide_files(rng);
        machine
    }

    /// Installs the newest Eigent, whose `gpt-6-sol` entries have another revision than Modelcap's
    /// placeholders.
    fn upgrade(&mut self) {
        let real_catalog = Rules::newest().built_in_text().replace(PLACEHOLDER_REVISION, "sol-real");
        self.eigent = Rules::of(Release::Newest).with_built_in(&real_catalog).unwrap();
        let were_files_hidden = !self.home.path().join(RESOURCES).exists();
        self.show_files();
        if were_files_hidden {
            self.hide_files();
        }

        // Until a machine first takes the team's file, an upgrade changes the catalog that it uses. No tool
        // can make that wait, so the tasks that it blocks don't count.
        let catalog = self.catalog();
        self.tasks
            .retain(|task| task.attempt.predict(Some(&catalog), &self.eigent) != ResumeVerdict::Blocked);
    }

    /// Writes Eigent's version and built-in catalog where Modelcap looks for them.
    fn show_files(&self) {
        let version = if self.eigent.release() == Release::Newest { "1.0.8" } else { "1.0.5" };
        write_file(&self.home.path().join(".config/eigent/version.txt"), version);
        let resources = self.home.path().join(RESOURCES);
        let built_in_path = resources.join("backend/app/workspace_config/model_capabilities.json");
        write_file(&built_in_path, self.eigent.built_in_text());
    }

    /// Removes Eigent's resources, as happens when an AppImage stops running. The version stays.
    fn hide_files(&self) {
        fs::remove_dir_all(self.home.path().join(RESOURCES)).unwrap();
    }

    fn show_or_hide_files(&self, rng: &mut Rng) {
        self.show_files();
        let stay_visible = rng.bool();
        if !stay_visible {
            self.hide_files();
        }
    }

    /// The catalog that Eigent loads.
    fn catalog(&self) -> Catalog {
        let home = EigentHome::isolated(self.home.path());
        if !home.eigent_folder().join(".env").exists() {
            return self.eigent.built_in().clone();
        }
        let text = fs::read_to_string(home.copy_path()).unwrap();
        Catalog::from_value(&serde_json::from_str(&text).unwrap()).expect("Eigent accepts it")
    }

    /// Adds an interrupted task at medium effort, unless Eigent wouldn't start it.
    fn start_task(&mut self, scope: &Scope, age_days: f64) {
        let catalog = self.catalog();
        let choice = ModelChoice::of_scope(scope);
        let Ok(admission) = admit(Some(&catalog), &choice, Some("medium"), &self.eigent) else {
            return;
        };
        let grid = EffortGrid::new(Some(&catalog), &choice, &self.eigent, Models::built_in());
        let works = !grid.with_tools().simulation(Some(Effort::Medium)).fails();
        self.tasks
            .push(StartedTask { attempt: Attempt::new(&choice, &admission), age_days, works });
    }

    /// Replaces Eigent's journal by one with the machine's tasks. A task's id is its index.
    fn write_journal(&self) {
        let path = self.home.path().join(".eigent/run-journal.sqlite3");
        let _ = fs::remove_file(&path);

        let fields: Vec<_> = self.tasks.iter().map(StartedTask::journal_fields).collect();
        let mut rows = Vec::new();
        for (index, task) in self.tasks.iter().enumerate() {
            rows.push((index.to_string(), &*task.attempt.platform, &*task.attempt.model, &fields[index]));
        }
        support::add_tasks(&path, rows);

        let database = rusqlite::Connection::open(path).unwrap();
        database.pragma_update(None, "synchronous", "off").unwrap();
        for (index, task) in self.tasks.iter().enumerate() {
            let updated_at = now() - task.age_days * SECONDS_PER_DAY;
            let statement = "UPDATE runs SET updated_at = ?1 WHERE run_id = ?2";
            database.execute(statement, (updated_at, index.to_string())).unwrap();
        }
    }

    /// Judges a request and carries it out.
    fn apply(&self, request: &ApplyRequest, approval: &Approval) -> Rollout {
        self.write_journal();
        let local = LocalEigent::find(EigentHome::isolated(self.home.path()), None, None);
        let rollout = Rollout::for_machine(&local, request, approval).unwrap();
        rollout.carry_out(&WriteLock::acquire(&local.home).unwrap()).unwrap();
        rollout
    }

    /// Takes the team's file, as a login script does.
    fn log_in(&self, team: &Team, approval: &Approval) -> Rollout {
        let file = team.file();
        let document = Document::new(fs::read_to_string(&file).unwrap());
        self.apply(&ApplyRequest::catalog(Some(&file), &document), approval)
    }

    fn add_personal_entry(&mut self, scope: &Scope, rng: &mut Rng) {
        let entry = random_entry(rng, &scope.platform, &scope.model);
        let approval = Approval { is_reviewed: rng.bool(), ..Approval::default() };
        let rollout = self.apply(&ApplyRequest::AddPersonal(vec![entry.clone()]), &approval);
        if rollout.stop.is_none() {
            self.personal.insert(entry.scope.clone(), entry);
        }
    }

    fn drop_personal_entry(&mut self, rng: &mut Rng) {
        let Some(scope) = rng.choice(self.personal.keys()).cloned() else {
            return;
        };
        let rollout = self.apply(&ApplyRequest::DropPersonal(scope.clone()), &Approval::default());
        if rollout.stop.is_none() {
            self.personal.remove(&scope);
        }
    }

    /// A recent task that could have finished, and that won't resume.
    fn blocked_task(&self) -> Option<&Attempt> {
        let catalog = self.catalog();
        self.tasks
            .iter()
            .filter(|task| task.works && task.age_days < GUARDED_DAYS)
            .map(|task| &task.attempt)
            .find(|attempt| attempt.predict(Some(&catalog), &self.eigent) == ResumeVerdict::Blocked)
    }
}

fn write_file(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// What happens in one step of the test.
enum Event {
    TeamChangesCatalog,
    TaskStarts { age_days: f64 },
    SomeTasksFinish,
    WeekPasses,
    PersonalEntryIsAdded,
    PersonalEntryIsDropped,
    EigentIsUpgraded,
    FilesAreShownOrHidden,
    UserLogsIn(Approval),
}

impl Event {
    /// The width of each range is the event's chance in 16.
    fn random(rng: &mut Rng) -> Self {
        match rng.u8(..16) {
            0..2 => Self::TeamChangesCatalog,
            2..7 => {
                let is_abandoned = rng.u8(..5) == 0;
                let age_days = if is_abandoned { 199.0 } else { rng.f64() * 20.0 };
                Self::TaskStarts { age_days }
            }
            7 => Self::SomeTasksFinish,
            8 => Self::WeekPasses,
            9 => Self::PersonalEntryIsAdded,
            10 => Self::PersonalEntryIsDropped,
            11 => {
                if rng.bool() {
                    Self::EigentIsUpgraded
                } else {
                    Self::FilesAreShownOrHidden
                }
            }
            _ => Self::UserLogsIn(Approval { is_reviewed: rng.u8(..4) > 0, ..Approval::default() }),
        }
    }
}

/// Counts that show whether the test met the situations that it is about.
#[derive(Debug, Default)]
struct Coverage {
    logins_that_waited: usize,
    working_tasks_checked: usize,
}

/// Plays one random event. `scope` is the model for an event that needs one.
fn play_step(team: &mut Team, machine: &mut Machine, scope: &Scope, rng: &mut Rng, coverage: &mut Coverage) {
    match Event::random(rng) {
        Event::TeamChangesCatalog => team.change_catalog(rng),
        Event::TaskStarts { age_days } => machine.start_task(scope, age_days),
        Event::SomeTasksFinish => machine.tasks.retain(|_| rng.bool()),
        Event::WeekPasses => {
            for task in &mut machine.tasks {
                task.age_days += 7.0;
            }
        }
        Event::PersonalEntryIsAdded => machine.add_personal_entry(scope, rng),
        Event::PersonalEntryIsDropped => machine.drop_personal_entry(rng),
        Event::EigentIsUpgraded => machine.upgrade(),
        Event::FilesAreShownOrHidden => machine.show_or_hide_files(rng),
        Event::UserLogsIn(approval) => {
            let rollout = machine.log_in(team, &approval);
            if rollout.waits.has_tasks() {
                coverage.logins_that_waited += 1;
            }
        }
    }
    coverage.working_tasks_checked += machine.tasks.iter().filter(|task| task.works).count();
}

/// Without tasks, one login must bring the machine up to date, and a second must write nothing.
fn assert_catches_up(machine: &mut Machine, team: &Team, seed: u64) {
    machine.tasks.clear();
    machine.show_files();
    let reviewed = Approval { is_reviewed: true, ..Approval::default() };
    assert!(!machine.log_in(team, &reviewed).falls_short(), "seed {seed}");

    // Of two entries for one model a catalog keeps the first, so the strongest layer comes first.
    let mut entries: Vec<_> = machine.personal.values().cloned().map(Arc::new).collect();
    entries.extend_from_slice(team.catalog.entries());
    entries.extend_from_slice(machine.eigent.built_in().entries());
    let expected = Catalog::new(team.catalog.revision.clone(), entries);
    assert!(machine.catalog().has_same_digests_as(&expected), "seed {seed}");

    assert!(!machine.log_in(team, &reviewed).has_writes(), "seed {seed}");
}

#[test]
fn no_recent_task_is_ever_blocked_and_every_machine_catches_up() {
    let mut models = sample_scopes();
    models.extend([Scope::new("azure", "gpt-6-sol"), Scope::new("openai", "gpt-6-luna")]);
    let mut coverage = Coverage::default();

    for seed in property_test_seeds(16) {
        let rng = &mut Rng::with_seed(seed);
        let mut team = Team::new(rng);
        let mut machines: Vec<_> = (0..MACHINES).map(|_| Machine::new(rng)).collect();

        for step in 0..STEPS {
            let machine = &mut machines[rng.usize(..MACHINES)];
            let scope = rng.choice(&models).unwrap();
            play_step(&mut team, machine, scope, rng, &mut coverage);
            assert_eq!(machine.blocked_task(), None, "seed {seed}, step {step}");
        }
        for machine in &mut machines {
            assert_catches_up(machine, &team, seed);
        }
    }

    assert!(coverage.logins_that_waited > 20, "{coverage:?}");
    assert!(coverage.working_tasks_checked > 200, "{coverage:?}");
}
