//! Stopwatches and statistics that all parts share. Every time is in milliseconds.

use std::process::{Command, Stdio};
use std::time::Instant;

pub const BYTES_PER_MEGABYTE: f64 = 1e6;

/// The path of the command-line program.
pub const MODELCAP: &str = env!("CARGO_BIN_EXE_modelcap");

/// The command `modelcap SUBCOMMAND`, to which the caller adds the other arguments.
pub fn modelcap(subcommand: &str) -> Command {
    let mut command = Command::new(MODELCAP);
    command.arg(subcommand);
    command
}

/// How long `work` takes.
pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// How long a whole process takes, with its output thrown away. Checking its exit status makes sure that it
/// did the work that is meant to be measured.
pub fn time_process(command: &mut Command, expected_status: i32) -> f64 {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    milliseconds(|| {
        let status = command.status().expect("the program");
        assert_eq!(status.code(), Some(expected_status), "{command:?}");
    })
}

/// The sample below which this share of the samples lies. A share of 0.95 gives the 95th percentile.
pub fn quantile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * share) as usize]
}

pub fn median(samples: &[f64]) -> f64 {
    quantile(samples, 0.5)
}

/// Calls `measure` this many times, and returns the median of its results.
pub fn median_of(sample_count: usize, mut measure: impl FnMut() -> f64) -> f64 {
    let samples: Vec<f64> = (0..sample_count).map(|_| measure()).collect();
    median(&samples)
}
