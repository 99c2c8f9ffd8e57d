//! Times `verify` on forty entries that are all correct. The endpoint is a mock server on loopback, which
//! takes 0.2 s for each answer.

#[path = "../../src/tools/verify/tests/stand_in.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod stand_in;

use std::time::Duration;

use stand_in::{Response, StandIn};

use crate::catalogs::Folder;
use crate::timing::{modelcap, time_process};

pub fn run(folder: &Folder) {
    let server = StandIn::start(|request| {
        std::thread::sleep(Duration::from_millis(200));
        Response::taking_three_efforts(request)
    });

    // Sol's entry has the same three efforts that the server takes.
    let catalog = folder.path().join("forty.json");
    let names = (0..40).map(|number| format!("team-{number}"));
    let mut add = modelcap("add");
    add.arg(&catalog).arg("azure").args(names).args(["--like", "azure/gpt-6-sol"]);
    add.output().expect("the program");

    let mut verify = modelcap("verify");
    verify
        .args(["azure", "team-*", "--url", &server.url, "--catalog"])
        .arg(&catalog);
    let seconds = time_process(&mut verify, 0) / 1e3;

    println!("verifying 40 entries: {} requests in {seconds:.1} s", server.requests().len());
}
