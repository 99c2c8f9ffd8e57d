//! Small files that could make a large answer, or take very much time or memory.

use crate::{Scratch, TEAM, strings_at};

#[test]
fn at_most_a_thousand_problems_are_listed_errors_first() {
    let scratch = Scratch::new();
    // Each empty entry lacks seven keys. The team's own entries come first, and have two warnings.
    let empty_entries = ",{}".repeat(3000);
    let text = TEAM.replace("\n  ]", &format!("{empty_entries}]"));

    let answer = scratch.pipe("check - --format json", &text).json();

    let file = &answer["files"][0];
    assert_eq!(strings_at(&file["diagnostics"], "severity"), ["error"; 1000]);
    assert_eq!(file["errors"], 21_000);
    assert_eq!(file["warnings"], 2);
    assert_eq!(file["unlisted"], 20_002);

    for format in ["text", "github"] {
        let ran = scratch
            .pipe(&format!("check - --format {format}"), &text)
            .assert_out_has("20002");
        assert_eq!(ran.out.matches("missing-key").count(), 1000);
    }
}

#[test]
fn fix_goes_past_the_listed_problems() {
    let scratch = Scratch::new();
    let repeated_efforts = ", \"low\"".repeat(20_000);
    scratch.write("a.json", TEAM.replacen("\"max\"]", &format!("\"max\"{repeated_efforts}]"), 1));

    scratch.run("check a.json --fix").assert_status(0);

    assert_eq!(scratch.read("a.json"), TEAM);
}

#[test]
fn a_huge_name_or_line_makes_a_short_answer() {
    let scratch = Scratch::new();
    let huge = "Ab ".repeat(100_000);
    let huge_name = TEAM.replace("team-batch", &huge);
    let huge_key = TEAM.replacen("model_type", &huge, 1);
    let line_of_curly_quotes = format!("[{}", "\"a”,\\".repeat(100_000));

    for text in [huge_name, huge_key, line_of_curly_quotes] {
        for format in ["text", "json"] {
            let ran = scratch.pipe(&format!("check - --format {format}"), &text).assert_status(1);
            assert!(ran.out.len() < 5000, "{} bytes", ran.out.len());
        }
    }
}

/// These tests watch the program's memory through `/proc`.
#[cfg(target_os = "linux")]
mod memory {
    use std::process::Stdio;
    use std::time::Duration;

    use crate::{Ran, Scratch, TEAM, program};

    const LIMIT_KB: usize = 400_000;

    /// The most memory that a process has used so far, or `None` once it has ended.
    fn peak_memory_kb(process_id: u32) -> Option<usize> {
        let status = std::fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
        let (_, after_label) = status.split_once("VmHWM:")?;
        after_label.split_whitespace().next()?.parse().ok()
    }

    /// Runs the program, and asserts that it stays below the limit all the while.
    fn run_in_little_memory(scratch: &Scratch, arguments: &str) -> Ran {
        let child = program(scratch.root())
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let process_id = child.id();

        std::thread::scope(|scope| {
            let waiter = scope.spawn(|| child.wait_with_output().unwrap());
            while let Some(peak) = peak_memory_kb(process_id) {
                assert!(peak < LIMIT_KB, "{arguments} takes {peak} kB");
                std::thread::sleep(Duration::from_millis(5));
            }
            waiter.join().unwrap().into()
        })
    }

    /// YAML in which each list has nine aliases of the list before it, so the last expands to `9^depth`
    /// values.
    fn nested_aliases(depth: usize) -> String {
        let mut yaml = "a0: &a0 [x,x,x,x,x,x,x,x,x]\n".to_owned();
        for level in 1..depth {
            let aliases = vec![format!("*a{}", level - 1); 9].join(",");
            yaml += &format!("a{level}: &a{level} [{aliases}]\n");
        }
        yaml
    }

    #[test]
    fn small_values_by_the_million_are_rejected_in_little_memory() {
        let scratch = Scratch::new();
        let zeros = "0,".repeat(4 << 20);
        let zeros_as_entries = format!("{{\"models\": [{zeros}0]}}");
        let zeros_as_efforts = TEAM.replacen("[\"low\"", &format!("[{zeros}\"low\""), 1);

        for text in [zeros_as_entries, zeros_as_efforts] {
            scratch.write("a.json", text);
            let ran = run_in_little_memory(&scratch, "check a.json");
            ran.assert_status(1).assert_out_has("too-many-values");
        }
        run_in_little_memory(&scratch, "import base.json a.json").assert_status(2);

        for depth in 5..9 {
            scratch.write("a.yaml", nested_aliases(depth));
            run_in_little_memory(&scratch, "import base.json a.yaml").assert_status(2);
        }
    }
}
