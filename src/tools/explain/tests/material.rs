//! Files as customers send them.

use std::io::{Cursor, Write};
use std::sync::atomic::AtomicBool;

use super::*;
use crate::tools::explain::material::limits::MAX_LOG;
use crate::upstream::eigent::resume::FailedTask;

const ERROR: &str = "Error code: 400 - {'error': {'message': \"Unsupported parameter: 'temperature' is not supported with this model.\"}}";

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Vec<Piece>, Unreadable> {
    read_file(name, bytes.into(), &AtomicBool::new(false), &mut |done| assert!((0.0..=1.0).contains(&done)))
}

fn case_of(name: &str, bytes: impl Into<Vec<u8>>) -> Case {
    read(name, bytes).unwrap().into_iter().fold(Case::default(), Case::with)
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn record(second: usize, text: &str) -> String {
    format!("[2026-11-02 09:{:02}:{:02}.120] [info] BACKEND: app - {text}\n", second / 60 % 60, second % 60)
}

/// Long enough to be searched by record, and full of words that draw attention.
fn noise(lines: usize) -> String {
    (0..lines)
        .map(|n| {
            record(
                n,
                &format!("step {n} reasoning_effort=high max_tokens=4096 id=req_{:x}, errors: 0", n * 7919),
            )
        })
        .collect()
}

#[test]
fn a_zip_gives_its_logs_the_release_the_system_and_the_model() {
    let log = record(1, "model_platform=azure, model_type=team-east") + &record(2, ERROR);
    let members: [(&str, &[u8]); 4] = [
        ("electron-main.log", log.as_bytes()),
        ("electron-userdata-logs.log", log.as_bytes()),
        ("bug_report.txt", b"App version: 1.0.5\nPlatform: win32\n"),
        ("shot.png", b"\x89PNG"),
    ];
    let case = case_of("renamed.bin", zipped(&members));
    let found = case.only();
    assert_eq!((case.pieces().len(), found.cause, found.times), (4, Cause::SamplingRejected, 1));
    assert!(found.notes()[0].starts_with("shot.png was passed over"));
    assert_eq!(found.places, [LogPosition { piece: 0, line: 2 }, LogPosition { piece: 1, line: 2 }]);
    assert_eq!(
        found.facts.release,
        CaseFact { value: Release::V1_0_5, origin: FactOrigin::Piece("bug_report.txt".into()) }
    );
    assert_eq!(found.facts.selection().unwrap().scope().to_string(), "azure/team-east");

    let changed = case.under(Release::Newest).on("openai", "").only().facts;
    assert_eq!(
        (changed.release.origin, changed.version, changed.platform.unwrap().origin),
        (FactOrigin::Chosen, None, FactOrigin::Chosen)
    );
}

#[test]
fn the_version_is_also_taken_from_a_name_or_a_traceback() {
    let version = |case: Case| case.only().facts.version.unwrap_or_default();
    assert_eq!(version(case_of("eigent-1.0.4-darwin-arm64-1790000000000.log", ERROR)), "1.0.4");
    assert_eq!(
        version(case_of(
            "eigent-diagnostics-1.0.7-1790000000000.zip",
            zipped(&[("a.log", ERROR.as_bytes())])
        )),
        "1.0.7"
    );
    assert_eq!(
        version(pasted(&format!(r"File C:\\Users\\a\\.eigent\\venvs\\backend-1.0.5\\x.py {ERROR}"))),
        "1.0.5"
    );
    assert_eq!(version(pasted(&format!("backend-1.2.3 | {ERROR}"))), "");
}

#[test]
fn the_kind_is_told_by_content() {
    let kind = |bytes: &[u8]| read("x.log", bytes).map(|pieces| pieces[0].kind());
    let text = catalog_text("base.json");
    let entry = Document::new(&text).entries().next().unwrap().to_value().to_string();
    let doctor = r#"{"release": "1.0.5", "release_basis": "installed", "catalog": {}, "possible_catalogs": [],
        "findings": []}"#;
    let wide: Vec<_> = ERROR.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, expected) in [
        (text.as_bytes(), Ok(PieceKind::Catalog)),
        (&text.as_bytes()[..900], Ok(PieceKind::Catalog)),
        (entry.as_bytes(), Ok(PieceKind::Override)),
        (doctor.as_bytes(), Ok(PieceKind::Doctor)),
        (br#"{"error": {"message": "no supported_efforts"}}"#, Ok(PieceKind::Log)),
        (b"", Ok(PieceKind::Log)),
        (b"SQLite format 3\0", Err(Unreadable::IsJournal)),
        (b"\xff\xd8\xff", Err(Unreadable::Picture)),
        (&[0x80; 99], Err(Unreadable::Binary)),
        (b"PK\x03\x04 cut short", Err(Unreadable::BadZip)),
        (&zipped(&[]), Err(Unreadable::EmptyZip)),
    ] {
        assert_eq!(kind(bytes), expected, "{}", String::from_utf8_lossy(bytes));
    }
    for bytes in [[b"\xff\xfe", &wide[..]].concat(), [b"caf\xe9 \0\0\n", ERROR.as_bytes()].concat()] {
        assert_eq!(case_of("x", bytes).only().cause, Cause::SamplingRejected);
    }
}

