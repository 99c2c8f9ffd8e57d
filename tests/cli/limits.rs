//! Small files that could make a large answer, or take very long.

use crate::{Scratch, TEAM};

#[test]
fn at_most_a_thousand_problems_are_listed_errors_first() {
    let text = TEAM.replace("\n  ]", &format!("{}]", ",{}".repeat(3000)));
    let scratch = Scratch::new();
    let file = &scratch.pipe("check - --format json", &text).json()["files"][0];
    let listed = file["diagnostics"].as_array().unwrap();
    assert!(listed.len() == 1000 && listed.iter().all(|problem| problem["severity"] == "error"));
    assert_eq!([&file["errors"], &file["warnings"], &file["unlisted"]], [21_000, 2, 20_002]);
    for format in ["text", "github"] {
        let out = scratch.pipe(&format!("check - --format {format}"), &text).out;
        assert!(out.matches("missing-key").count() == 1000 && out.contains("20002 more problems"));
    }
}

#[test]
fn fix_goes_past_the_listed_problems() {
    let scratch = Scratch::new();
    scratch.write("a.json", TEAM.replacen("\"max\"]", &format!("\"max\"{}]", ", \"low\"".repeat(20_000)), 1));
    assert_eq!((scratch.run("check a.json --fix").status, scratch.read("a.json")), (0, TEAM.to_owned()));
}

#[test]
fn a_huge_name_or_line_makes_a_short_answer() {
    let huge = "Ab ".repeat(100_000);
    let curled = format!("[{}", "\"a”,\\".repeat(100_000));
    for text in [TEAM.replace("team-batch", &huge), TEAM.replacen("model_type", &huge, 1), curled] {
        for format in ["text", "json"] {
            let ran = Scratch::new().pipe(&format!("check - --format {format}"), &text);
            assert!(ran.status == 1 && ran.out.len() < 5000, "{}", ran.out.len());
        }
    }
}

/// The program's status and output, when it may have no more than 400 MB of memory.
#[cfg(target_os = "linux")]
fn within_400_mb(scratch: &Scratch, arguments: &str) -> crate::Ran {
    let mut command = crate::program(scratch.0.path());
    let child = command
        .args(arguments.split(' '))
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let status = format!("/proc/{}/status", child.id());
    let peak_kb = || {
        let text = std::fs::read_to_string(&status).ok()?;
        text.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<usize>().ok()
    };
    std::thread::scope(|scope| {
        let ran = scope.spawn(|| child.wait_with_output().unwrap().into());
        while let Some(peak) = peak_kb() {
            assert!(peak < 400_000, "{arguments} takes {peak} kB");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        ran.join().unwrap()
    })
}

#[cfg(target_os = "linux")]
#[test]
fn small_values_by_the_million_are_refused_in_little_memory() {
    let (scratch, zeros) = (Scratch::new(), "0,".repeat(4 << 20));
    for text in
        [format!("{{\"models\": [{zeros}0]}}"), TEAM.replacen("[\"low\"", &format!("[{zeros}\"low\""), 1)]
    {
        scratch.write("a.json", text);
        let ran = within_400_mb(&scratch, "check a.json");
        assert!(ran.status == 1 && ran.out.contains("too-many-values"), "{}", ran.out);
    }
    assert_eq!(within_400_mb(&scratch, "import base.json a.json").status, 2);
    for levels in 5..9 {
        let level = |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","));
        scratch.write(
            "a.yaml",
            format!("a0: &a0 [x,x,x,x,x,x,x,x,x]\n{}", String::from_iter((1..levels).map(level))),
        );
        assert_eq!(within_400_mb(&scratch, "import base.json a.yaml").status, 2);
    }
}
