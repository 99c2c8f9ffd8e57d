//! Asking several deployments at a time, and slowing them all when one meets a rate limit.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::run::Cancelled;

/// How soon Cancel is noticed.
pub(super) const POLL: Duration = Duration::from_millis(25);
const AT_A_TIME: usize = 6;

pub(super) struct Pace<'a> {
    cancel: &'a AtomicBool,
    start: Instant,
    /// Milliseconds from the start, before which nothing is sent.
    paused_until: AtomicU64,
    lanes: AtomicUsize,
}

impl<'a> Pace<'a> {
    pub fn new(cancel: &'a AtomicBool) -> Self {
        Self { cancel, start: Instant::now(), paused_until: 0.into(), lanes: AT_A_TIME.into() }
    }

    pub fn check_cancel(&self) -> Result<(), Cancelled> {
        if self.cancel.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Pauses every lane, and closes one once its deployment is done.
    pub fn slow_down(&self, pause: Duration) {
        self.paused_until
            .fetch_max((self.start.elapsed() + pause).as_millis() as u64, Ordering::Relaxed);
        let _ = self
            .lanes
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |lanes| (lanes > 1).then(|| lanes - 1));
    }

    /// Holds up this lane alone.
    pub fn sleep(&self, time: Duration) -> Result<(), Cancelled> {
        let start = Instant::now();
        while start.elapsed() < time {
            self.check_cancel()?;
            std::thread::sleep(POLL);
        }
        Ok(())
    }

    pub fn wait_for_turn(&self) -> Result<(), Cancelled> {
        while (self.start.elapsed().as_millis() as u64) < self.paused_until.load(Ordering::Relaxed) {
            self.check_cancel()?;
            std::thread::sleep(POLL);
        }
        self.check_cancel()
    }

    /// Calls `work` for each number below `count`. What that sends reaches `receive` on this thread.
    pub fn each<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, &dyn Fn(T)) + Sync,
        receive: impl FnMut(T),
    ) {
        let (next, (sender, received)) = (&AtomicUsize::new(0), mpsc::channel());
        std::thread::scope(|scope| {
            for lane in 0..AT_A_TIME.min(count) {
                let (sender, work) = (sender.clone(), &work);
                let take = move || {
                    (lane < self.lanes.load(Ordering::Relaxed)).then(|| next.fetch_add(1, Ordering::Relaxed))
                };
                scope.spawn(move || {
                    std::iter::from_fn(take)
                        .take_while(|&at| at < count)
                        .for_each(|at| work(at, &|it| _ = sender.send(it)))
                });
            }
            drop(sender);
            received.into_iter().for_each(receive);
        });
    }
}
