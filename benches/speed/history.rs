//! Times `history` on a catalog with many commits. It also times `use` when there is nothing to do, since
//! teams run that at every login.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::catalogs::{self, Folder};
use crate::tasks;
use crate::timing::{MODELCAP, median_of, time_process};

const ENTRY_COUNT: usize = 200;
const TASK_COUNT: usize = 100;

/// The time of the first commit, in seconds since 1970.
const FIRST_COMMIT_TIME: usize = 1_700_000_000;

pub fn run(folder: &Folder) {
    let home = folder.path();

    let catalog = repository(&home.join("entries"), 500, change_two_entries);
    let history_ms = median_time(&mut command_on(home, &catalog, "history"), 0);
    println!("the history of 500 commits of 200 entries: {history_ms:.0} ms");

    measure_history_of_revisions(home, 500);
    measure_history_of_revisions(home, 1000);
    measure_use_with_nothing_to_do(home, &catalog);
}

/// Each commit changes the top-level revision, and so every digest. The tasks started under commits that are
/// spread evenly over the history.
fn measure_history_of_revisions(home: &Path, commit_count: usize) {
    let catalog = repository(&home.join(format!("revisions-{commit_count}")), commit_count, set_revision);
    let journal = catalog.with_file_name("runs.db");
    for task_number in 0..TASK_COUNT {
        interrupt_task(&catalog, &journal, task_number, task_number * commit_count / TASK_COUNT);
    }

    let history = "history --journal runs.db";
    let restore = "history --journal runs.db --restore --revision --dry-run";
    let history_ms = median_time(&mut command_on(home, &catalog, history), 0);
    let restore_ms = median_time(&mut command_on(home, &catalog, restore), 1);

    println!(
        "{commit_count} commits that each change the top-level revision, with 100 tasks: \
         {history_ms:.0} ms; with --restore {restore_ms:.0} ms"
    );
}

fn measure_use_with_nothing_to_do(home: &Path, catalog_file: &Path) {
    // `use` remembers 20 steps for undoing, so this many make its record as long as it gets.
    const STEP_COUNT: usize = 25;
    std::fs::create_dir_all(home.join(".eigent")).expect("a folder");
    let mut use_catalog = command_on(home, catalog_file, "use --reviewed");
    let mut catalog = catalogs::json(ENTRY_COUNT);
    for step in 0..STEP_COUNT {
        set_revision(&mut catalog, step);
        std::fs::write(catalog_file, format!("{catalog:#}")).expect("the file");
        assert!(use_catalog.status().expect("the program").success());
    }

    // All tasks started under the catalog that is in use.
    let journal = home.join(".eigent/run-journal.sqlite3");
    for task_number in 0..TASK_COUNT {
        interrupt_task(catalog_file, &journal, task_number, STEP_COUNT - 1);
    }

    let use_ms = median_time(&mut use_catalog, 0);
    println!("use with nothing to do, 200 entries and 100 tasks: {use_ms:.0} ms");
}

/// The command `modelcap ARGUMENTS CATALOG`, run in the catalog's folder. The arguments are split at spaces.
fn command_on(home: &Path, catalog: &Path, arguments: &str) -> Command {
    let mut command = Command::new(MODELCAP);
    command.args(arguments.split(' ')).arg(catalog);
    command.env("HOME", home).env("USERPROFILE", home);
    command.current_dir(catalog.parent().expect("a folder")).stdout(Stdio::null());
    command
}

fn median_time(command: &mut Command, expected_status: i32) -> f64 {
    median_of(7, || time_process(command, expected_status))
}

/// Gives two entries that lie far apart a new revision.
fn change_two_entries(catalog: &mut Value, commit_number: usize) {
    let first_index = commit_number % ENTRY_COUNT;
    let second_index = (commit_number * 7 + 100) % ENTRY_COUNT;
    set_revision(&mut catalog["models"][first_index], commit_number);
    set_revision(&mut catalog["models"][second_index], commit_number);
}

/// Names the revision of a catalog or an entry after a commit.
fn set_revision(catalog_or_entry: &mut Value, commit_number: usize) {
    catalog_or_entry["revision"] = json!(format!("r{commit_number}"));
}

/// Makes a repository in which each commit applies `edit` to the catalog. Returns the catalog's path.
fn repository(folder: &Path, commit_count: usize, edit: fn(&mut Value, usize)) -> PathBuf {
    Command::new("git")
        .args(["init", "-q", "-b", "main"])
        .arg(folder)
        .status()
        .expect("git");

    // One process takes all the commits, which is much quicker than a `git commit` for each.
    let mut git = Command::new("git");
    git.current_dir(folder).args(["fast-import", "--quiet"]).stdin(Stdio::piped());
    let mut fast_import = git.spawn().expect("git");
    let mut catalog = catalogs::json(ENTRY_COUNT);
    for commit_number in 0..commit_count {
        edit(&mut catalog, commit_number);
        let commit = fast_import_commit(commit_number, &format!("{catalog:#}"));
        let pipe = fast_import.stdin.as_mut().expect("a pipe");
        pipe.write_all(commit.as_bytes()).expect("a commit");
    }
    fast_import.wait().expect("the commits");

    // fast-import doesn't check anything out.
    let file = folder.join("models.json");
    std::fs::write(&file, format!("{catalog:#}")).expect("the file");
    file
}

/// A commit that sets the text of `models.json`, in the format that `git fast-import` reads.
fn fast_import_commit(commit_number: usize, catalog_text: &str) -> String {
    let time = FIRST_COMMIT_TIME + commit_number;
    let length = catalog_text.len();
    format!(
        "commit refs/heads/main\n\
         committer A <a@example.com> {time} +0000\n\
         data 4\nEdit\n\
         M 100644 inline models.json\n\
         data {length}\n{catalog_text}\n"
    )
}

/// Adds a task that started under the top-level revision of this commit. Task 0 is on the catalog's last
/// entry, task 1 on the one before it, and so on.
fn interrupt_task(catalog_file: &Path, journal: &Path, task_number: usize, commit_number: usize) {
    let mut catalog = catalogs::json(ENTRY_COUNT);
    set_revision(&mut catalog, commit_number);
    let file_at_start = catalog_file.with_file_name("then.json");
    std::fs::write(&file_at_start, catalog.to_string()).expect("the file");

    let entry = catalog["models"][ENTRY_COUNT - 1 - task_number].clone();
    let models = tasks::start_on_each(&file_at_start, &[entry]);
    tasks::interrupt(journal, &models, [task_number]);
}
