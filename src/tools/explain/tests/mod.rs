//! The conformance cases, whose answers are model-labelled, and what the other tests share.

mod fixes;
mod material;
mod phrasings;
mod properties;
mod resume;
mod tickets;

use serde_json::Value;

use super::finding::{OtherTopic, RejectedBy};
use super::*;
use crate::base::redact::{self, Shown};
use crate::base::report::Markup;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::upstream::eigent::{Catalog, Entry, Release, Rules, Scope};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance");

fn catalog_text(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/eigent/catalogs/{name}")).unwrap()
}

fn catalog(name: &str) -> Piece {
    Piece::document(name, Document::new(catalog_text(name)))
}

struct Vector {
    text: String,
    catalog: Option<Piece>,
    expect: Value,
}

fn vectors() -> Vec<Vector> {
    let vector = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["input"]["text"].as_str().unwrap().to_owned();
        Vector {
            text,
            catalog: case["input"]["catalog"].as_str().map(catalog),
            expect: case["expect"].clone(),
        }
    };
    let files = ["errors", "errors-reported", "errors-missed", "errors-missed-2"]
        .map(|name| std::fs::read_to_string(format!("{FOLDER}/{name}.jsonl")).unwrap());
    files.iter().flat_map(|file| file.lines()).map(vector).collect()
}

fn pasted(text: &str) -> Case {
    Piece::paste(text).unwrap().into_iter().fold(Case::default(), Case::with)
}

fn asked(symptom: Symptom, platform: &str, model: &str) -> Case {
    Case::default().on(platform, model).showing(symptom)
}

fn named(name: &str, text: &str) -> Piece {
    Piece::document(name, Document::new(text))
}

fn parsed(name: &str) -> Catalog {
    Document::new(catalog_text(name)).preview()
}

fn luna_on(platform: &str, model: &str) -> Entry {
    Rules::newest()
        .built_in()
        .get(&Scope::new("openai", "gpt-6-luna"))
        .unwrap()
        .renamed(platform, model)
}

fn text_of(revision: &str, entries: &[Entry]) -> String {
    format!("{:#}", serde_json::json!({"schema_version": 1, "revision": revision, "models": entries}))
}

fn file_of(entries: &[Entry]) -> Piece {
    named("theirs.json", &text_of("r.1", entries))
}

impl Case {
    fn on(mut self, platform: &str, model: &str) -> Self {
        (self.chosen.platform, self.chosen.model) = (platform.to_owned(), model.to_owned());
        self
    }

    fn under(mut self, release: Release) -> Self {
        self.chosen.release = Some(release);
        self
    }

    fn showing(mut self, symptom: Symptom) -> Self {
        self.chosen.symptom = Some(symptom);
        self
    }

    fn running(mut self, base: &str) -> Self {
        self.chosen.base = Some(base.to_owned());
        self
    }

    fn with(mut self, piece: Piece) -> Self {
        self.add(piece);
        self
    }

    fn all(&self) -> Vec<Explanation> {
        self.explain(Rules::newest())
    }

    #[track_caller]
    fn only(&self) -> Explanation {
        let mut all = self.all();
        assert_eq!(all.len(), 1, "{:#?}", all.iter().map(|one| &one.finding).collect::<Vec<_>>());
        assert_sound(&all[0]);
        all.remove(0)
    }
}

/// With every fix in it.
fn reply(explanation: &Explanation) -> Shown {
    explanation.reply_with(Markup::Text, |_| true)
}

/// What is wrong with the answer to `text`, a form of the vector's own. Nothing private may come out.
fn fault(vector: &Vector, text: &str) -> Option<String> {
    let case = vector.catalog.iter().cloned().fold(pasted(text), Case::with);
    let [explanation] = &case.all()[..] else {
        return Some(format!(
            "{:?} in\n{text}",
            case.all().iter().map(|one| &one.finding).collect::<Vec<_>>()
        ));
    };
    assert_sound(explanation);
    let json = explanation.to_json();
    if let Some((key, _)) = vector
        .expect
        .as_object()
        .unwrap()
        .iter()
        .find(|(key, expected)| json[key] != **expected)
    {
        return Some(format!("{key} is {} in\n{text}", json[key]));
    }
    let log = case.pieces()[0].log().unwrap();
    let shown = Shown::join(log.lines(0..log.line_count()).into_iter().map(|line| line.text), "\n");
    let all = format!("{explanation:?}{json}{}{shown}", explanation.reply_with(Markup::Markdown, |_| true));
    let leak = ["proj-FAKE", "api03-FAKE", &"0".repeat(26), "example"]
        .into_iter()
        .find(|private| all.contains(private))
        .map(str::to_owned);
    let leak = leak.or(json.to_string().contains(redact::MASK).then(|| json.to_string()));
    leak.map(|leak| format!("{leak} in\n{shown}\nfrom\n{text}"))
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{} faults\n\n{}", faults.len(), faults[..faults.len().min(40)].join("\n\n"));
}

fn assert_sound(explanation: &Explanation) {
    let has_reply = explanation.fixes.iter().any(|fix| fix.is_in_reply);
    assert!(explanation.why().ends_with(['.', '?']) && has_reply, "{:?}", explanation.finding);
    for fix in &explanation.fixes {
        assert!(!fix.text().split([' ', ',', '.']).any(|word| word == "none"), "{fix:?}");
        if let Some(file) = fix.attachment() {
            assert!(Checked::of(&Document::new(&file.text), Rules::newest()).accepted().is_some(), "{fix:?}");
        }
    }
}

#[test]
fn every_vector_passes() {
    assert_none(vectors().iter().filter_map(|vector| fault(vector, &vector.text)));
}

#[test]
fn a_providers_vectors_are_also_read_from_their_facts_alone() {
    let is_providers = |vector: &Vector| {
        vector.expect["cause"] == "unrecognized"
            || !["responses_not_stored", "no_effect"]
                .map(Value::from)
                .contains(&vector.expect["cause"])
                && !vector.text.contains("***.enabled")
                && matches!(
                    pasted(&vector.text).only().refused_by,
                    Some(RejectedBy::Provider | RejectedBy::Gateway)
                )
    };
    assert_none(vectors().into_iter().filter(is_providers).filter_map(|vector| {
        let cause = read::by_facts_alone(&vector.text)
            .first()
            .map(|finding| finding.cause)
            .unwrap_or_default();
        (vector.expect["cause"] != serde_json::json!(cause)).then(|| format!("{cause:?} in {}", vector.text))
    }));
}

#[test]
fn a_log_lists_each_error_once_and_the_last_first() {
    let vectors = &vectors()[9..20];
    let log: Vec<_> = vectors.iter().chain(vectors).map(|vector| vector.text.as_str()).collect();
    let all = pasted(&log.join("\n")).all();
    let mut expected: Vec<_> = vectors.iter().rev().map(|vector| vector.expect["cause"].clone()).collect();
    let mut causes: Vec<_> = all.iter().map(|one| serde_json::json!(one.cause)).collect();
    expected.dedup();
    causes.dedup();
    assert_eq!(causes, expected);
    assert!(all.iter().all(|one| one.places.len() >= 2));
}

impl Explanation {
    /// The fix in the reply.
    #[track_caller]
    fn lead(&self) -> &Fix {
        self.fixes
            .iter()
            .find(|fix| fix.is_in_reply && fix.request().is_none())
            .expect("a fix")
    }

    /// The catalog that the reply announces.
    #[track_caller]
    fn attached(&self) -> Catalog {
        Document::new(&self.lead().attachment().expect("an attachment").text).preview()
    }
}
