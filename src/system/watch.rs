//! Noticing that the open file may have changed.
//!
//! A watch on the file dies with the first rename save, and one on its folder dies with the folder. So the
//! folder is watched for speed, and a poll catches the rest and renews the watch.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use super::paths;

const POLL: Duration = Duration::from_secs(1);
/// Lets an editor finish removing and writing the file.
const SETTLE: Duration = Duration::from_millis(100);

enum Signal {
    Event,
    Stop,
}

/// Watches until it is dropped.
pub struct Watcher(Sender<Signal>);

impl Watcher {
    /// `on_change` may be called for nothing, our own saves included: compare the text.
    pub fn start(path: PathBuf, on_change: impl Fn() + Send + 'static) -> Self {
        let (signals, inbox) = channel();
        let events = signals.clone();
        std::thread::spawn(move || {
            let mut seen = None;
            let mut _watch = None;
            let mut had_event = false;
            loop {
                let state = Some(fingerprint(&path));
                if state != seen || had_event {
                    _watch = watch_folder(&paths::real(&path), events.clone());
                    seen = state;
                    on_change();
                }
                had_event = match inbox.recv_timeout(POLL) {
                    Ok(Signal::Stop) => return,
                    other => other.is_ok(),
                };
                if had_event {
                    std::thread::sleep(SETTLE);
                }
                if inbox.try_iter().any(|signal| matches!(signal, Signal::Stop)) {
                    return;
                }
            }
        });
        Self(signals)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

pub type Fingerprint = (PathBuf, u64, Option<SystemTime>);

fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let metadata = path.metadata().ok()?;
    Some((paths::real(path), metadata.len(), metadata.modified().ok()))
}

fn watch_folder(file: &Path, events: Sender<Signal>) -> Option<RecommendedWatcher> {
    let name = file.file_name()?.to_owned();
    let handler = move |event: notify::Result<notify::Event>| {
        let is_ours = |event: notify::Event| {
            !event.kind.is_access() && event.paths.iter().any(|path| path.file_name() == Some(&name))
        };
        if event.is_ok_and(is_ours) {
            let _ = events.send(Signal::Event);
        }
    };
    let mut watcher = notify::recommended_watcher(handler).ok()?;
    watcher.watch(file.parent()?, RecursiveMode::NonRecursive).ok()?;
    Some(watcher)
}

/// Looks at something every second, until it has changed or this is dropped.
pub struct Poller {
    _stop: Sender<()>,
}

impl Poller {
    pub fn start(
        has_changed: impl Fn() -> bool + Send + 'static,
        on_change: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (stop, inbox) = channel();
        std::thread::spawn(move || {
            while inbox.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if has_changed() {
                    return on_change();
                }
            }
        });
        Self { _stop: stop }
    }
}

/// Differs once a file at or below one of these paths has been written, added or removed.
pub fn fingerprints(paths: &[PathBuf]) -> Vec<Fingerprint> {
    fn gather(path: &Path, depth: usize, found: &mut Vec<Fingerprint>) {
        match path.read_dir() {
            Ok(entries) if depth < 8 => {
                entries.flatten().for_each(|entry| gather(&entry.path(), depth + 1, found))
            }
            // Reading a journal writes to this file beside it.
            Err(_) if !path.as_os_str().as_encoded_bytes().ends_with(b"-shm") => {
                found.extend(fingerprint(path))
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    paths.iter().for_each(|path| gather(path, 0, &mut found));
    found.sort();
    found
}
