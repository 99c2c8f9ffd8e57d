//! What the commands that write do to a file that others share, and how much they read.

use std::process::Command;

use crate::{Scratch, TEAM};

const PROGRAM: &str = env!("CARGO_BIN_EXE_modelcap");

fn add(name: &str) -> String {
    format!("add a.json azure {name} --like azure/gpt-6-luna")
}

#[test]
fn writers_at_once_all_succeed_and_leave_only_the_catalog() {
    for exists in [true, false] {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        if exists {
            scratch.write("a.json", TEAM);
        }
        let names: Vec<_> = (0..8).map(|n| format!("writer-{n}")).collect();
        std::thread::scope(|scope| {
            for name in &names {
                scope.spawn(|| assert_eq!(scratch.run(&add(name)).status, 0));
            }
        });
        let text = scratch.read("a.json");
        assert!(names.iter().all(|name| text.contains(name)), "{text}");
        assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_redirected_file_past_the_limit_is_refused_unread() {
    use std::io::Seek;
    let mut file = tempfile::tempfile().unwrap();
    file.set_len((128 << 20) + 1).unwrap();
    let output = Command::new(PROGRAM)
        .args(["check", "-"])
        .stdin(file.try_clone().unwrap())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), file.stream_position().unwrap()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("128 MiB"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_that_cannot_be_a_catalog_is_not_kept_on_its_way_to_the_limit() {
    use std::io::Write;
    use std::process::Stdio;
    for byte in [0, b'['] {
        let mut command = Command::new(PROGRAM);
        let mut child = command
            .args(["check", "-"])
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut pipe, mebibyte) = (child.stdin.take().unwrap(), vec![byte; 1 << 20]);
        (0..127).for_each(|_| pipe.write_all(&mebibyte).unwrap());
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))
            .unwrap();
        assert!(peak.trim().parse::<u32>().unwrap() < 64 << 10, "{peak}");
        while pipe.write_all(&mebibyte).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("128 MiB")
        );
    }
}

#[cfg(unix)]
#[test]
fn both_names_of_a_hard_link_get_the_entry() {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM);
    std::fs::hard_link(scratch.path("a.json"), scratch.path("b.json")).unwrap();
    let ran = scratch.run(&add("linked"));
    assert!(ran.status == 0 && ran.err.contains("in place, because it has a hard link"), "{}", ran.err);
    assert!(scratch.read("b.json").contains("linked"));
}

#[cfg(unix)]
#[test]
fn a_write_in_place_that_finds_no_room_touches_no_text() {
    for arguments in [&add("longer"), "remove a.json azure/team-batch --allow-breaking"] {
        let scratch = Scratch::new();
        scratch.write("a.json", TEAM);
        std::fs::hard_link(scratch.path("a.json"), scratch.path("b.json")).unwrap();
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");
        let ran = Command::new("sh")
            .current_dir(scratch.path(""))
            .args(["-c", &script, PROGRAM])
            .output()
            .unwrap();
        assert_eq!((ran.status.code(), &*scratch.read("a.json")), (Some(2), TEAM));
    }
}

#[cfg(target_os = "linux")]
mod shared_between_users {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    use std::process::Output;

    use super::*;

    const OWNER: u32 = 61001;
    const TEAMMATE: u32 = 61002;
    const TEAM_GROUP: u32 = 61000;
    const ACCESS_LIST: &str = "system.posix_acl_access";

    /// A folder that anyone may write in, with the owner's catalog and a program that anyone may run.
    fn shared(mode: u32) -> Option<Scratch> {
        let scratch = Scratch::new();
        scratch.write("a.json", TEAM);
        if chown(scratch.path("a.json"), Some(OWNER), Some(TEAM_GROUP)).is_err() {
            crate::support::say_skipped("only root can act as other users");
            return None;
        }
        fs::set_permissions(scratch.path("a.json"), Permissions::from_mode(mode)).unwrap();
        fs::set_permissions(scratch.path(""), Permissions::from_mode(0o777)).unwrap();
        // Copied by another process, since a program that this one has open for writing cannot be started.
        assert!(
            Command::new("install")
                .arg(PROGRAM)
                .arg(scratch.path("modelcap"))
                .status()
                .unwrap()
                .success()
        );
        Some(scratch)
    }

