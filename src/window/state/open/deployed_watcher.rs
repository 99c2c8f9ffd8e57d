//! Keeps the [`DeployedState`] up to date. That is what is in use today, which edits to the open file are
//! judged against.
//!
//! A worker thread reads the state, and leaves a [`Poller`] to watch the files that it came from. For
//! example, when the team's `modelcap.toml` is edited, the poller marks the state as outdated and wakes the
//! window. The next `poll` starts another reading, and a later one returns its result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::deployed::{DeployedState, SetupChoices};
use super::deployed_sources::Sources;
use crate::system::installation::EigentHome;
use crate::system::watch::Poller;
use crate::window::state::jobs::{Job, Jobs};

#[derive(Default)]
pub struct DeployedWatcher {
    /// The catalog's path, the baseline and the user's other choices that the last reading was started for.
    choices: Option<SetupChoices>,
    /// The reading that is under way, if any.
    reading: Option<Job<(DeployedState, Poller)>>,
    /// Watches the sources of the finished reading. It is only held, since dropping it stops the watching.
    _poller: Option<Poller>,
    /// Set from the poller's thread when a source has changed.
    is_outdated: Arc<AtomicBool>,
}

impl DeployedWatcher {
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed)
    }

    /// Starts a reading if a source or a choice has changed, and returns the result of one that has just
    /// finished. Call this before every frame.
    pub fn poll(&mut self, choices: SetupChoices, home: &EigentHome, jobs: &Jobs) -> Option<DeployedState> {
        if self.is_outdated() || self.choices.as_ref() != Some(&choices) {
            self.start_reading(choices, home.clone(), jobs);
        }
        let (deployed, poller) = Job::finish(&mut self.reading)?;
        self._poller = Some(poller);
        Some(deployed)
    }

    fn start_reading(&mut self, choices: SetupChoices, home: EigentHome, jobs: &Jobs) {
        // This also drops the earlier reading and poller, and starts with a new `is_outdated` flag.
        *self = Self { choices: Some(choices.clone()), ..Self::default() };

        let is_outdated = self.is_outdated.clone();
        let wake = jobs.waker();
        let on_change = move || {
            is_outdated.store(true, Ordering::Relaxed);
            wake();
        };
        let no_status_bar_label = "";
        self.reading = Some(jobs.start(no_status_bar_label, move |_| {
            // The snapshot is taken before the reading, which leaves no moment in which a change is missed.
            let sources = Sources::new(&choices, &home);
            let before_reading = sources.snapshot();
            let deployed = DeployedState::read(&choices, &home);
            (deployed, Poller::start(move || sources.snapshot() != before_reading, on_change))
        }));
    }
}
