//! The commands that change many entries, each at two sizes.

use std::ffi::OsStr;
use std::path::Path;

use serde_json::json;

use crate::catalogs::{self, Folder};
use crate::commands::{MODELCAP, timed};
use crate::median;

const ENTRIES: usize = 10_000;

pub fn run(folder: &Folder) {
    let all = [
        ("import of 1,000 into 10,000", import as fn(&Folder, usize) -> f64),
        ("set on 1,000 of 10,000", set),
        ("merge of 10,000", merge),
    ];
    for (name, measure) in all {
        let (small, large) = (measure(folder, ENTRIES), measure(folder, 10 * ENTRIES));
        println!(
            "{name}: {small:.0} ms; at ten times the size {large:.0} ms, {:.1} times as long",
            large / small
        );
    }
}

/// Times a command that changes `file`, each time from `start`, and holds it to having put `sign` there so often.
fn changing(file: &Path, start: &str, arguments: &[&OsStr], sign: &str, times: usize) -> f64 {
    let once = |()| {
        std::fs::write(file, start).expect("room for a catalog");
        let time = timed(MODELCAP, arguments, 0);
        assert_eq!(std::fs::read_to_string(file).expect("the result").matches(sign).count(), times);
        time
    };
    median(&[(); 7].map(once))
}

fn import(folder: &Folder, entries: usize) -> f64 {
    let deployment = |n| {
        json!({"name": format!("imported-{n:06}"), "type": "Microsoft.CognitiveServices/accounts/deployments",
            "properties": {"capabilities": {"chatCompletion": "true", "responses": "true"},
                "model": {"format": "OpenAI", "name": "gpt-6-luna"}, "provisioningState": "Succeeded"}})
    };
    let deployments: serde_json::Value = (0..entries / 10).map(deployment).collect();
    let (file, list) =
        (folder.write("changed.json", ""), folder.write("az.json", format!("{deployments:#}")));
    let arguments = ["import".as_ref(), file.as_ref(), list.as_ref(), "--write".as_ref()];
    changing(&file, &catalogs::text(entries), &arguments, r#""model_type": "imported-"#, entries / 10)
}

fn set(folder: &Folder, entries: usize) -> f64 {
    let file = folder.write("changed.json", "");
    let mut arguments = vec!["set".as_ref(), file.as_os_str()];
    arguments.extend(["*/team-deployment-*7", "--default-effort", "low", "--allow-breaking"].map(OsStr::new));
    changing(&file, &catalogs::text(entries), &arguments, r#""default_effort": "low""#, entries / 10)
}

/// Each side has edited a tenth of the entries.
fn merge(folder: &Folder, entries: usize) -> f64 {
    let text = catalogs::text(entries);
    let edited = |digit: char| text.replace(&format!("{digit}-r1\""), &format!("{digit}-r2\""));
    let (base, theirs) = (folder.of(entries), folder.write("theirs.json", edited('8')));
    let ours = folder.write("changed.json", "");
    let arguments = ["merge".as_ref(), base.as_ref(), ours.as_ref(), theirs.as_ref()];
    changing(&ours, &edited('7'), &arguments, "-r2\"", entries / 5)
}