    fn run_as(scratch: &Scratch, user: u32, arguments: &str) -> Output {
        let mut command = Command::new(scratch.path("modelcap"));
        command
            .current_dir(scratch.path(""))
            .uid(user)
            .gid(TEAM_GROUP)
            .args(arguments.split(' '))
            .output()
            .unwrap()
    }

    #[test]
    fn the_owner_group_and_mode_survive_a_teammate_and_root() {
        let Some(scratch) = shared(0o660) else { return };
        for (user, name) in [(TEAMMATE, "theirs"), (0, "roots"), (OWNER, "own")] {
            assert!(run_as(&scratch, user, &add(name)).status.success());
            let file = fs::metadata(scratch.path("a.json")).unwrap();
            assert_eq!((file.uid(), file.gid(), file.mode() & 0o7777), (OWNER, TEAM_GROUP, 0o660));
            assert!(scratch.read("a.json").contains(name));
        }
    }

    #[test]
    fn a_file_that_the_user_may_not_write_stays_even_in_their_folder() {
        let Some(scratch) = shared(0o644) else { return };
        let output = run_as(&scratch, TEAMMATE, &add("theirs"));
        assert_eq!((output.status.code(), &*scratch.read("a.json")), (Some(2), TEAM));
        assert!(String::from_utf8_lossy(&output.stderr).contains("no permission to write this file"));
    }

    #[test]
    fn the_access_list_is_kept() {
        let scratch = Scratch::new();
        scratch.write("a.json", TEAM);
        // A version, then a tag, permissions and id for the owner, one more user, the group, the mask and others.
        let entries: [(u16, u16, u32); 5] =
            [(1, 6, !0), (2, 4, TEAMMATE), (4, 0, !0), (16, 4, !0), (32, 0, !0)];
        let mut list = 2u32.to_le_bytes().to_vec();
        for (tag, permissions, id) in entries {
            list.extend([&tag.to_le_bytes()[..], &permissions.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        if xattr::set(scratch.path("a.json"), ACCESS_LIST, &list).is_err() {
            return crate::support::say_skipped("this file system has no access lists");
        }
        assert_eq!(scratch.run(&add("new")).status, 0);
        assert_eq!(xattr::get(scratch.path("a.json"), ACCESS_LIST).unwrap(), Some(list));
    }

    #[test]
    fn a_bind_mount_is_written_through() {
        let scratch = Scratch::new();
        scratch.write("host file.json", TEAM);
        scratch.write("a.json", "");
        let script = format!("mount --bind 'host file.json' a.json || exit 77; \"$0\" {}", add("mounted"));
        let mut command = Command::new("unshare");
        command
            .current_dir(scratch.path(""))
            .args(["--mount", "sh", "-c", &script, PROGRAM]);
        let can_unshare = Command::new("unshare")
            .args(["--mount", "true"])
            .output()
            .is_ok_and(|ran| ran.status.success());
        let Some(output) = command.output().ok().filter(|ran| can_unshare && ran.status.code() != Some(77))
        else {
            return crate::support::say_skipped("this user cannot mount");
        };
        assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("bind mount"));
        assert!(scratch.read("host file.json").contains("mounted"));
    }

    #[test]
    fn a_journal_without_its_index_is_read_in_a_folder_that_the_user_may_not_write() {
        let Some(scratch) = shared(0o644) else { return };
        let eigent = rusqlite::Connection::open(scratch.path("live")).unwrap();
        let rows = fs::read_to_string(crate::conformance("eigent/journal.sql")).unwrap();
        eigent.execute_batch(&format!("PRAGMA journal_mode = WAL; {rows}")).unwrap();
        for ending in ["", "-wal"] {
            fs::copy(scratch.path(&format!("live{ending}")), scratch.path(&format!("copy{ending}"))).unwrap();
        }
        fs::set_permissions(scratch.path(""), Permissions::from_mode(0o555)).unwrap();
        let output = run_as(&scratch, TEAMMATE, "diff base.json edited.json --journal copy");
        assert!(String::from_utf8_lossy(&output.stdout).contains("2 interrupted tasks"), "{output:?}");
    }
}
