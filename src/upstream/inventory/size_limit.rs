//! Limits how much reading one inventory may cost. YAML aliases and LiteLLM's includes let a small file
//! stand for a huge one, so each step takes its cost out of one shared allowance.

use super::{InventoryError, MAX_BYTES};

/// What is left of [`MAX_BYTES`] for one file and its includes.
#[derive(Clone)]
pub struct SizeLimit {
    bytes_left: u64,
}

impl SizeLimit {
    pub fn new() -> Self {
        Self { bytes_left: MAX_BYTES }
    }

    /// Takes `bytes` out of the allowance, or fails if too little is left.
    pub fn spend(&mut self, bytes: u64) -> Result<(), InventoryError> {
        if bytes > self.bytes_left {
            return Err(InventoryError::TooLarge);
        }
        self.bytes_left -= bytes;
        Ok(())
    }
}
