use std::path::PathBuf;

use super::*;

fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn append(path: &Path, tail: &str) {
    let decide =
        |now: Result<Text, _>| Decision::write(now.map(|now| now.text).unwrap_or_default() + tail, ());
    update(path, InPlace::Allow, decide).unwrap();
}

#[test]
fn writers_at_once_all_get_through_even_to_a_new_file_and_leave_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..5).for_each(|_| append(&path, "x")));
        }
    });
    assert_eq!(fs::read_to_string(&path).unwrap().len(), 40);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_save_by_an_editor_meanwhile_is_built_on() {
    let (folder, path) = file_with("old");
    let decide = |now: Result<Text, ReadError>| {
        let text = now.unwrap().text;
        if text == "old" {
            fs::write(&path, "new").unwrap();
        }
        Decision::write(text + " fixed", ())
    };
    update(&path, InPlace::Refuse, decide).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new fixed");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_that_never_rests_is_left_to_its_writer() {
    let (_folder, path) = file_with("");
    let decide = |now: Result<Text, ReadError>| {
        fs::write(&path, now.unwrap().text + "x").unwrap();
        Decision::write("ours", ())
    };
    assert!(matches!(update(&path, InPlace::Refuse, decide), Err(SaveError::KeepsChanging)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "x".repeat(MAX_ROUNDS));
}

#[test]
fn a_reader_sees_a_whole_file_at_every_moment() {
    let versions = ["a".repeat(200_000), "b".repeat(100_000)];
    let (_folder, path) = file_with(&versions[0]);
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for text in versions.iter().cycle().take(30) {
                write(&path, text, InPlace::Refuse).unwrap();
            }
        });
        while !writer.is_finished() {
            assert!(versions.contains(&fs::read_to_string(&path).unwrap()));
            // Windows replaces a file only while no reader has it open.
            if cfg!(windows) {
                std::thread::sleep(std::time::Duration::from_millis(20));
            }
        }
    });
}

#[cfg(unix)]
#[test]
fn the_mode_and_a_symlink_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("real.json"), folder.path().join("link.json"));
    symlink("real.json", &link).unwrap();
    write(&link, "first", InPlace::Refuse).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    write(&link, "second", InPlace::Refuse).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "second");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_hard_link_is_written_in_place_or_not_at_all() {
    let (folder, path) = file_with("old");
    let link = folder.path().join("link.json");
    fs::hard_link(&path, &link).unwrap();
    let refused = write(&path, "new", InPlace::Refuse);
    assert!(matches!(refused, Err(SaveError::NeedsInPlace(Obstacle::HardLink))));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    for text in ["a longer text", "short"] {
        assert_eq!(write(&path, text, InPlace::Allow).unwrap(), WriteMethod::InPlace(Obstacle::HardLink));
        assert_eq!(fs::read_to_string(&link).unwrap(), text);
    }
}

#[cfg(windows)]
#[test]
fn a_file_that_is_held_open_is_waited_for_and_then_named() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_WRITE: u32 = 3;
    let (folder, path) = file_with("old");
    let reader = File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(&path).unwrap();
    assert!(matches!(write(&path, "new", InPlace::Refuse), Err(SaveError::HeldOpen)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(100));
        drop(reader);
    });
    write(&path, "new", InPlace::Refuse).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}
