use super::*;
use crate::base::redact::source::{masked, secret_spans};
use crate::base::report::Severity;
use crate::catalog::document::Document;
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::upstream::eigent::{FileKind, Rules};
use crate::upstream::models::Models;

fn clean() -> String {
    TEAM.replace("sol-unconfirmed", "sol-1")
}

fn codes(text: &str) -> Vec<&'static str> {
    Report::of(&Document::new(text), Rules::newest())
        .problems
        .iter()
        .map(|problem| problem.finding.code.as_str())
        .collect()
}

/// One slip gives one problem, whose fix gives back the clean file. Returns whether that fix is certain.
fn mends(right: &str, wrong: &str, code: &str) -> bool {
    let mut document = Document::new(clean().replacen(right, wrong, 1));
    assert_eq!(codes(document.text()), [code], "{wrong}");
    let problem = Report::of(&document, Rules::newest()).problems.remove(0);
    document.apply(&problem.splice(&document, Rules::newest()).unwrap());
    assert_eq!(document.text(), clean(), "{wrong}");
    problem.has_certain_fix()
}

#[test]
fn slips_with_one_meaning_have_certain_fixes() {
    for (right, wrong, code) in [
        ("\"max\"]", "\"max\",]", "trailing-comma"),
        ("\"models\": [", "\"models\": [ // ours", "comment"),
        ("  \"models\"", "  /* ours */\n  \"models\"", "comment"),
        ("\"openai\"", "“openai”", "curly-quotes"),
        ("\"openai\"", "\"openai”", "curly-quotes"),
        ("\"openai\"", "'openai'", "single-quotes"),
        ("{\n", "```json\n{\n", "markdown-fence"),
        ("\"models\"", "models", "unquoted-key"),
        ("\"openai\",", "\"openai\"", "missing-comma"),
        ("null", "None", "python-literal"),
        (": 1", ":\u{a0}1", "odd-space"),
        ("{\n", "{\n  \"$schema\": \"x\",\n", "unknown-key"),
        (": 1", ": \"1\"", "bad-version"),
        ("\"high\", ", "\"High\", ", "bad-effort"),
        ("\"max\"]", "\"ultra\"]", "bad-effort"),
        ("\"high\": ", "\"High\": ", "bad-effort"),
        ("\"max\"]", "\"max\", \"low\"]", "repeated-effort"),
        ("model_type", "modelType", "unknown-key"),
        ("\"reasoning.effort\"", "\"reasoning_effort\"", "bad-parameter"),
        ("\"responses\"\n", "\"Responses\"\n", "bad-transport"),
    ] {
        assert!(mends(right, wrong, code), "{wrong}");
    }
}

#[test]
fn guesses_and_whatever_moves_a_digest_are_left_to_the_user() {
    for (right, wrong, code) in [
        ("supported_efforts", "suported_efforts", "unknown-key"),
        ("\"medium\", ", "\"meduim\", ", "bad-effort"),
        ("\"max\"]", "\"max\", \"none\"]", "bad-effort"),
        ("        \"high\": \"high\",\n", "", "mapping-missing"),
        ("\"team-batch\"", "\" team-batch\"", "padded-name"),
        ("\"team-batch-1\"", "\"team batch 1\"", "bad-revision"),
        ("\"default_effort\"", "\"default_effort\": \"low\",\n      \"default_effort\"", "duplicate-key"),
        (",\n        \"responses\": \"reasoning.effort\"", "", "transport-not-declared"),
    ] {
        assert!(!mends(right, wrong, code), "{wrong}");
    }
}

#[test]
fn all_problems_are_reported_at_once_with_their_places() {
    let text = clean()
        .replacen("\"high\", ", "\"High\", ", 1)
        .replace("team-batch\"", "TEAM-LUNA-EAST\"");
    let report = Report::of(&Document::new(text), Rules::newest());
    let places: Vec<_> = report
        .problems
        .iter()
        .map(|p| (p.finding.code, p.position.line, p.position.column))
        .collect();
    assert_eq!(
        places,
        [(Code::BadEffort, 10, 46), (Code::DuplicateEntry, 131, 21), (Code::DuplicateEntry, 172, 21)]
    );
    assert!(report.problems[1].finding.message.contains("line 172"));
}

