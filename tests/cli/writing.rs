//! What the commands that write do to a catalog that others share, and how much a command reads of an input
//! that is too large. The catalog is always `a.json`.

#[cfg(target_os = "linux")]
mod shared_between_users;

use std::io::Seek;
use std::process::Command;

use crate::{Ran, Scratch, TEAM};

const PROGRAM: &str = env!("CARGO_BIN_EXE_modelcap");
const MEBIBYTE: usize = 1 << 20;

/// The size of the largest catalog that Modelcap reads.
const LIMIT_IN_MEBIBYTES: usize = 128;

/// The command that adds an entry for `azure/NAME`.
fn add_command(name: &str) -> String {
    format!("add a.json azure {name} --like azure/gpt-6-luna")
}

#[test]
fn writers_at_once_all_succeed_and_leave_only_the_catalog() {
    for catalog_exists in [true, false] {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        if catalog_exists {
            scratch.write("a.json", TEAM);
        }
        let names: Vec<_> = (0..8).map(|number| format!("writer-{number}")).collect();

        std::thread::scope(|scope| {
            for name in &names {
                scope.spawn(|| assert_eq!(scratch.run(&add_command(name)).status, 0));
            }
        });

        let catalog = scratch.read("a.json");
        assert!(names.iter().all(|name| catalog.contains(name)), "{catalog}");
        assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
    }
}

#[track_caller]
fn assert_stopped_at_the_limit(ran: &Ran) {
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains(&format!("{LIMIT_IN_MEBIBYTES} MiB")), "{}", ran.err);
}

#[test]
fn a_redirected_file_past_the_limit_is_rejected_unread() {
    let mut file = tempfile::tempfile().unwrap();
    file.set_len((LIMIT_IN_MEBIBYTES * MEBIBYTE + 1) as u64).unwrap();

    let mut check = Command::new(PROGRAM);
    check.args(["check", "-"]).stdin(file.try_clone().unwrap());
    let ran = Ran::from(check.output().unwrap());

    assert_stopped_at_the_limit(&ran);
    // Both handles share one position, so any reading would have moved it.
    assert_eq!(file.stream_position().unwrap(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_that_cannot_be_a_catalog_is_not_kept_on_its_way_to_the_limit() {
    use std::io::Write;
    use std::process::Stdio;

    for repeated_byte in [0, b'['] {
        let mut check = Command::new(PROGRAM);
        check.args(["check", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut child = check.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let one_mebibyte = vec![repeated_byte; MEBIBYTE];

        // Just below the limit, the program is still reading.
        for _ in 0..LIMIT_IN_MEBIBYTES - 1 {
            pipe.write_all(&one_mebibyte).unwrap();
        }
        let peak_bytes = peak_memory_in_bytes(child.id());
        assert!(peak_bytes < 64 * MEBIBYTE, "{peak_bytes}");

        // Past the limit it exits, which breaks the pipe.
        while pipe.write_all(&one_mebibyte).is_ok() {}
        assert_stopped_at_the_limit(&Ran::from(child.wait_with_output().unwrap()));
    }
}

#[cfg(target_os = "linux")]
fn peak_memory_in_bytes(process_id: u32) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{process_id}/status")).unwrap();
    // The line is like "VmHWM:     1234 kB".
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kibibytes: usize = peak.trim_end_matches("kB").trim().parse().unwrap();
    kibibytes * 1024
}

/// A folder in which `a.json` and `b.json` are one file. Such a file must be written in place.
#[cfg(unix)]
fn with_hard_link() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM);
    std::fs::hard_link(scratch.path("a.json"), scratch.path("b.json")).unwrap();
    scratch
}

#[cfg(unix)]
#[test]
fn both_names_of_a_hard_link_get_the_entry() {
    let scratch = with_hard_link();

    let ran = scratch.run(&add_command("linked"));

    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(ran.err.contains("hard link"), "{}", ran.err);
    assert!(scratch.read("b.json").contains("linked"));
}

#[cfg(unix)]
#[test]
fn a_write_in_place_that_finds_no_room_touches_no_text() {
    let grow = add_command("longer");
    let shrink = "remove a.json azure/team-batch --allow-breaking";

    for arguments in [&grow, shrink] {
        let scratch = with_hard_link();
        // Files are limited to one block. With the signal ignored, a write past that fails as on a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");

        let mut shell = Command::new("sh");
        shell.current_dir(scratch.path("")).args(["-c", &script, PROGRAM]);
        let ran = Ran::from(shell.output().unwrap());

        assert_eq!(ran.status, 2);
        assert_eq!(scratch.read("a.json"), TEAM);
    }
}
