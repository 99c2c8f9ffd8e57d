//! Tests of files as customers send them: zips, long logs, odd encodings and journals.
//!
//! Reading a file gives one or more "items" of a case, such as one for each member of a zip.

use std::io::{Cursor, Write};
use std::sync::atomic::AtomicBool;

use serde_json::json;

use super::support::{assert_no_faults, case_of, pasted, sample_text};
use super::vectors::all_vectors;
use crate::catalog::document::Document;
use crate::system::journal::PastTasks;
use crate::tools::explain::case_remark::CaseRemark;
use crate::tools::explain::material::limits::MAX_LOG;
use crate::tools::explain::{
    Case, CaseFact, CaseItem, CaseItemKind, Cause, Explanation, FactOrigin, LogPosition, MAX_PASTE,
    Unreadable, read_file,
};
use crate::upstream::eigent::Release;
use crate::upstream::eigent::resume::FailedTask;

const SAMPLING_ERROR: &str = "Error code: 400 - {'error': {'message': \
    \"Unsupported parameter: 'temperature' is not supported with this model.\"}}";

/// Reads a file with this name and content, and asserts that the progress stays between 0 and 1.
fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Vec<CaseItem>, Unreadable> {
    let is_cancelled = AtomicBool::new(false);
    read_file(name, bytes.into(), &is_cancelled, &mut |progress| assert!((0.0..=1.0).contains(&progress)))
}

fn case_with_file(name: &str, bytes: impl Into<Vec<u8>>) -> Case {
    case_of(read(name, bytes).unwrap())
}