#[test]
fn what_eigent_accepts_in_vain_is_a_warning() {
    assert_eq!(codes(&clean()), [""; 0]);
    assert_eq!(codes(TEAM), ["unconfirmed-revision"; 2]);
    assert_eq!(codes(&OVERRIDE.replace("\"azure\"", "\"grok\"")), ["platform-alias"]);
    assert_eq!(codes(&OVERRIDE.replace("\"laptop-luna\"", "\"/models/m.gguf\"")), ["location-in-name"]);
    for name in ["/home/ann/m.gguf", "hf//Users/Ann/m", "~/m", r"c:\\users\\ann\\m"] {
        assert_eq!(
            codes(&OVERRIDE.replace("\"laptop-luna\"", &format!("\"{name}\""))),
            ["home-path-in-name"],
            "{name}"
        );
    }
    assert_eq!(codes(&OVERRIDE.replace("\"laptop-luna\"", "\"/Users/Shared/m\"")), ["location-in-name"]);
    assert_eq!(
        codes(&OVERRIDE.replace("\"laptop-luna\"", "\"sk-proj-FAKE00000000000000000000000000\"")),
        ["secret-in-name"]
    );
    assert_eq!(codes(r#"{"schema_version": 1, "revision": "r", "models": []}"#), ["missing-built-in"]);
}

#[test]
fn a_file_of_the_other_kind_is_named_as_such() {
    for (text, kind) in
        [(TEAM, FileKind::Override), (OVERRIDE, FileKind::Override), (OVERRIDE, FileKind::Catalog)]
    {
        let report =
            Report::of(&Document::read(text.to_owned(), Default::default(), Some(kind)), Rules::newest());
        assert_eq!(report.problems.iter().map(|p| p.finding.code).collect::<Vec<_>>(), [Code::WrongKind]);
    }
    assert_eq!(codes(&format!("{{\"model_capability\": {TEAM}}}")), ["wrong-kind"]);
}

#[test]
fn an_unknown_key_is_named_unless_it_may_be_a_token() {
    let is_named = |key: &str| {
        let text = clean().replacen("\"model_type\"", &format!("\"{key}\": 1, \"model_type\""), 1);
        Report::of(&Document::new(text), Rules::newest())
            .problems
            .remove(0)
            .finding
            .message
            .contains(key)
    };
    for name in ["maxTokens", "context_128k", "model_type2", "x0"] {
        assert!(is_named(name), "{name}");
    }
    for token in ["a1b2c3d4e5f6", "pin_4821", "xKq7TzRwPmLd", "sk-abcdefghijklmnopqrstuvw1"] {
        assert!(!is_named(token), "{token}");
    }
}

#[test]
fn an_entry_that_its_client_cannot_use_is_a_warning_with_a_fix_that_works() {
    for (platform, code, fails) in [
        ("gemini", "client-fails", 1),
        ("sglang", "client-fails", 1),
        ("anthropic", "client-fails", 1),
        ("mistral", "client-fails", 1),
        ("aws-bedrock-converse", "effort-dropped", 0),
        ("azur", "unknown-platform", 1),
    ] {
        let names = "\"azure\",\n      \"model_type\": \"team-luna-east\"";
        let mut document = Document::new(clean().replace(names, &names.replace("azure", platform)));
        let report = Report::of(&document, Rules::newest());
        assert_eq!((codes(document.text()), report.failing_entries), (vec![code], fails), "{platform}");
        document.apply(&report.problems[0].splice(&document, Rules::newest()).unwrap());
        assert_eq!(codes(document.text()), [""; 0], "{platform}");
    }
    for (platform, found) in
        [("anthropic", &["effort-dropped"][..]), ("mistral", &["client-fails"]), ("gemini", &[])]
    {
        let chat_only = "\"azure\",\n      \"model_type\": \"team-batch\"";
        assert_eq!(codes(&clean().replace(chat_only, &chat_only.replace("azure", platform))), found);
    }
}

#[test]
fn entries_that_ran_together_are_parted() {
    let text = clean();
    let names = |name: &str| {
        format!(
            "\"revision\": \"{name}-1\",\n      \"model_platform\": \"azure\",\n      \"model_type\": \"{name}\","
        )
    };
    let joined = ["team-batch", "b", "c"].map(names).join("\n      ");
    let mut document = Document::new(text.replace(&names("team-batch"), &joined));
    assert_eq!(codes(document.text()), ["swallowed-entry"]);
    assert_eq!(fix_all(&mut document, Rules::newest()), 0);
    let problem = Report::of(&document, Rules::newest()).problems.remove(0);
    document.apply(&problem.splice(&document, Rules::newest()).unwrap());
    let last = &text[text.rfind("    {\n").unwrap()..text.rfind("\n  ]").unwrap()];
    assert_eq!(
        document.text(),
        text.replace(
            last,
            &["team-batch", "b", "c"]
                .map(|name| last.replace("team-batch", name))
                .join(",\n")
        )
    );
}

#[test]
fn an_entry_past_the_limit_still_has_its_problems() {
    let text = clean().replacen("\"models\": [", &format!("\"models\": [{}", "{},".repeat(200)), 1);
    let document = Document::new(text.replace("\"team-batch\"", "\" team-luna-east\""));
    let report = Report::of(&document, Rules::newest());
    assert_eq!((report.problems.len(), report.unlisted()), (MAX_LISTED, 403));
    let own: Vec<_> = report
        .of_entry(&document, 208, Rules::newest(), Models::built_in())
        .iter()
        .map(|problem| problem.finding.code)
        .collect();
    assert_eq!(own, [Code::DuplicateEntry, Code::PaddedName]);
    assert_eq!([207, 208].map(|index| report.severity_of(index)), [None, Some(Severity::Error)]);
}

#[test]
fn a_value_is_hidden_whatever_stands_between_it_and_its_key() {
    for member in [
        r#""api_key" = "hunter2""#,
        r#""api_key" "hunter2""#,
        "password=hunter2",
        r#""token" => "hunter2""#,
        "secret: x:hunter2",
        "\"api_key\":\n\"hunter2\"",
    ] {
        let text = format!("{{\"model_type\": \"a\", {member}, \"revision\": \"r1\"}}");
        let shown = masked(&text, 0..text.len(), &secret_spans(&text));
        assert!(!shown.contains("hunter2") && shown.contains("\"r1\""), "{shown}");
    }
    assert_eq!(codes(&clean().replace("team-batch-1", &"0123456789".repeat(4))), [""; 0]);
}
