//! Times `check` and `diff` as whole processes. For comparison, it also times Python's `json.loads` and, if
//! it is installed, check-jsonschema. It needs python3 and GNU time.

use std::path::Path;
use std::process::Command;

use crate::catalogs::{self, Folder};
use crate::timing::{BYTES_PER_MEGABYTE, MODELCAP, median, median_of, modelcap, time_process};

/// How often each measurement on a large catalog is repeated. Measurements that are compared take turns, so
/// that a busy moment slows them all alike.
const ROUNDS: usize = 21;

/// Prints the milliseconds of `json.loads` alone, without Python's start, the reading, or freeing the result.
const JSON_LOADS_SCRIPT: &str = "import json, sys, time
text = open(sys.argv[1], encoding='utf-8').read()
start = time.perf_counter()
value = json.loads(text)
print((time.perf_counter() - start) * 1e3)";

pub fn run(folder: &Folder) {
    check_built_in_catalog();
    check_catalogs_with_problems(folder);
    check_and_diff_large_catalogs(folder);
    check_file_past_the_limit(folder);
    run_check_jsonschema(folder);
}

fn check_built_in_catalog() {
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("catalogs/built-in.json");

    let check_ms = median_of(101, || time_check(&built_in, 0));
    let start_ms = median_of(101, || time_process(Command::new(MODELCAP).arg("--version"), 0));

    println!("check, the built-in catalog: {check_ms:.1} ms, of which starting takes {start_ms:.1}");
}

/// A catalog of 10,000 entries, and the exit status that `check` gives for it.
struct CheckCase {
    name: &'static str,
    text: String,
    status: i32,
}

/// The problems are at the end of the file, where they cost most to locate.
fn check_catalogs_with_problems(folder: &Folder) {
    let clean = catalogs::text(10_000);
    let with_warning = replace_last(&clean, 1, r#""model_platform": "azure""#, r#""model_platform": "grok""#);
    let with_errors =
        |count| replace_last(&clean, count, r#""default_effort": "medium""#, r#""default_effort": "most""#);
    let cases = [
        CheckCase { name: "no problem", text: clean.clone(), status: 0 },
        CheckCase { name: "one warning", text: with_warning, status: 0 },
        CheckCase { name: "one error", text: with_errors(1), status: 1 },
        CheckCase { name: "1,000 errors", text: with_errors(1000), status: 1 },
    ];
    let clean_file = folder.write_catalog(10_000);

    for CheckCase { name, text, status } in cases {
        let file = folder.write("problems.json", text);
        let mut loads_samples = Vec::new();
        let mut check_samples = Vec::new();
        for _ in 0..ROUNDS {
            loads_samples.push(time_json_loads(&clean_file));
            check_samples.push(time_check(&file, status));
        }

        let check_ms = median(&check_samples);
        let times_loads = check_ms / median(&loads_samples);
        println!("check, 10,000 entries, {name}: {check_ms:.0} ms, {times_loads:.2} times json.loads");

        let peak_bytes = peak_bytes_of_check(&file);
        let times_the_file = peak_bytes / clean.len() as f64;
        println!("  in {:.0} MB, {times_the_file:.1} times the file", peak_bytes / BYTES_PER_MEGABYTE);
    }
}

/// Replaces the last `count` occurrences of `old`.
fn replace_last(text: &str, count: usize, old: &str, new: &str) -> String {
    let (start, _) = text.rmatch_indices(old).nth(count - 1).expect("enough entries");
    let (unchanged, end) = text.split_at(start);
    format!("{unchanged}{}", end.replace(old, new))
}

fn check_and_diff_large_catalogs(folder: &Folder) {
    let small = folder.write_catalog(10_000);
    let large = folder.write_catalog(100_000);
    // A new top-level revision changes every entry's digest.
    let bumped = folder.write("bumped.json", catalogs::text(10_000).replacen(catalogs::REVISION, "next", 1));

    let mut loads_samples = Vec::new();
    let mut small_samples = Vec::new();
    let mut diff_samples = Vec::new();
    let mut large_samples = Vec::new();
    for _ in 0..ROUNDS {
        loads_samples.push(time_json_loads(&small));
        small_samples.push(time_check(&small, 0));
        diff_samples.push(time_process(modelcap("diff").arg(&small).arg(&bumped), 1));
        large_samples.push(time_check(&large, 0));
    }

    let loads_ms = median(&loads_samples);
    let small_ms = median(&small_samples);
    let diff_ms = median(&diff_samples);
    let large_ms = median(&large_samples);
    let small_megabytes = small.metadata().expect("the catalog").len() as f64 / BYTES_PER_MEGABYTE;
    println!("json.loads, 10,000 entries ({small_megabytes:.1} MB): {loads_ms:.0} ms");
    println!("diff, 10,000 entries: {diff_ms:.0} ms, {:.2} times json.loads", diff_ms / loads_ms);
    println!("check, 100,000 entries: {large_ms:.0} ms, {:.1} times 10,000", large_ms / small_ms);
}

/// The limit for a catalog is 128 MiB.
fn check_file_past_the_limit(folder: &Folder) {
    let path = folder.path().join("huge.json");
    let file = std::fs::File::create(&path).expect("a file");
    file.set_len(129 * 1024 * 1024).expect("a sparse file");

    let check_ms = time_check(&path, 2);
    let peak_megabytes = peak_bytes_of_check(&path) / BYTES_PER_MEGABYTE;

    println!("refusing 129 MiB: {check_ms:.0} ms, {peak_megabytes:.0} MB");
}

fn run_check_jsonschema(folder: &Folder) {
    if Command::new("check-jsonschema").arg("--version").output().is_err() {
        println!("check-jsonschema is not installed");
        return;
    }
    let schema = folder.write("schema.json", modelcap("schema").output().expect("the schema").stdout);
    let mut validate = Command::new("check-jsonschema");
    validate.arg("--schemafile").arg(schema).arg(folder.write_catalog(10_000));

    let validate_ms = median_of(3, || time_process(&mut validate, 0));

    println!("check-jsonschema, 10,000 entries: {validate_ms:.0} ms");
}

fn time_check(file: &Path, expected_status: i32) -> f64 {
    time_process(modelcap("check").arg(file), expected_status)
}

fn time_json_loads(file: &Path) -> f64 {
    last_number_printed(Command::new("python3").args(["-c", JSON_LOADS_SCRIPT]).arg(file))
}

fn peak_bytes_of_check(file: &Path) -> f64 {
    // For `%M`, GNU time prints the peak memory in KiB.
    let kibibytes = last_number_printed(Command::new("time").args(["-f", "%M", MODELCAP, "check"]).arg(file));
    kibibytes * 1024.0
}

/// Runs a command, and reads its last line as a number. Standard error counts as coming last.
fn last_number_printed(command: &mut Command) -> f64 {
    let output = command.output().expect("python3 and GNU time");
    let bytes = [output.stdout, output.stderr].concat();
    let text = String::from_utf8_lossy(&bytes);
    let last_line = text.lines().last().expect("some output");
    last_line.parse().expect("a number")
}
