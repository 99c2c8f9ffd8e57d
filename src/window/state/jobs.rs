//! Work that must not hold up the window.
//!
//! Whatever waits for a job owns it, and dropping a job cancels it. So a result cannot arrive once its prompt
//! or its document has gone.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Weak};

/// Makes the window run a frame. It is called from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a job shares with its thread.
#[derive(Default)]
struct Signals {
    is_cancelled: AtomicBool,
    /// Zero until the work reports any.
    percent: AtomicU8,
}

/// The thread's side of a job.
pub struct Worker<T> {
    signals: Arc<Signals>,
    results: Sender<T>,
    waker: Waker,
}

impl<T> Worker<T> {
    pub fn cancelled(&self) -> &AtomicBool {
        &self.signals.is_cancelled
    }

    /// `done` runs from 0 to 1.
    pub fn progress(&self, done: f32) {
        let percent = (done * 100.0) as u8;
        if self.signals.percent.swap(percent, Ordering::Relaxed) != percent {
            (self.waker)();
        }
    }

    /// Hands over a result before the last.
    pub fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            (self.waker)();
        }
    }
}

struct Ticket {
    /// Empty for work that nobody is waiting for.
    label: String,
    signals: Arc<Signals>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.signals.is_cancelled.store(true, Ordering::Relaxed);
    }
}

pub struct Job<T> {
    results: Receiver<T>,
    ticket: Option<Arc<Ticket>>,
}

impl<T> Job<T> {
    /// The next result that has arrived.
    pub fn poll(&mut self) -> Option<T> {
        let received = self.results.try_recv();
        if matches!(received, Err(TryRecvError::Disconnected)) {
            self.ticket = None;
        }
        received.ok()
    }

    pub fn percent(&self) -> u8 {
        self.ticket
            .as_ref()
            .map_or(100, |ticket| ticket.signals.percent.load(Ordering::Relaxed))
    }

    pub fn is_running(&self) -> bool {
        self.ticket.is_some()
    }

    /// The result of a job that has only one, which ends the job.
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

    pub fn start<T: Send + 'static>(
        &self,
        label: impl Into<String>,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) -> Job<T> {
        let (signals, (sender, results)) = (Arc::<Signals>::default(), channel());
        let ticket = Arc::new(Ticket { label: label.into(), signals: signals.clone() });
        let mut tickets = self.tickets.borrow_mut();
        tickets.retain(|ticket| ticket.strong_count() > 0);
        tickets.push(Arc::downgrade(&ticket));
        let worker = Worker { signals, results: sender, waker: self.waker() };
        std::thread::spawn(move || {
            let (result, Worker { results, waker, .. }) = (work(&worker), worker);
            // The channel closes before the window wakes, so that one frame sees both the result and the end.
            let _ = results.send(result);
            drop(results);
            waker();
        });
        Job { results, ticket: Some(ticket) }
    }

    /// What the user is waiting for.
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
