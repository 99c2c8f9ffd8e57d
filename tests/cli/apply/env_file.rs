//! How `modelcap use` treats Eigent's `.env`. That file holds the user's API keys, so `use` changes one line
//! of it and shows none of the others.

use super::laptop;
use crate::{CATALOG_VARIABLE, ENV_FILE};

/// Eigent rewrites the lines between these two.
const BLOCK_START: &str = "# === MCP INTEGRATION ENV START ===\n";
const BLOCK_END: &str = "# === MCP INTEGRATION ENV END ===\n";

/// The file name of the applied copy, by which Modelcap's line can be found.
const COPY_NAME: &str = "model_capabilities.json";

#[test]
fn an_earlier_value_comes_back_beside_keys_that_were_added_since() {
    let scratch = laptop();
    let original = format!("export {CATALOG_VARIABLE} = \"/gone/old.json\" # team\nA=1\n");
    scratch.write(ENV_FILE, &original);

    scratch.assert_verdict("use team.json", 0, "safe");
    assert_eq!(scratch.read(ENV_FILE).matches(CATALOG_VARIABLE).count(), 1);

    scratch.write(ENV_FILE, scratch.read(ENV_FILE) + "B=2\n");
    scratch.run("use --undo --allow-breaking").assert_status(0);
    assert_eq!(scratch.read(ENV_FILE), original + "B=2\n");
}

#[cfg(unix)]
#[test]
fn the_env_keeps_its_mode_and_a_new_one_is_private() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let scratch = laptop();
    let env_file = scratch.path(ENV_FILE);
    let mode = || env_file.metadata().unwrap().permissions().mode() & 0o777;

    scratch.run("use team.json").assert_status(0);
    assert_eq!(mode(), 0o600);

    scratch.run("use --undo").assert_status(0);
    assert!(!env_file.exists());

    scratch.write(ENV_FILE, super::ENV_WITH_KEY);
    set_permissions(&env_file, Permissions::from_mode(0o640)).unwrap();
    scratch.run("use team.json").assert_status(0);
    assert_eq!(mode(), 0o640);
}

#[test]
fn the_line_stays_outside_the_block_that_eigent_rewrites() {
    let old_value_in_block = format!("{BLOCK_START}{CATALOG_VARIABLE}=/old.json\n{BLOCK_END}");
    let block_without_end = format!("A=1\n{BLOCK_START}B=2\n");

    for original in [old_value_in_block, block_without_end] {
        let scratch = laptop();
        scratch.write(ENV_FILE, &original);

        scratch.run("use team.json").assert_status(0);

        let text = scratch.read(ENV_FILE);
        let (_, after_start) = text.split_once(BLOCK_START).unwrap();
        let block = after_start.split(BLOCK_END).next().unwrap();
        assert!(text.contains(COPY_NAME), "{text}");
        assert!(!block.contains(COPY_NAME), "{text}");

        scratch.run("use --undo --allow-breaking").assert_status(0);
        assert_eq!(scratch.read(ENV_FILE), original);
    }
}

#[test]
fn a_line_that_got_into_the_block_is_moved_out_without_a_restart() {
    let scratch = laptop();
    scratch.run("use team.json").assert_status(0);
    let line = scratch.read(ENV_FILE);
    scratch.write(ENV_FILE, format!("{BLOCK_START}{line}{BLOCK_END}"));

    let answer = scratch.run_as_json("use").json();

    assert_eq!(answer["restart"], false);
    assert_eq!(scratch.read(ENV_FILE), format!("{BLOCK_START}{BLOCK_END}{line}"));
}

#[test]
fn a_key_that_ran_into_the_variable_is_never_printed() {
    let missing_line_end = "/srv/m.jsonDB_PASS=hunter2\n";
    let missing_quote = "\"/srv/m.json\nDB_PASS=hunter2\nNAME=\"\n";

    for value in [missing_line_end, missing_quote] {
        let scratch = laptop();
        scratch.write(ENV_FILE, format!("{CATALOG_VARIABLE}={value}"));

        for command in ["doctor", "use team.json", "use --undo --dry-run", "use --undo --allow-breaking"] {
            scratch.run_as_json(command).assert_hides("hunter2");
        }
    }
}
