//! A team, its machines and their tasks, played at random.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use serde_json::json;

use super::{ApplyRequest, Approval, Rollout};
use crate::base::text::now;
use crate::catalog::document::Document;
use crate::catalog::impact::tests::{random_catalog, random_entry, scopes, text_of};
use crate::system::applied::Turn;
use crate::system::installation::EigentHome;
use crate::system::setup::LocalEigent;
use crate::upstream::eigent::resume::{Attempt, Verdict};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, ModelChoice, Release, Rules, Scope, UNCONFIRMED_REVISION, admit,
};
use crate::upstream::models::Models;
use crate::upstream::wire::Grid;
use crate::{cases, support};

const DAY_SECONDS: f64 = 24.0 * 3600.0;
const RESOURCES: &str = "Applications/Eigent/resources";

struct Started {
    attempt: Attempt,
    age_days: f64,
    /// It could finish on the entry that it started on.
    works: bool,
}

struct Machine {
    home: tempfile::TempDir,
    /// With the real built-in catalog, which Modelcap doesn't always see.
    eigent: Rules,
    tasks: Vec<Started>,
    personal: BTreeMap<Scope, Entry>,
}

fn parsed(text: &str) -> Catalog {
    Catalog::from_value(&serde_json::from_str(text).unwrap()).expect("Eigent accepts it")
}

fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

impl Machine {
    fn new(rng: &mut Rng) -> Self {
        let eigent = Rules::of(Release::V1_0_5);
        let mut machine =
            Self { home: tempfile::tempdir().unwrap(), eigent, tasks: Vec::new(), personal: BTreeMap::new() };
        if rng.bool() {
            machine.upgrade();
        }
        machine.show_files(rng.bool());
        machine
    }

    fn upgrade(&mut self) {
        let real = Rules::newest().built_in_text().replace(UNCONFIRMED_REVISION, "sol-real");
        self.eigent = Rules::of(Release::Newest).with_built_in(&real).unwrap();
        self.show_files(self.home.path().join(RESOURCES).exists());
        // Before its first login, Eigent's own catalog changes under a machine, and no tool can wait for that.
        let (catalog, eigent) = (self.catalog(), &self.eigent);
        self.tasks
            .retain(|task| task.attempt.predict(Some(&catalog), eigent) != Verdict::Blocked);
    }

    /// An AppImage shows them only while it runs.
    fn show_files(&self, are_seen: bool) {
        let version = if self.eigent.release() == Release::Newest { "1.0.8" } else { "1.0.5" };
        write(self.home.path().join(".config/eigent/version.txt"), version);
        let resources = self.home.path().join(RESOURCES);
        write(
            resources.join("backend/app/workspace_config/model_capabilities.json"),
            self.eigent.built_in_text(),
        );
        if !are_seen {
            fs::remove_dir_all(resources).unwrap();
        }
    }

    /// What Eigent loads.
    fn catalog(&self) -> Catalog {
        let home = EigentHome::at(self.home.path());
        match home.folder().join(".env").exists() {
            true => parsed(&fs::read_to_string(home.copy_path()).unwrap()),
            false => self.eigent.built_in().clone(),
        }
    }

    fn start_task(&mut self, scope: &Scope, age_days: f64) {
        let (catalog, choice) = (self.catalog(), ModelChoice::of_scope(scope));
        let Ok(admission) = admit(Some(&catalog), &choice, Some("medium"), &self.eigent) else {
            return;
        };
        let grid = Grid::new(Some(&catalog), &choice, &self.eigent, Models::built_in());
        let works = !grid.with_tools().trip(Some(Effort::Medium)).fails();
        self.tasks
            .push(Started { attempt: Attempt::new(&choice, &admission), age_days, works });
    }

    fn write_journal(&self) {
        let path = self.home.path().join(".eigent/run-journal.sqlite3");
        let _ = fs::remove_file(&path);
        let admitted = |Started { attempt, .. }: &Started| json!({"source": attempt.source, "transport": attempt.transport, "provider_value": attempt.provider_value, "digest": attempt.digest});
        let admitted: Vec<_> = self.tasks.iter().map(admitted).collect();
        let runs = self.tasks.iter().zip(&admitted).enumerate();
        support::add_runs(
            &path,
            runs.map(|(id, (task, admitted))| {
                (id.to_string(), &*task.attempt.platform, &*task.attempt.model, admitted)
            }),
        );
        let database = rusqlite::Connection::open(path).unwrap();
        database.pragma_update(None, "synchronous", "off").unwrap();
        for (id, task) in self.tasks.iter().enumerate() {
            let touched_at = now() - task.age_days * DAY_SECONDS;
            database
                .execute("UPDATE runs SET updated_at = ?1 WHERE run_id = ?2", (touched_at, id.to_string()))
                .unwrap();
        }
    }

