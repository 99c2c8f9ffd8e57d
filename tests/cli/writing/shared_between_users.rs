//! Files that several users of one Linux machine share, through a group, an access list or a mount. Most of
//! these tests need root, and skip themselves without it.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{PROGRAM, add_command};
use crate::support::say_skipped;
use crate::{Ran, Scratch, TEAM, conformance};

const ROOT: u32 = 0;
const OWNER: u32 = 61001;
const TEAMMATE: u32 = 61002;
const TEAM_GROUP: u32 = 61000;

/// The extended attribute in which Linux keeps a file's access list.
const ACCESS_LIST_ATTRIBUTE: &str = "system.posix_acl_access";

/// A folder that anyone may write in, with the owner's catalog and a copy of the program that anyone may run.
/// Returns `None` if the test has to be skipped.
fn shared_folder(catalog_mode: u32) -> Option<Scratch> {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM);
    if chown(scratch.path("a.json"), Some(OWNER), Some(TEAM_GROUP)).is_err() {
        say_skipped("only root can act as other users");
        return None;
    }
    fs::set_permissions(scratch.path("a.json"), Permissions::from_mode(catalog_mode)).unwrap();
    fs::set_permissions(scratch.path(""), Permissions::from_mode(0o777)).unwrap();

    // Another process makes the copy, since a program that this one has open for writing can't be started.
    let copied = Command::new("install").arg(PROGRAM).arg(scratch.path("modelcap")).status();
    assert!(copied.unwrap().success());
    Some(scratch)
}

/// Runs the program as a member of the team's group.
fn run_as(scratch: &Scratch, user: u32, arguments: &str) -> Ran {
    let mut command = Command::new(scratch.path("modelcap"));
    command.current_dir(scratch.path("")).uid(user).gid(TEAM_GROUP);
    command.args(arguments.split(' ')).output().unwrap().into()
}

#[test]
fn the_owner_group_and_mode_survive_a_teammate_and_root() {
    let Some(scratch) = shared_folder(0o660) else { return };

    for user in [TEAMMATE, ROOT, OWNER] {
        let model = format!("added-by-{user}");

        let ran = run_as(&scratch, user, &add_command(&model));

        assert_eq!(ran.status, 0, "{}", ran.err);
        assert!(scratch.read("a.json").contains(&model));
        let metadata = fs::metadata(scratch.path("a.json")).unwrap();
        assert_eq!(metadata.uid(), OWNER);
        assert_eq!(metadata.gid(), TEAM_GROUP);
        assert_eq!(metadata.mode() & 0o7777, 0o660);
    }
}

#[test]
fn a_file_that_the_user_may_not_write_stays_even_in_their_folder() {
    let Some(scratch) = shared_folder(0o644) else { return };

    let ran = run_as(&scratch, TEAMMATE, &add_command("theirs"));

    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("no permission"), "{}", ran.err);
    assert_eq!(scratch.read("a.json"), TEAM);
}

/// An access list in the kernel's format, which lets the owner write and the teammate read.
fn access_list() -> Vec<u8> {
    const FORMAT_VERSION: u32 = 2;
    const OWNER_TAG: u16 = 1;
    const NAMED_USER_TAG: u16 = 2;
    const GROUP_TAG: u16 = 4;
    const MASK_TAG: u16 = 16;
    const OTHERS_TAG: u16 = 32;
    const NO_ACCESS: u16 = 0;
    const READ: u16 = 4;
    const READ_WRITE: u16 = 6;
    const NO_ID: u32 = u32::MAX;

    let parts = [
        FORMAT_VERSION.to_le_bytes().to_vec(),
        access_rule(OWNER_TAG, READ_WRITE, NO_ID),
        access_rule(NAMED_USER_TAG, READ, TEAMMATE),
        access_rule(GROUP_TAG, NO_ACCESS, NO_ID),
        access_rule(MASK_TAG, READ, NO_ID),
        access_rule(OTHERS_TAG, NO_ACCESS, NO_ID),
    ];
    parts.concat()
}

fn access_rule(tag: u16, permissions: u16, user_id: u32) -> Vec<u8> {
    let mut bytes = tag.to_le_bytes().to_vec();
    bytes.extend(permissions.to_le_bytes());
    bytes.extend(user_id.to_le_bytes());
    bytes
}

#[test]
fn the_access_list_is_kept() {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM);
    if xattr::set(scratch.path("a.json"), ACCESS_LIST_ATTRIBUTE, &access_list()).is_err() {
        return say_skipped("this file system has no access lists");
    }

    assert_eq!(scratch.run(&add_command("new")).status, 0);

    assert_eq!(xattr::get(scratch.path("a.json"), ACCESS_LIST_ATTRIBUTE).unwrap(), Some(access_list()));
}

#[test]
fn a_bind_mount_is_written_through() {
    const MOUNT_FAILED: i32 = 77;
    let probe = Command::new("unshare").args(["--mount", "true"]).output();
    if !probe.is_ok_and(|output| output.status.success()) {
        return say_skipped("this user cannot mount");
    }
    let scratch = Scratch::new();
    scratch.write("host file.json", TEAM);
    scratch.write("a.json", "");

    // The mount is in a namespace of its own, so it ends with the shell.
    let add = add_command("mounted");
    let script = format!("mount --bind 'host file.json' a.json || exit {MOUNT_FAILED}; \"$0\" {add}");
    let mut unshare = Command::new("unshare");
    unshare
        .current_dir(scratch.path(""))
        .args(["--mount", "sh", "-c", &script, PROGRAM]);
    let ran = Ran::from(unshare.output().unwrap());
    if ran.status == MOUNT_FAILED {
        return say_skipped("this user cannot mount");
    }

    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(ran.err.contains("bind mount"), "{}", ran.err);
    assert!(scratch.read("host file.json").contains("mounted"));
}

#[test]
fn a_journal_without_its_index_is_read_in_a_folder_that_the_user_may_not_write() {
    let Some(scratch) = shared_folder(0o644) else { return };
    // While this connection is open, the rows are only in the write-ahead log.
    let live_journal = rusqlite::Connection::open(scratch.path("live")).unwrap();
    let rows = fs::read_to_string(conformance("eigent/journal.sql")).unwrap();
    live_journal
        .execute_batch(&format!("PRAGMA journal_mode = WAL; {rows}"))
        .unwrap();
    // The copy lacks the log's index (`-shm`), and SQLite can't create one next to it.
    fs::copy(scratch.path("live"), scratch.path("copy")).unwrap();
    fs::copy(scratch.path("live-wal"), scratch.path("copy-wal")).unwrap();
    fs::set_permissions(scratch.path(""), Permissions::from_mode(0o555)).unwrap();

    let plan = run_as(&scratch, TEAMMATE, "diff base.json edited.json --journal copy --format json").json();

    let tasks = plan["runs"].as_array().unwrap();
    let newly_blocked = tasks
        .iter()
        .filter(|task| task["before"] == "resumes" && task["after"] == "blocked");
    assert_eq!(newly_blocked.count(), 2, "{plan:#}");
}
