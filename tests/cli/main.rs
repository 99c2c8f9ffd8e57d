//! Tests of the command line, which run the real binary as a script would. Most tests work in a `Scratch`
//! folder, which is also the program's home. The exit status is 0 if nothing is wrong, 1 for a finding, and 2
//! if the command could not run.

mod apply;
#[cfg(unix)]
mod as_root;
mod commands;
mod conformance;
mod diff;
mod doctor;
mod explain;
mod fleet;
mod following;
mod git;
mod harness;
mod history;
mod import;
mod laptops;
mod layers;
mod limits;
mod merge;
mod models;
mod one_verdict;
mod plan;
mod project;
mod released;
mod rollout;
mod secrets;
#[path = "../support/mod.rs"]
mod support;
mod sync;
mod tickets;
mod verify;
mod wire;
mod writing;

use harness::fixtures::{
    APPLIED_COPY, CATALOG_VARIABLE, ENV_FILE, JOURNAL, TEAM, VERSION_FILE, conformance, conformance_cases,
    sample_journal_sql, utf_16,
};
use harness::json::{items, items_where, model_names, strings_at};
use harness::program::{Ran, program, run_in};
use harness::scratch::Scratch;
use support::Git;
