//! Work that must not hold up the window.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::App;

/// Makes the window run a frame. It is called from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

type Outcome = Box<dyn FnOnce(&mut App) + Send>;

/// Lets another thread have something done to the app.
#[derive(Clone)]
pub struct Mailbox {
    sender: Sender<Outcome>,
    waker: Waker,
}

impl Mailbox {
    pub fn post(&self, outcome: impl FnOnce(&mut App) + Send + 'static) {
        if self.sender.send(Box::new(outcome)).is_ok() {
            (self.waker)();
        }
    }
}

pub struct Jobs {
    mailbox: Mailbox,
    inbox: Receiver<Outcome>,
    /// A label for each running job. An empty one is not shown.
    running: Vec<String>,
}

impl Jobs {
    pub(super) fn new(waker: Waker) -> Self {
        let (sender, inbox) = channel();
        Self { mailbox: Mailbox { sender, waker }, inbox, running: Vec::new() }
    }

    pub(super) fn mailbox(&self) -> Mailbox {
        self.mailbox.clone()
    }

    /// Runs `work` on a thread of its own, and later `then` on the window's.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        let (label, mailbox) = (label.into(), self.mailbox());
        self.running.push(label.clone());
        std::thread::spawn(move || {
            let result = work();
            mailbox.post(move |app| {
                if let Some(index) = app.jobs.running.iter().position(|other| *other == label) {
                    app.jobs.running.remove(index);
                }
                then(app, result);
            });
        });
    }

    pub(super) fn next(&self) -> Option<Outcome> {
        self.inbox.try_recv().ok()
    }

    /// What the user is waiting for.
    pub fn progress(&self) -> Option<&str> {
        self.running.iter().map(String::as_str).rfind(|label| !label.is_empty())
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }
}
