//! Whole processes, beside Python's `json` and check-jsonschema.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::catalogs::{self, Folder};
use crate::{median, milliseconds};

pub const MODELCAP: &str = env!("CARGO_BIN_EXE_modelcap");

/// Times `json.loads` alone: not Python's start, the reading, or freeing the result.
const LOADS: &str = "import json, sys, time
text = open(sys.argv[1], encoding='utf-8').read()
start = time.perf_counter()
value = json.loads(text)
print((time.perf_counter() - start) * 1e3)";

pub fn timed(program: &str, arguments: &[&OsStr], status: i32) -> f64 {
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    milliseconds(|| assert_eq!(command.status().expect("the program").code(), Some(status)))
}

/// The number that a command prints last.
fn printed(command: &mut Command) -> f64 {
    let output = command.output().expect("python3 and GNU time");
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    text.lines().last().and_then(|line| line.parse().ok()).expect("a number")
}

fn peak_bytes(file: &Path) -> f64 {
    1024.0 * printed(Command::new("time").args(["-f", "%M", MODELCAP, "check"]).arg(file))
}

/// `check` as text on 10,000 entries, with its problems at the end, where they cost most to locate.
fn problems(folder: &Folder) {
    let clean = catalogs::text(10_000);
    let with = |count: usize, old: &str, new: &str| {
        let from = clean.rmatch_indices(old).nth(count - 1).expect("enough entries").0;
        clean[..from].to_owned() + &clean[from..].replace(old, new)
    };
    let wrong_default = |count| with(count, r#""default_effort": "medium""#, r#""default_effort": "most""#);
    let cases = [
        ("no problem", clean.clone(), 0),
        ("one warning", with(1, r#""model_platform": "azure""#, r#""model_platform": "grok""#), 0),
        ("one error", wrong_default(1), 1),
        ("1,000 errors", wrong_default(1000), 1),
    ];
    let plain = folder.of(10_000);
    for (name, text, status) in cases {
        let file = folder.write("problems.json", text);
        let (loads, checked): (Vec<_>, Vec<_>) = (0..21)
            .map(|_| (loads(&plain), timed(MODELCAP, &["check".as_ref(), file.as_ref()], status)))
            .unzip();
        let (checked, peak) = (median(&checked), peak_bytes(&file));
        println!(
            "check, 10,000 entries, {name}: {checked:.0} ms, {:.2} times json.loads",
            checked / median(&loads)
        );
        println!("  in {:.0} MB, {:.1} times the file", peak / 1e6, peak / clean.len() as f64);
    }
}

fn loads(file: &Path) -> f64 {
    printed(Command::new("python3").args(["-c", LOADS]).arg(file))
}

pub fn run(folder: &Folder) {
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("catalogs/built-in.json");
    let times = |arguments: &[&OsStr]| median(&[(); 101].map(|()| timed(MODELCAP, arguments, 0)));
    let (checked, started) = (times(&["check".as_ref(), built_in.as_ref()]), times(&["--version".as_ref()]));
    println!("check, the built-in catalog: {checked:.1} ms, of which starting takes {started:.1}");
    problems(folder);
    let (small, large) = (folder.of(10_000), folder.of(100_000));
    let bumped = folder.write("bumped.json", catalogs::text(10_000).replacen(catalogs::REVISION, "next", 1));
    let check = |file: &Path, status| timed(MODELCAP, &["check".as_ref(), file.as_ref()], status);
    let mut samples: [Vec<f64>; 4] = Default::default();
    // In turns, so that a busy moment hits all alike.
    for _ in 0..21 {
        samples[0].push(loads(&small));
        samples[1].push(check(&small, 0));
        samples[2].push(timed(MODELCAP, &["diff".as_ref(), small.as_ref(), bumped.as_ref()], 1));
        samples[3].push(check(&large, 0));
    }
    let [loads, checked, diffed, checked_large] = samples.map(|samples| median(&samples));
    let bytes = |file: &Path| file.metadata().expect("the catalog").len() as f64;
    println!("json.loads, 10,000 entries ({:.1} MB): {loads:.0} ms", bytes(&small) / 1e6);
    println!("diff, 10,000 entries: {diffed:.0} ms, {:.2} times json.loads", diffed / loads);
    println!("check, 100,000 entries: {checked_large:.0} ms, {:.1} times 10,000", checked_large / checked);

    let huge = folder.write("huge.json", "");
    std::fs::File::create(&huge)
        .and_then(|file| file.set_len(129 << 20))
        .expect("a sparse file");
    println!("refusing 129 MiB: {:.0} ms, {:.0} MB", check(&huge, 2), peak_bytes(&huge) / 1e6);

    if Command::new("check-jsonschema").arg("--version").output().is_err() {
        return println!("check-jsonschema is not installed");
    }
    let schema = folder
        .write("schema.json", Command::new(MODELCAP).arg("schema").output().expect("the schema").stdout);
    let arguments = ["--schemafile".as_ref(), schema.as_os_str(), small.as_ref()];
    println!(
        "check-jsonschema, 10,000 entries: {:.0} ms",
        median(&[(); 3].map(|()| timed("check-jsonschema", &arguments, 0)))
    );
}
