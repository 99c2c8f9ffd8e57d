//! Forty right entries of three levels, against a stand-in on loopback that takes 0.2 s for an answer.

#[path = "../../src/tools/verify/tests/stand_in.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod stand_in;

use std::ffi::OsStr;
use std::process::Command;

use stand_in::{Response, StandIn};

use crate::catalogs::Folder;
use crate::commands::{MODELCAP, timed};

pub fn run(folder: &Folder) {
    let server = StandIn::start(|request| {
        std::thread::sleep(std::time::Duration::from_millis(200));
        Response::three_levels(request)
    });
    let (catalog, names) = (folder.0.path().join("forty.json"), (0..40).map(|n| format!("team-{n}")));
    let mut add = Command::new(MODELCAP);
    add.arg("add")
        .arg(&catalog)
        .arg("azure")
        .args(names)
        .args(["--like", "azure/gpt-6-sol"])
        .output()
        .expect("the program");
    let arguments = ["verify", "azure", "team-*", "--url", &server.url, "--catalog"].map(OsStr::new);
    let took = timed(MODELCAP, &[&arguments[..], &[catalog.as_ref()]].concat(), 0);
    println!("verifying 40 entries: {} requests in {:.1} s", server.requests().len(), took / 1e3);
}
