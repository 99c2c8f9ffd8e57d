//! `use` and `doctor` as device management runs them: as root, in somebody's home folder. Modelcap must then
//! act as the owner of that folder. These tests are skipped unless they run as root.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::{Path, PathBuf};

use crate::support::say_skipped;
use crate::{Ran, Scratch, program};

/// The user and group id of the made-up user.
const USER: u32 = 54321;
const ROOT: u32 = 0;

/// A machine with the user's `home`, and with the team's catalog in `private`, which only root can read.
/// Returns `None` if the test doesn't run as root.
fn machine() -> Option<Scratch> {
    let scratch = Scratch::new().with_team("private/team.json");
    fs::create_dir(scratch.path("home")).unwrap();
    if chown(scratch.path("home"), Some(USER), Some(USER)).is_err() {
        say_skipped("only root can act for another user");
        return None;
    }

    fs::set_permissions(scratch.root(), Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(scratch.path("private"), Permissions::from_mode(0o700)).unwrap();
    Some(scratch)
}

fn run_with_home(scratch: &Scratch, home: &str, arguments: &str) -> Ran {
    let mut command = program(scratch.root());
    command.env("HOME", scratch.path(home)).args(arguments.split(' '));
    Ran::from_command(&mut command)
}

/// The path itself, and every file and folder below it.
fn tree(path: &Path) -> Vec<PathBuf> {
    let mut paths = vec![path.to_owned()];
    if let Ok(entries) = path.read_dir() {
        for entry in entries {
            paths.extend(tree(&entry.unwrap().path()));
        }
    }
    paths
}

#[track_caller]
fn assert_the_user_owns_all_of_home(scratch: &Scratch) {
    for path in tree(&scratch.path("home")) {
        let metadata = path.metadata().unwrap();
        assert_eq!(metadata.uid(), USER, "{}", path.display());
        assert_eq!(metadata.gid(), USER, "{}", path.display());
    }
}

#[test]
fn what_root_creates_is_the_owners_and_what_it_locked_is_handed_back() {
    let Some(scratch) = machine() else { return };
    let doctor = "doctor --expect private/team.json --output private/report.json";

    run_with_home(&scratch, "home", "use private/team.json").assert_status(0);
    run_with_home(&scratch, "home", doctor).assert_status(0);
    assert_the_user_owns_all_of_home(&scratch);
    let report_mode = scratch.path("private/report.json").metadata().unwrap().mode();
    assert_eq!(report_mode & 0o777, 0o644);

    // Once root owns these files, the user's Eigent can't read its `.env`.
    for path in tree(&scratch.path("home/.eigent")) {
        chown(path, Some(ROOT), Some(ROOT)).unwrap();
    }
    run_with_home(&scratch, "home", doctor).assert_status(1);

    run_with_home(&scratch, "home", "use private/team.json").assert_status(0);
    run_with_home(&scratch, "home", doctor).assert_status(0);
    assert_the_user_owns_all_of_home(&scratch);
}

/// A link in the user's home that leads into root's private folder.
struct LinkCase {
    link: &'static str,
    target: &'static str,
    /// The catalog that root gives to `use`.
    catalog: &'static str,
}

#[test]
fn no_link_is_followed_that_the_owner_could_not() {
    let cases = [
        LinkCase { link: "home/.eigent", target: "private", catalog: "private/team.json" },
        LinkCase { link: "home/.eigent/.env", target: "private/secret", catalog: "private/team.json" },
        LinkCase { link: "home/.eigent/modelcap", target: "private", catalog: "private/team.json" },
        LinkCase { link: "home/team.json", target: "private/team.json", catalog: "home/team.json" },
    ];
    for case in cases {
        let Some(scratch) = machine() else { return };
        scratch.write("private/secret", "A=1\n");
        let link = scratch.path(case.link);
        let folder = link.parent().unwrap();
        fs::create_dir_all(folder).unwrap();
        chown(folder, Some(USER), Some(USER)).unwrap();
        symlink(scratch.path(case.target), &link).unwrap();

        let ran = run_with_home(&scratch, "home", &format!("use {}", case.catalog));

        assert_eq!(ran.status, 2, "{}", case.link);
        assert_eq!(scratch.count_files_in("private"), 2);
        assert_eq!(scratch.read("private/secret"), "A=1\n");
        for path in tree(&scratch.path("private")) {
            assert_eq!(path.metadata().unwrap().uid(), ROOT);
        }
    }
}

#[test]
fn roots_own_home_gets_nothing() {
    let Some(scratch) = machine() else { return };

    run_with_home(&scratch, "private", "use private/team.json").assert_status(2);

    assert!(!scratch.path("private/.eigent").exists());
}
