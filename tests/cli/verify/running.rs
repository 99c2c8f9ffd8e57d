//! Runs the program with an API key in the variable `TEST_KEY`, and checks each time that the key isn't
//! printed.

use std::process::{Command, Stdio};

use super::stand_in::StandIn;
use crate::{Ran, Scratch};

/// This key has no shape that masking would recognise, so Verify itself has to keep it out of the output.
pub const KEY: &str = "plainwordsonly";

/// Runs with no proxy. The arguments are split at spaces.
pub fn run(scratch: &Scratch, arguments: &str) -> Ran {
    run_with_key(crate::program(scratch.0.path()), arguments)
}

/// Runs with `proxy` as the proxy for both http and https.
pub fn run_with_proxy(scratch: &Scratch, arguments: &str, proxy: &StandIn) -> Ran {
    let mut program = crate::program(scratch.0.path());
    program.env("HTTP_PROXY", &proxy.url).env("HTTPS_PROXY", &proxy.url);
    run_with_key(program, arguments)
}

fn run_with_key(mut program: Command, arguments: &str) -> Ran {
    program.env("TEST_KEY", KEY).args(arguments.split(' ')).stdin(Stdio::null());

    let ran = Ran::from(program.output().unwrap());

    assert!(!ran.out.contains(KEY), "{}", ran.out);
    assert!(!ran.err.contains(KEY), "{}", ran.err);
    ran
}
