//! The history of a catalog with many commits.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::catalogs::{self, Folder};
use crate::commands::{MODELCAP, timed};
use crate::median;

/// Each commit changes two entries that lie far apart.
pub fn run(folder: &Folder) {
    let repository = folder.0.path().join("history");
    Command::new("git").args(["init", "-q", "-b", "main"]).arg(&repository).status().expect("git");
    let mut import = Command::new("git")
        .current_dir(&repository)
        .args(["fast-import", "--quiet"])
        .stdin(Stdio::piped())
        .spawn()
        .expect("git");
    let mut catalog: serde_json::Value = serde_json::from_str(&catalogs::text(200)).expect("a catalog");
    for commit in 0..500 {
        for at in [commit % 200, (commit * 7 + 100) % 200] {
            catalog["models"][at]["revision"] = format!("r{commit}").into();
        }
        let text = format!("{catalog:#}");
        let head = format!(
            "commit refs/heads/main\ncommitter A <a@example.com> {} +0000\ndata 4\nEdit",
            1_700_000_000 + commit
        );
        writeln!(
            import.stdin.as_mut().expect("a pipe"),
            "{head}\nM 100644 inline models.json\ndata {}\n{text}",
            text.len()
        )
        .expect("a commit");
    }
    import.wait().expect("the commits");
    let file = repository.join("models.json");
    std::fs::write(&file, format!("{catalog:#}")).expect("the file");
    let arguments: [&OsStr; 2] = ["history".as_ref(), file.as_ref()];
    println!(
        "the history of 500 commits of 200 entries: {:.0} ms",
        median(&[(); 7].map(|()| timed(MODELCAP, &arguments, 0)))
    );
}