    fn ask(&mut self, request: &ApplyRequest, is_reviewed: bool) -> Rollout {
        self.write_journal();
        let local = LocalEigent::find(EigentHome::at(self.home.path()), None, None);
        let rollout = Rollout::on(&local, request, &Approval { is_reviewed, ..Approval::default() }).unwrap();
        rollout.carry_out(&Turn::take(&local.home).unwrap()).unwrap();
        match request {
            _ if rollout.stop.is_some() => {}
            ApplyRequest::AddPersonal(entries) => self
                .personal
                .extend(entries.iter().map(|entry| (entry.scope.clone(), entry.clone()))),
            ApplyRequest::DropPersonal(scope) => _ = self.personal.remove(scope),
            _ => {}
        }
        rollout
    }

    fn log_in(&mut self, file: &Path, is_reviewed: bool) -> Rollout {
        let document = Document::new(fs::read_to_string(file).unwrap());
        self.ask(&ApplyRequest::catalog(Some(file), &document), is_reviewed)
    }

    fn blocked_task(&self) -> Option<&Attempt> {
        let catalog = self.catalog();
        let guarded = self
            .tasks
            .iter()
            .filter(|task| task.works && task.age_days < 30.0)
            .map(|task| &task.attempt);
        guarded
            .into_iter()
            .find(|attempt| attempt.predict(Some(&catalog), &self.eigent) == Verdict::Blocked)
    }
}

#[test]
fn no_recent_task_is_ever_blocked_and_every_machine_catches_up() {
    let mut models = scopes();
    models.extend([Scope::new("azure", "gpt-6-sol"), Scope::new("openai", "gpt-6-luna")]);
    let (mut waited, mut guarded) = (0, 0);
    for seed in cases(16) {
        let rng = &mut Rng::with_seed(seed);
        let share = tempfile::tempdir().unwrap();
        let file = share.path().join("models.json");
        let mut team = random_catalog(rng, &Catalog::default());
        write(file.clone(), &text_of(&team));
        let mut machines = [(); 3].map(|()| Machine::new(rng));

        for step in 0..60 {
            let machine = &mut machines[rng.usize(..3)];
            let scope = rng.choice(&models).unwrap();
            match rng.u8(..16) {
                0..2 => {
                    team = random_catalog(rng, &team);
                    write(file.clone(), &text_of(&team));
                }
                2..7 => machine.start_task(scope, if rng.u8(..5) == 0 { 199.0 } else { rng.f64() * 20.0 }),
                7 => machine.tasks.retain(|_| rng.bool()),
                8 => machine.tasks.iter_mut().for_each(|task| task.age_days += 7.0),
                9 => {
                    let entry = random_entry(rng, &scope.platform, &scope.model);
                    machine.ask(&ApplyRequest::AddPersonal(vec![entry]), rng.bool());
                }
                10 => {
                    if let Some(own) = rng.choice(machine.personal.keys()).cloned() {
                        machine.ask(&ApplyRequest::DropPersonal(own), false);
                    }
                }
                11 if rng.bool() => machine.upgrade(),
                11 => machine.show_files(rng.bool()),
                _ => waited += usize::from(machine.log_in(&file, rng.u8(..4) > 0).waits.has_tasks()),
            }
            guarded += machine.tasks.iter().filter(|task| task.works).count();
            assert_eq!(machine.blocked_task(), None, "seed {seed}, step {step}");
        }

        for machine in &mut machines {
            machine.tasks.clear();
            machine.show_files(true);
            assert!(!machine.log_in(&file, true).falls_short(), "seed {seed}");
            let personal = machine.personal.values().cloned().map(Arc::new);
            let layers =
                personal.chain(team.entries().iter().chain(machine.eigent.built_in().entries()).cloned());
            assert!(
                machine.catalog().has_digests_of(&Catalog::new(team.revision.clone(), layers)),
                "seed {seed}"
            );
            assert!(!machine.log_in(&file, true).has_writes(), "seed {seed}");
        }
    }
    assert!(waited > 20 && guarded > 200, "{waited} waits, {guarded} tasks");
}
