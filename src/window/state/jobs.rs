//! Runs slow work on another thread, so that the window stays responsive.
//!
//! The code that waits for a [`Job`] owns it, and dropping a job cancels it. So a result can't arrive after
//! the dialog or the document that wanted it has gone.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Weak};

/// Makes the window draw a frame. Any thread may call it.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a job shares with its thread.
#[derive(Default)]
struct Signals {
    is_cancelled: AtomicBool,
    /// How much of the work is done. It is zero until the work reports progress.
    percent: AtomicU8,
}

/// What the work is given on its thread, to report progress and to notice that it was cancelled.
pub struct Worker<T> {
    signals: Arc<Signals>,
    results: Sender<T>,
    waker: Waker,
}

impl<T> Worker<T> {
    /// Becomes true when the job is dropped. Long work should check it and stop.
    pub fn cancelled(&self) -> &AtomicBool {
        &self.signals.is_cancelled
    }

    /// Reports how much of the work is done, from 0 to 1.
    pub fn progress(&self, done: f32) {
        let percent = (done * 100.0) as u8;
        if self.signals.percent.swap(percent, Ordering::Relaxed) != percent {
            (self.waker)();
        }
    }

    /// Hands over an early result. The work's return value is always the last one.
    pub fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            (self.waker)();
        }
    }
}

/// Lives as long as a job is wanted, and cancels the work when it is dropped.
struct Ticket {
    /// Shown in the status bar. Empty if the user isn't waiting for the work.
    label: String,
    signals: Arc<Signals>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.signals.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// The window's handle on some work that is running.
pub struct Job<T> {
    results: Receiver<T>,
    /// `None` once the work has ended and all its results have been taken.
    ticket: Option<Arc<Ticket>>,
}

impl<T> Job<T> {
    /// The next result that has arrived.
    pub fn poll(&mut self) -> Option<T> {
        match self.results.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                self.ticket = None;
                None
            }
        }
    }

    pub fn percent(&self) -> u8 {
        match &self.ticket {
            Some(ticket) => ticket.signals.percent.load(Ordering::Relaxed),
            None => 100,
        }
    }

    pub fn is_running(&self) -> bool {
        self.ticket.is_some()
    }

    /// For a job with a single result: if that has arrived, returns it and sets `job` to `None`.
    pub fn finish(job: &mut Option<Self>) -> Option<T> {
        let result = job.as_mut()?.poll()?;
        *job = None;
        Some(result)
    }
}

/// Starts jobs, and knows which are still wanted.
pub struct Jobs {
    waker: Waker,
    tickets: RefCell<Vec<Weak<Ticket>>>,
}

impl Jobs {
    pub fn new(waker: Waker) -> Self {
        Self { waker, tickets: RefCell::default() }
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Runs `work` on a new thread. `label` is for the status bar, and an empty label shows nothing there.
    pub fn start<T: Send + 'static>(
        &self,
        label: impl Into<String>,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) -> Job<T> {
        let signals = Arc::new(Signals::default());
        let ticket = Arc::new(Ticket { label: label.into(), signals: signals.clone() });
        let mut tickets = self.tickets.borrow_mut();
        tickets.retain(|ticket| ticket.strong_count() > 0);
        tickets.push(Arc::downgrade(&ticket));

        let (sender, results) = channel();
        let worker = Worker { signals, results: sender, waker: self.waker() };
        std::thread::spawn(move || {
            let result = work(&worker);
            let Worker { results, waker, .. } = worker;
            // The channel closes before the window wakes, so that one frame sees both the result and the end.
            let _ = results.send(result);
            drop(results);
            waker();
        });
        Job { results, ticket: Some(ticket) }
    }

    /// The label and the progress of the newest job that the user is waiting for.
    pub fn progress(&self) -> Option<String> {
        let tickets = self.tickets.borrow();
        let ticket = tickets
            .iter()
            .filter_map(Weak::upgrade)
            .rfind(|ticket| !ticket.label.is_empty())?;
        Some(match ticket.signals.percent.load(Ordering::Relaxed) {
            0 => format!("{}…", ticket.label),
            percent => format!("{}… {percent}%", ticket.label),
        })
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.tickets.borrow().iter().all(|ticket| ticket.strong_count() == 0)
    }
}
