//! Runs Verify on several deployments at a time, and slows them all down when one meets a rate limit.
//!
//! A *lane* is a thread that *probes* one deployment after another, which means sending it test requests.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::answer::Event;
use super::connection::Cancelled;

/// How often a waiting thread checks whether the user has cancelled.
pub(super) const CANCEL_POLL_INTERVAL: Duration = Duration::from_millis(25);
const MAX_LANES: usize = 6;

/// Probes the deployment with the given index, and passes its events to the given function.
type ProbeByIndex<'a> = dyn Fn(usize, &mut dyn FnMut(Event)) + Sync + 'a;

/// The state that all lanes of a run share.
pub(super) struct Pace<'a> {
    cancel: &'a AtomicBool,
    start: Instant,
    /// Nothing is sent until this many milliseconds after `start`.
    paused_until_ms: AtomicU64,
    /// Only a lane with a number below this one takes another deployment.
    open_lanes: AtomicUsize,
}

impl<'a> Pace<'a> {
    pub fn new(cancel: &'a AtomicBool) -> Self {
        Self {
            cancel,
            start: Instant::now(),
            paused_until_ms: AtomicU64::new(0),
            open_lanes: AtomicUsize::new(MAX_LANES),
        }
    }

    pub fn check_cancel(&self) -> Result<(), Cancelled> {
        if self.cancel.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Pauses every lane, and closes the open lane with the highest number. That lane still finishes its
    /// deployment.
    pub fn slow_down(&self, pause: Duration) {
        let pause_end_ms = (self.start.elapsed() + pause).as_millis() as u64;
        self.paused_until_ms.fetch_max(pause_end_ms, Ordering::Relaxed);

        // The last lane stays open, so the update is meant to fail for it.
        let one_fewer = |lanes| if lanes > 1 { Some(lanes - 1) } else { None };
        let _ = self.open_lanes.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_fewer);
    }

    /// Holds up only the calling lane.
    pub fn sleep(&self, duration: Duration) -> Result<(), Cancelled> {
        let start = Instant::now();
        while start.elapsed() < duration {
            self.check_cancel()?;
            std::thread::sleep(CANCEL_POLL_INTERVAL);
        }
        Ok(())
    }

    /// Blocks until any pause from [`Self::slow_down`] is over.
    pub fn wait_out_pause(&self) -> Result<(), Cancelled> {
        while (self.start.elapsed().as_millis() as u64) < self.paused_until_ms.load(Ordering::Relaxed) {
            self.check_cancel()?;
            std::thread::sleep(CANCEL_POLL_INTERVAL);
        }
        self.check_cancel()
    }

    /// Calls `probe` on the lanes' threads, once for each index below `deployment_count`. The events reach
    /// `on_event` on this thread, each with its deployment's index.
    pub fn run_in_lanes(
        &self,
        deployment_count: usize,
        probe: &ProbeByIndex,
        on_event: &mut dyn FnMut(usize, Event),
    ) {
        let next_index = &AtomicUsize::new(0);
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            for lane in 0..MAX_LANES.min(deployment_count) {
                let sender = sender.clone();
                scope.spawn(move || self.run_lane(lane, next_index, deployment_count, probe, &sender));
            }

            // The loop below ends when the last sender is gone, so only the lanes may hold one.
            drop(sender);
            for (index, event) in receiver {
                on_event(index, event);
            }
        });
    }

    /// Probes one deployment after another, until none is left or this lane is closed.
    fn run_lane(
        &self,
        lane: usize,
        next_index: &AtomicUsize,
        deployment_count: usize,
        probe: &ProbeByIndex,
        sender: &mpsc::Sender<(usize, Event)>,
    ) {
        while lane < self.open_lanes.load(Ordering::Relaxed) {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            if index >= deployment_count {
                return;
            }
            probe(index, &mut |event| {
                // Sending fails only if the receiving thread has panicked.
                sender.send((index, event)).ok();
            });
        }
    }
}
