//! `use` and `doctor` as device management runs them: as root, in somebody's home folder.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::Path;

use crate::{Ran, Scratch, program};

const USER: u32 = 54321;

/// Root's folder, with the team's file where only root can read it, and a user's home.
fn machine() -> Option<Scratch> {
    let scratch = Scratch::new().with_team("private/team.json");
    fs::create_dir(scratch.path("home")).unwrap();
    if chown(scratch.path("home"), Some(USER), Some(USER)).is_err() {
        crate::support::say_skipped("only root can act for another user");
        return None;
    }
    fs::set_permissions(scratch.0.path(), Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(scratch.path("private"), Permissions::from_mode(0o700)).unwrap();
    Some(scratch)
}

fn run(scratch: &Scratch, home: &str, arguments: &str) -> Ran {
    program(scratch.0.path())
        .env("HOME", scratch.path(home))
        .args(arguments.split(' '))
        .output()
        .unwrap()
        .into()
}

fn each_file(path: &Path, visit: &dyn Fn(&Path)) {
    visit(path);
    path.read_dir()
        .into_iter()
        .flatten()
        .for_each(|entry| each_file(&entry.unwrap().path(), visit));
}

fn assert_all_are_the_users(scratch: &Scratch) {
    each_file(&scratch.path("home"), &|path| {
        let file = path.metadata().unwrap();
        assert_eq!((file.uid(), file.gid()), (USER, USER), "{}", path.display());
    });
}

#[test]
fn what_root_creates_is_the_owners_and_what_it_locked_is_handed_back() {
    let Some(scratch) = machine() else { return };
    let doctor = "doctor --expect private/team.json --output private/report.json";
    assert_eq!(
        ["use private/team.json", doctor].map(|command| run(&scratch, "home", command).status),
        [0, 0]
    );
    assert_all_are_the_users(&scratch);
    assert_eq!(scratch.path("private/report.json").metadata().unwrap().mode() & 0o777, 0o644);

    each_file(&scratch.path("home/.eigent"), &|path| chown(path, Some(0), Some(0)).unwrap());
    assert_eq!(run(&scratch, "home", doctor).status, 1, "the user's Eigent can't read its .env");
    assert_eq!(
        ["use private/team.json", doctor].map(|command| run(&scratch, "home", command).status),
        [0, 0]
    );
    assert_all_are_the_users(&scratch);
}

#[test]
fn no_link_is_followed_that_the_owner_could_not() {
    for (link, target) in [
        (".eigent", "private"),
        (".eigent/.env", "private/secret"),
        (".eigent/modelcap", "private"),
        ("team.json", "private/team.json"),
    ] {
        let Some(scratch) = machine() else { return };
        scratch.write("private/secret", "A=1\n");
        let link = scratch.path("home").join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        chown(link.parent().unwrap(), Some(USER), Some(USER)).unwrap();
        symlink(scratch.path(target), &link).unwrap();
        let file = if link.ends_with("team.json") { "home/team.json" } else { "private/team.json" };
        assert_eq!(run(&scratch, "home", &format!("use {file}")).status, 2, "{}", link.display());
        assert_eq!(
            (scratch.path("private").read_dir().unwrap().count(), scratch.read("private/secret")),
            (2, "A=1\n".to_owned())
        );
        each_file(&scratch.path("private"), &|path| assert_eq!(path.metadata().unwrap().uid(), 0));
    }
}

#[test]
fn roots_own_home_gets_nothing() {
    let Some(scratch) = machine() else { return };
    assert_eq!(run(&scratch, "private", "use private/team.json").status, 2);
    assert!(!scratch.path("private/.eigent").exists());
}
