//! The script that the pre-commit framework runs, `packaging/pre-commit-hook`.

use std::path::Path;

use serde_json::Value;

use super::{BUILT_IN, CATALOG_REVISION, EAST_REVISION};
use crate::Scratch;

const HOOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/pre-commit-hook");

/// Runs the hook for a commit that is about to be made, and returns its exit status.
fn hook_before_commit(scratch: &Scratch, arguments: &str) -> i32 {
    hook_on_commits_since(scratch, "", arguments)
}

/// Runs the hook on the commits from `from_ref` to `main`, as CI does, and returns its exit status.
fn hook_on_commits_since(scratch: &Scratch, from_ref: &str, arguments: &str) -> i32 {
    let program_folder = Path::new(env!("CARGO_BIN_EXE_modelcap")).parent().unwrap();
    let search_path = format!("{}:{}", program_folder.display(), std::env::var("PATH").unwrap());

    let mut hook = scratch.git().command(HOOK);
    hook.env("PATH", search_path)
        .env("HOME", scratch.path(""))
        .env("PRE_COMMIT_FROM_REF", from_ref)
        .env("PRE_COMMIT_TO_REF", "main")
        .args(arguments.split(' '));
    hook.output().unwrap().status.code().unwrap()
}

#[test]
fn the_hook_fails_a_breaking_commit_that_is_made_already_and_a_bare_entry() {
    let scratch = Scratch::new().with_team("models.json");
    let git = scratch.git();
    let diff = "diff --against HEAD models.json";

    // A first commit is held against the built-in catalog.
    git.run("init -b main");
    scratch.edit("models.json", CATALOG_REVISION, "ours-1");
    assert_eq!(hook_before_commit(&scratch, diff), 1);
    git.commit();

    // A breaking change that is committed shows only in a range of commits.
    scratch.edit("models.json", EAST_REVISION, "r2");
    git.commit();
    assert_eq!(hook_before_commit(&scratch, diff), 0);
    assert_eq!(hook_on_commits_since(&scratch, "HEAD~", diff), 1);

    // A range can't be judged unless its end is checked out.
    git.run("checkout -q HEAD~");
    assert_eq!(hook_on_commits_since(&scratch, "HEAD", diff), 2);

    // A file with one bare entry is no catalog. It passes only where the hook is told to expect an override.
    let built_in: Value = serde_json::from_str(BUILT_IN).unwrap();
    scratch.write("models2.json", built_in["models"][0].to_string());
    assert_eq!(hook_before_commit(&scratch, "check models2.json"), 1);
    assert_eq!(hook_before_commit(&scratch, "diff --against HEAD models2.json"), 1);
    assert_eq!(hook_before_commit(&scratch, "check --kind override models2.json"), 0);
}
