//! The figures of `docs/performance.md`.
//!
//! `cargo bench` runs every part that it can. `cargo bench --bench speed -- PART` runs one of `commands`,
//! `fleet`, `plan`, `history`, `verify`, `explain`, `keystroke` and `window`, and `-- generate N` prints a catalog of N entries.

mod catalogs;
mod commands;
mod explain;
mod fleet;
mod history;
mod keystroke;
mod plan;
#[path = "../../tests/support/mod.rs"]
mod support;
mod verify;
mod window;

use std::time::Instant;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate", entries] => print!("{}", catalogs::text(entries.parse().expect("a number of entries"))),
        [kind @ ("empty-window" | "bare-window")] => window::empty(kind == "bare-window"),
        ref parts => {
            let catalogs = catalogs::Folder::new();
            let all = [
                ("commands", commands::run as fn(&catalogs::Folder)),
                ("fleet", fleet::run),
                ("plan", plan::run),
                ("history", history::run),
                ("verify", verify::run),
                ("explain", explain::run),
                ("keystroke", keystroke::run),
                ("window", window::run),
            ];
            for (_, run) in all.into_iter().filter(|(name, _)| parts.is_empty() || parts.contains(name)) {
                run(&catalogs);
            }
        }
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn quantile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * share) as usize]
}

fn median(samples: &[f64]) -> f64 {
    quantile(samples, 0.5)
}
