//! Times `explain` on a long log that has one error, near its end.

use std::path::Path;

use fastrand::Rng;

use crate::catalogs::Folder;
use crate::timing::{median_of, milliseconds, modelcap};

const ERROR: &str = "camel - ERROR - openai.BadRequestError: Error code: 400 - {'error': {'message': \
    \"Unsupported value: 'reasoning_effort' does not support 'xhigh' with this model. \
    Supported values are: 'low', 'medium', and 'high'.\", \
    'type': 'invalid_request_error', 'param': 'reasoning_effort', 'code': 'unsupported_value'}}";

const EVENT_APPENDED: &str = "run_journal - INFO - Event appended";

/// Messages that are no errors, though some have words that errors have too.
const ORDINARY_MESSAGES: [&str; 5] = [
    "uvicorn.access - INFO - 127.0.0.1 \"POST /chat HTTP/1.1\" 200",
    "agent - INFO - Creating agent with model_platform=azure model_type=team-reasoning, thinking effort high",
    "toolkit - INFO - Tool call finished: \
     {\"name\": \"read_file\", \"path\": \"C:\\\\work\\\\报告.md\", \"error\": null}",
    "workforce - WARNING - Subtask failed its quality check and is tried again",
    EVENT_APPENDED,
];

pub fn run(folder: &Folder) {
    let small_ms = time_explain(folder, 10_000_000);
    let large_ms = time_explain(folder, 100_000_000);

    println!("explain, a log of 100 MB: {large_ms:.0} ms, {:.1} times 10 MB", large_ms / small_ms);
}

fn time_explain(folder: &Folder, log_bytes: usize) -> f64 {
    let log = log_text(log_bytes);
    let file = folder.write("main.log", &log);
    let error_line_number = log.lines().count() - 1;

    median_of(5, || milliseconds(|| assert_finds_error(&file, error_line_number)))
}

fn assert_finds_error(log_file: &Path, line_number: usize) {
    let output = modelcap("explain").args(["--format", "json"]).arg(log_file).output();
    let answer = output.expect("the program").stdout;

    let expected = format!("\"line\":{line_number}");
    assert!(String::from_utf8_lossy(&answer).contains(&expected), "the error was missed");
}

/// A log of at least `min_bytes`, with the error on its last line but one.
fn log_text(min_bytes: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let mut log = String::new();
    for message in ORDINARY_MESSAGES.iter().cycle() {
        if log.len() >= min_bytes {
            break;
        }
        log += &log_line(message, &mut rng);
    }
    log += &log_line(ERROR, &mut rng);
    log += &log_line(EVENT_APPENDED, &mut rng);
    log
}

/// A line as Eigent logs it, with a random time and id.
fn log_line(message: &str, rng: &mut Rng) -> String {
    let time = format!("2026-10-01 09:{:02}:{:02}", rng.u8(..60), rng.u8(..60));
    let id = rng.u32(..);
    format!("[{time}.000] [info]BACKEND: {time},000 - {message} ({id:08x})\n")
}
