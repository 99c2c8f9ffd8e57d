//! Notices when files change on disk, on threads of its own.
//!
//! A [`Watcher`] follows the open file. The operating system's watch on a file ends when an editor saves by
//! renaming, and its watch on a folder ends when the folder is removed. So the folder is watched for speed,
//! and a poll catches the rest and renews the watch. A [`Poller`] is for files where polling alone is enough.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::paths;

const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// How long to wait after an event, so that an editor can finish removing and writing the file.
const SETTLE_TIME: Duration = Duration::from_millis(100);
/// How many levels of folders [`fingerprints`] looks into.
const MAX_FOLDER_DEPTH: usize = 8;

/// A message to a watcher's thread.
enum Signal {
    /// The operating system reports that something happened to the file.
    FileEvent,
    Stop,
}

/// Watches one file until it is dropped.
pub struct Watcher {
    signals: Sender<Signal>,
}

impl Watcher {
    /// Calls `on_change` once at the start, and then whenever the file may have changed.
    ///
    /// That includes Modelcap's own saves and events that change nothing, so the caller must
    /// compare the text.
    pub fn start(path: PathBuf, on_change: impl Fn() + Send + 'static) -> Self {
        let (signals, inbox) = channel();
        let event_sender = signals.clone();
        std::thread::spawn(move || watch_until_stopped(&path, &inbox, &event_sender, on_change));
        Self { signals }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}

/// The loop on a watcher's thread. What is sent to `event_sender` arrives in `inbox`.
fn watch_until_stopped(
    path: &Path,
    inbox: &Receiver<Signal>,
    event_sender: &Sender<Signal>,
    on_change: impl Fn(),
) {
    let mut last_fingerprint = None;
    // The operating system's watch lasts only as long as this value is kept.
    let mut _folder_watch = None;
    // The first round acts as if there had been an event, which starts the watch.
    let mut had_event = true;
    loop {
        let current_fingerprint = fingerprint(path);
        if had_event || current_fingerprint != last_fingerprint {
            _folder_watch = watch_folder_of(&paths::real(path), event_sender.clone());
            last_fingerprint = current_fingerprint;
            on_change();
        }

        had_event = match inbox.recv_timeout(POLL_INTERVAL) {
            Ok(Signal::Stop) => return,
            Ok(Signal::FileEvent) => true,
            Err(_) => false,
        };
        if had_event {
            std::thread::sleep(SETTLE_TIME);
        }

        // One save causes several events. The next round covers them all, so the queued ones are discarded.
        for signal in inbox.try_iter() {
            if matches!(signal, Signal::Stop) {
                return;
            }
        }
    }
}

/// Asks the operating system to watch a file's folder, and sends a signal for each event that
/// affects the file.
fn watch_folder_of(file: &Path, event_sender: Sender<Signal>) -> Option<RecommendedWatcher> {
    let file_name = file.file_name()?.to_owned();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| may_change_file(&event, &file_name)) {
            let _ = event_sender.send(Signal::FileEvent);
        }
    })
    .ok()?;
    watcher.watch(file.parent()?, RecursiveMode::NonRecursive).ok()?;
    Some(watcher)
}

fn may_change_file(event: &notify::Event, file_name: &OsStr) -> bool {
    !event.kind.is_access() && event.paths.iter().any(|path| path.file_name() == Some(file_name))
}

/// Checks for a change every second, until it has reported one or is dropped.
pub struct Poller {
    /// Nothing is ever sent. Dropping this closes the channel, which ends the thread.
    _stop: Sender<()>,
}

impl Poller {
    pub fn start(
        has_changed: impl Fn() -> bool + Send + 'static,
        on_change: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (stop, inbox) = channel();
        std::thread::spawn(move || {
            while inbox.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if has_changed() {
                    on_change();
                    return;
                }
            }
        });
        Self { _stop: stop }
    }
}

/// The facts about a file that show whether it has been written, without reading it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    real_path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
}

/// `None` if the file doesn't exist or can't be reached.
fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let metadata = path.metadata().ok()?;
    Some(Fingerprint {
        real_path: paths::real(path),
        size: metadata.len(),
        modified: metadata.modified().ok(),
    })
}

/// The fingerprints of all files at or below `paths`. The list changes when one is written, added or removed.
pub fn fingerprints(paths: &[PathBuf]) -> Vec<Fingerprint> {
    let mut collected = Vec::new();
    for path in paths {
        collect_fingerprints(path, 0, &mut collected);
    }
    collected.sort();
    collected
}

fn collect_fingerprints(path: &Path, depth: usize, collected: &mut Vec<Fingerprint>) {
    if let Ok(entries) = path.read_dir() {
        if depth < MAX_FOLDER_DEPTH {
            for entry in entries.flatten() {
                collect_fingerprints(&entry.path(), depth + 1, collected);
            }
        }
        return;
    }

    // Merely reading a journal makes SQLite write to the `-shm` file beside it, so that file doesn't count.
    if path.as_os_str().as_encoded_bytes().ends_with(b"-shm") {
        return;
    }
    if let Some(file_fingerprint) = fingerprint(path) {
        collected.push(file_fingerprint);
    }
}
