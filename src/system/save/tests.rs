//! Tests saving with real files, also while other writers and readers are at work.

use std::path::PathBuf;

use tempfile::TempDir;

use super::*;

/// Makes a file in a new temporary folder. The folder is removed when the `TempDir` is dropped.
fn file_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn count_files(folder: &TempDir) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

/// Makes `save_count` saves that each append one letter to the file, which need not exist.
fn append_letters(path: &Path, save_count: usize) {
    for _ in 0..save_count {
        let result = update(path, InPlace::Allow, |contents| {
            let old_text = contents.map(|file| file.text).unwrap_or_default();
            Decision::write(old_text + "x", ())
        });
        result.unwrap();
    }
}

#[test]
fn writers_at_once_all_get_through_even_to_a_new_file_and_leave_no_other() {
    const WRITERS: usize = 8;
    const SAVES_PER_WRITER: usize = 5;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");

    std::thread::scope(|scope| {
        for _ in 0..WRITERS {
            scope.spawn(|| append_letters(&path, SAVES_PER_WRITER));
        }
    });

    assert_eq!(fs::read_to_string(&path).unwrap().len(), WRITERS * SAVES_PER_WRITER);
    assert_eq!(count_files(&folder), 1);
}

#[test]
fn a_save_by_an_editor_meanwhile_is_built_on() {
    let (folder, path) = file_with("old");

    let result = update(&path, InPlace::Refuse, |contents| {
        let text = contents.unwrap().text;
        if text == "old" {
            // An editor saves between Modelcap's read and its write.
            fs::write(&path, "new").unwrap();
        }
        Decision::write(text + " fixed", ())
    });

    result.unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new fixed");
    assert_eq!(count_files(&folder), 1);
}

#[test]
fn a_file_that_keeps_changing_is_left_to_its_writer() {
    let (_folder, path) = file_with("");

    let result = update(&path, InPlace::Refuse, |contents| {
        // Another program appends a letter during every attempt.
        fs::write(&path, contents.unwrap().text + "x").unwrap();
        Decision::write("ours", ())
    });

    assert!(matches!(result, Err(SaveError::KeepsChanging)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "x".repeat(MAX_ATTEMPTS));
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
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    });
}

#[cfg(unix)]
#[test]
fn the_mode_and_a_symlink_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("real.json");
    let link = folder.path().join("link.json");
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

    let result = write(&path, "new", InPlace::Refuse);
    assert!(matches!(result, Err(SaveError::NeedsInPlace(Obstacle::HardLink))));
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
    let reader = CustomerFile::options()
        .read(true)
        .share_mode(SHARE_READ_AND_WRITE)
        .open(&path)
        .unwrap();

    // The save fails while the reader keeps the file open.
    assert!(matches!(write(&path, "new", InPlace::Refuse), Err(SaveError::HeldOpen)));
    assert_eq!(count_files(&folder), 1);

    // It succeeds if the reader closes the file soon enough.
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(100));
        drop(reader);
    });
    write(&path, "new", InPlace::Refuse).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}