/// A zip file with these members, each given by its name and content.
fn zip_of(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A line of Eigent's log, written this many seconds after nine o'clock.
fn log_line(seconds: usize, text: &str) -> String {
    let minute = seconds / 60 % 60;
    let second = seconds % 60;
    format!("[2026-11-02 09:{minute:02}:{second:02}.120] [info] BACKEND: app - {text}\n")
}

/// Lines of a log that hold no error, but are full of words that errors have. About 700 of them make a log
/// long enough to be searched record by record.
fn noise(line_count: usize) -> String {
    let mut log = String::new();
    for step in 0..line_count {
        let request_id = step * 7919;
        let text =
            format!("step {step} reasoning_effort=high max_tokens=4096 id=req_{request_id:x}, errors: 0");
        log.push_str(&log_line(step, &text));
    }
    log
}

/// The names of the zip members that the explanation says were skipped.
fn skipped_members(explanation: &Explanation) -> Vec<&str> {
    let mut names: Vec<&str> = Vec::new();
    for remark in &explanation.remarks {
        if let CaseRemark::PassedOver(name, _reason) = remark {
            names.push(name);
        }
    }
    names
}

#[test]
fn a_zip_gives_its_logs_the_release_the_system_and_the_model() {
    let log = log_line(1, "model_platform=azure, model_type=team-east") + &log_line(2, SAMPLING_ERROR);
    let zip = zip_of(&[
        ("electron-main.log", log.as_bytes()),
        ("electron-userdata-logs.log", log.as_bytes()),
        ("bug_report.txt", b"App version: 1.0.5\nPlatform: win32\n"),
        ("shot.png", b"\x89PNG"),
    ]);
    let case = case_with_file("renamed.bin", zip);
    assert_eq!(case.items().len(), 4);

    let explanation = case.only_explanation();
    assert_eq!(explanation.cause, Cause::SamplingRejected);
    assert_eq!(explanation.times, 1);
    assert_eq!(
        explanation.places,
        [LogPosition { item_index: 0, line: 2 }, LogPosition { item_index: 1, line: 2 }]
    );
    assert_eq!(skipped_members(&explanation), ["shot.png"]);

    let from_bug_report = FactOrigin::Item("bug_report.txt".into());
    assert_eq!(explanation.facts.release, CaseFact { value: Release::V1_0_5, origin: from_bug_report });
    assert_eq!(explanation.facts.scope().unwrap().to_string(), "azure/team-east");

    let overruled = case.under(Release::Newest).on("openai", "").only_explanation().facts;
    assert_eq!(overruled.release.origin, FactOrigin::Chosen);
    assert_eq!(overruled.version, None);
    assert_eq!(overruled.platform.unwrap().origin, FactOrigin::Chosen);
}

#[test]
fn the_version_is_also_taken_from_a_name_or_a_traceback() {
    let zip = zip_of(&[("a.log", SAMPLING_ERROR.as_bytes())]);
    let traceback = format!(r"File C:\\Users\\a\\.eigent\\venvs\\backend-1.0.5\\x.py {SAMPLING_ERROR}");
    let only_a_log_prefix = format!("backend-1.2.3 | {SAMPLING_ERROR}");

    for (case, version) in [
        (case_with_file("eigent-1.0.4-darwin-arm64-1790000000000.log", SAMPLING_ERROR), Some("1.0.4")),
        (case_with_file("eigent-diagnostics-1.0.7-1790000000000.zip", zip), Some("1.0.7")),
        (pasted(&traceback), Some("1.0.5")),
        (pasted(&only_a_log_prefix), None),
    ] {
        assert_eq!(case.only_explanation().facts.version.as_deref(), version);
    }
}

#[test]
fn the_kind_is_told_by_content() {
    let catalog = sample_text("base.json");
    let catalog_cut_short = &catalog.as_bytes()[..900];
    let entry = Document::new(&catalog).entries().next().unwrap().to_value().to_string();
    let report = r#"{"release": "1.0.5", "release_basis": "installed", "catalog": {}, "possible_catalogs": [],
        "findings": []}"#;

    for (bytes, expected) in [
        (catalog.as_bytes(), Ok(CaseItemKind::Catalog)),
        (catalog_cut_short, Ok(CaseItemKind::Catalog)),
        (entry.as_bytes(), Ok(CaseItemKind::Override)),
        (report.as_bytes(), Ok(CaseItemKind::Doctor)),
        (br#"{"error": {"message": "no supported_efforts"}}"#, Ok(CaseItemKind::Log)),
        (b"", Ok(CaseItemKind::Log)),
        (b"SQLite format 3\0", Err(Unreadable::IsJournal)),
        (b"\xff\xd8\xff", Err(Unreadable::Picture)),
        (&[0x80; 99], Err(Unreadable::Binary)),
        (b"PK\x03\x04 cut short", Err(Unreadable::BadZip)),
        (&zip_of(&[]), Err(Unreadable::EmptyZip)),
    ] {
        let kind = read("x.log", bytes).map(|items| items[0].kind());
        assert_eq!(kind, expected, "{}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn a_log_is_read_in_utf_16_and_with_stray_bytes() {
    let mut utf_16 = b"\xff\xfe".to_vec();
    utf_16.extend(SAMPLING_ERROR.encode_utf16().flat_map(u16::to_le_bytes));
    let with_stray_bytes = [b"caf\xe9 \0\0\n", SAMPLING_ERROR.as_bytes()].concat();

    for bytes in [utf_16, with_stray_bytes] {
        assert_eq!(case_with_file("x", bytes).only_explanation().cause, Cause::SamplingRejected);
    }
}

/// A small zip whose directory claims that its one member expands to `size` bytes.
fn zip_claiming_size(size: u32) -> Vec<u8> {
    const DIRECTORY_ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
    const OFFSET_OF_EXPANDED_SIZE: usize = 24;

    let mut zip = zip_of(&[("a.log", b"x")]);
    let start = memchr::memmem::find(&zip, DIRECTORY_ENTRY_SIGNATURE).unwrap() + OFFSET_OF_EXPANDED_SIZE;
    let size_bytes = size.to_le_bytes();
    zip[start..start + size_bytes.len()].copy_from_slice(&size_bytes);
    zip
}

#[test]
fn limits_are_named_and_a_read_can_be_cancelled() {
    let long_paste = " ".repeat(MAX_PASTE + 1);
    assert_eq!(CaseItem::paste(&long_paste).unwrap_err(), Unreadable::LongPaste);

    let zip_bomb = zip_claiming_size(MAX_LOG as u32 + 1);
    assert_eq!(read("a.zip", zip_bomb).unwrap_err(), Unreadable::ExpandsTooFar);

    let is_cancelled = AtomicBool::new(true);
    let result = read_file("a", noise(999).into(), &is_cancelled, &mut |_progress| {});
    assert_eq!(result.unwrap_err(), Unreadable::Cancelled);
}

/// The lines that Eigent logs for one failure, which mention its error three times.
fn logged_failure(seconds: usize) -> String {
    let error = log_line(seconds, &format!("ERROR - {SAMPLING_ERROR}"));
    let traceback = format!("Traceback:\n  File x\nopenai.BadRequestError: {SAMPLING_ERROR}\n");
    let summary = log_line(seconds, &format!("task failed: {SAMPLING_ERROR}"));
    [error, traceback, summary].concat()
}

#[test]
fn one_failure_is_counted_once_however_often_it_is_mentioned() {
    assert_eq!(pasted(&logged_failure(1)).only_explanation().times, 1);

    let two_failures = [logged_failure(1), logged_failure(9)].concat();
    assert_eq!(pasted(&two_failures).only_explanation().times, 2);

    let long_log = [logged_failure(1), noise(999), logged_failure(9), logged_failure(19)].concat();
    assert_eq!(case_with_file("x", long_log).only_explanation().times, 3);

    let one_error_in_two_known_wordings = "Function tools with reasoning_effort are not supported for m-1 \
        in /v1/chat/completions.\nTo use function tools, use /v1/responses.";
    assert_eq!(pasted(one_error_in_two_known_wordings).only_explanation().times, 1);
}

#[test]
fn an_error_deep_in_a_long_log_gets_the_answer_that_it_gets_alone() {
    const LINES_BEFORE_ERROR: usize = 700;
    let noise = noise(LINES_BEFORE_ERROR);

    let mut faults = Vec::new();
    for sample in all_vectors() {
        // This cause comes from a customer's own words, which no log has.
        if sample.expected["cause"] == "no_effect" {
            continue;
        }
        let log = format!("{noise}{}{}", log_line(1, &sample.text), log_line(2, "done"));

        let explanations = case_with_file("x", log).explanations();

        let [explanation] = &explanations[..] else {
            faults.push(format!("several in {}", sample.text));
            continue;
        };
        let cause = explanation.cause;
        let has_right_place = cause == Cause::Unrecognized || explanation.places[0].line > LINES_BEFORE_ERROR;
        if json!(cause) != sample.expected["cause"] || !has_right_place {
            faults.push(format!("{cause:?} in {}", sample.text));
        }
    }
    assert_no_faults(&faults);
}

#[test]
fn lines_are_masked_cut_and_highlighted() {
    let long_start = "é".repeat(9000);
    let secrets = "key sk-proj-FAKE0000000000000000000000000000000000 of ann@acme-corp.com";
    let text = format!("{}{long_start}\t{secrets} {SAMPLING_ERROR}\r\nlast", noise(200));

    let item = read("x", text).unwrap().remove(0);
    let log = item.log().unwrap();
    assert_eq!(log.line_count(), 202);
    assert_eq!(log.mentions()[0].line, 201);

    let [line_before, error_line, last_line] = &log.lines(199..999)[..] else {
        panic!("three lines are left")
    };
    assert!(line_before.highlight.is_none());
    assert!(line_before.text.contains("step 199"));
    assert_eq!(last_line.text, "last");

    let highlighted = &error_line.text[error_line.highlight.clone().unwrap()];
    assert!(highlighted.starts_with("Unsupported parameter: 'temperature"));
    assert!(error_line.text.starts_with('…'));
    assert!(error_line.text.len() < 2100);
    assert!(!error_line.text.contains("FAKE"));
    assert!(!error_line.text.contains("ann"));
}

#[test]
fn a_journals_failures_keep_their_own_models() {
    let on_a_model = FailedTask {
        id: "r".into(),
        failed_at: None,
        message: SAMPLING_ERROR.into(),
        platform: Some("azure".into()),
        model: Some("team-east".into()),
    };
    let without_model = FailedTask {
        message: "invalid_model_capability_catalog".into(),
        platform: None,
        model: None,
        ..on_a_model.clone()
    };
    let journal = CaseItem::journal("j", vec![on_a_model, without_model], Vec::new(), PastTasks::default());

    let explanations = pasted("This task couldn’t continue.").with(journal).explanations();

    let [newer, older] = &explanations[..] else { panic!("{explanations:?}") };
    assert_eq!(newer.cause, Cause::InvalidCatalog);
    assert_eq!(newer.model(), None);
    assert_eq!(older.cause, Cause::SamplingRejected);
    assert_eq!(older.model().as_deref(), Some("team-east"));
}

#[test]
fn an_archive_inside_a_zip_is_named() {
    let inner_zip = zip_of(&[("main.log", b"ERROR: hidden")]);
    let zip = zip_of(&[("inner.zip", &inner_zip), ("old.log.gz", b"\x1f\x8b\x08: ")]);

    let explanation = case_with_file("a.zip", zip).only_explanation();

    assert_eq!(skipped_members(&explanation), ["inner.zip", "old.log.gz"]);
}