#[test]
fn limits_are_named_and_a_read_can_be_cancelled() {
    assert!(
        Piece::paste(&" ".repeat(MAX_PASTE + 1))
            .unwrap_err()
            .to_string()
            .contains("1 MiB")
    );
    let mut bomb = zipped(&[("a.log", b"x")]);
    let size = memchr::memmem::find(&bomb, b"PK\x01\x02").unwrap() + 24;
    bomb[size..size + 4].copy_from_slice(&(MAX_LOG as u32 + 1).to_le_bytes());
    assert_eq!(read("a.zip", bomb).unwrap_err(), Unreadable::ExpandsTooFar);
    assert_eq!(
        read_file("a", noise(999).into(), &AtomicBool::new(true), &mut |_| {}).unwrap_err(),
        Unreadable::Cancelled
    );
}

#[test]
fn one_failure_is_counted_once_however_often_it_is_told() {
    let failure = |second| {
        record(second, &format!("ERROR - {ERROR}"))
            + &format!("Traceback:\n  File x\nopenai.BadRequestError: {ERROR}\n")
            + &record(second, &format!("task failed: {ERROR}"))
    };
    assert_eq!(pasted(&failure(1)).only().times, 1);
    assert_eq!(pasted(&(failure(1) + &failure(9))).only().times, 2);
    assert_eq!(case_of("x", failure(1) + &noise(999) + &failure(9) + &failure(19)).only().times, 3);
    let two_templates = "Function tools with reasoning_effort are not supported for m-1 in /v1/chat/completions.\nTo use function tools, use /v1/responses.";
    assert_eq!(pasted(two_templates).only().times, 1);
}

#[test]
fn an_error_deep_in_a_long_log_gets_the_answer_that_it_gets_alone() {
    let noise = noise(700);
    assert_none(
        vectors()
            .iter()
            .filter(|vector| vector.expect["cause"] != "no_effect")
            .filter_map(|vector| {
                let log = format!("{noise}{}{}", record(1, &vector.text), record(2, "done"));
                let [found] = &case_of("x", log).all()[..] else {
                    return Some(format!("several in {}", vector.text));
                };
                let is_placed = found.cause == Cause::Unrecognized || found.places[0].line > 700;
                (serde_json::json!(found.cause) != vector.expect["cause"] || !is_placed)
                    .then(|| format!("{:?} in {}", found.cause, vector.text))
            }),
    );
}

#[test]
fn lines_are_masked_cut_and_highlighted() {
    let secret = "key sk-proj-FAKE0000000000000000000000000000000000 of ann@acme-corp.com";
    let text = format!("{}{}\t{secret} {ERROR}\r\nlast", noise(200), "é".repeat(9000));
    let piece = read("x", text).unwrap().remove(0);
    let log = piece.log().unwrap();
    assert_eq!((log.line_count(), log.mentions()[0].line), (202, 201));
    let [before, line, last] = &log.lines(199..999)[..] else { panic!() };
    assert!(before.highlight.is_none() && before.text.contains("step 199") && last.text == "last");
    assert!(line.text[line.highlight.clone().unwrap()].starts_with("Unsupported parameter: 'temperature"));
    assert!(
        line.text.starts_with('…')
            && line.text.len() < 2100
            && !line.text.contains("FAKE")
            && !line.text.contains("ann")
    );
}

#[test]
fn a_journals_failures_keep_their_own_models() {
    let failed = |message: &str, model: Option<&str>| FailedTask {
        at: None,
        id: "r".into(),
        message: message.into(),
        platform: model.map(|_| "azure".into()),
        model: model.map(str::to_owned),
    };
    let journal = Piece::journal(
        "j",
        vec![failed(ERROR, Some("team-east")), failed("invalid_model_capability_catalog", None)],
        Vec::new(),
        Default::default(),
    );
    let all = pasted("This task couldn’t continue.").with(journal).all();
    let read: Vec<_> = all.iter().map(|one| (one.cause, one.model())).collect();
    assert_eq!(read, [(Cause::InvalidCatalog, None), (Cause::SamplingRejected, Some("team-east".into()))]);
}

#[test]
fn an_archive_inside_a_zip_is_named() {
    let inner = zipped(&[("main.log", b"ERROR: hidden")]);
    let notes = case_of("a.zip", zipped(&[("inner.zip", &inner), ("old.log.gz", b"\x1f\x8b\x08: ")]))
        .only()
        .notes();
    assert!(
        notes[0].starts_with("inner.zip was passed over") && notes[1].starts_with("old.log.gz was"),
        "{notes:?}"
    );
}
