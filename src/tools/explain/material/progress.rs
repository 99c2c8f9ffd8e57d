//! How a long read reports its progress, and learns that the user has cancelled it.

use std::ops::ControlFlow;

/// Is called with the fraction of the work that is done, from 0 to 1. It returns `Break` to cancel the work.
pub type Progress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

/// The [`Progress`] of work that nobody watches or cancels.
pub fn ignore_progress(_fraction: f32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
