//! Builders for cases and catalogs, and checks that Explain's tests share.
//!
//! A test usually reads like `pasted(text).on("azure", "east").with(catalog).only_explanation()`.

use serde_json::{Value, json};

use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::tools::explain::diagnosis::Diagnosis;
use crate::tools::explain::fix::CustomerStep;
use crate::tools::explain::{Case, CaseItem, Explanation, Fix, Symptom};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Entry, Release, Rules, Scope};

pub const CONFORMANCE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance");

/// The most faults that a failing test prints.
const MAX_FAULTS_SHOWN: usize = 40;

/// The text of one of the sample catalogs, such as `base.json`.
pub fn sample_text(name: &str) -> String {
    std::fs::read_to_string(format!("{CONFORMANCE_FOLDER}/eigent/catalogs/{name}")).unwrap()
}

/// A sample catalog as a file that the customer sent.
pub fn sample_item(name: &str) -> CaseItem {
    file_item(name, &sample_text(name))
}

/// The valid entries of a sample catalog.
pub fn sample_catalog(name: &str) -> Catalog {
    parse_catalog(&sample_text(name))
}

pub fn parse_catalog(text: &str) -> Catalog {
    Document::new(text).valid_catalog()
}

/// A catalog or an override that the customer sent under this name.
pub fn file_item(name: &str, text: &str) -> CaseItem {
    CaseItem::document(name, Document::new(text))
}

/// The text of a catalog with this revision and these entries.
pub fn catalog_text(revision: &str, entries: &[Entry]) -> String {
    format!("{:#}", json!({"schema_version": 1, "revision": revision, "models": entries}))
}

/// A catalog of the customer's with only these entries.
pub fn catalog_with(entries: &[Entry]) -> CaseItem {
    file_item("theirs.json", &catalog_text("r.1", entries))
}

/// A copy of the built-in entry for `gpt-6-luna`, under other names.
pub fn luna_entry(platform: &str, model: &str) -> Entry {
    let luna = Rules::newest().built_in().get(&Scope::new("openai", "gpt-6-luna")).unwrap();
    luna.renamed(platform, model)
}

/// A JSON object as the contents of the Model Parameters box.
pub fn parameters(object: &Value) -> Config {
    object.as_object().unwrap().clone()
}

pub fn case_of(items: impl IntoIterator<Item = CaseItem>) -> Case {
    let mut case = Case::default();
    for item in items {
        case.add(item);
    }
    case
}

/// A case with only this pasted text.
pub fn pasted(text: &str) -> Case {
    case_of(CaseItem::paste(text).unwrap())
}

/// A case without any items, for which the engineer has chosen the symptom and the model.
pub fn asked(symptom: Symptom, platform: &str, model: &str) -> Case {
    Case::default().on(platform, model).showing(symptom)
}

impl Case {
    /// Chooses the platform and the model. An empty name leaves that one unset.
    pub(super) fn on(mut self, platform: &str, model: &str) -> Self {
        self.chosen.platform = platform.to_owned();
        self.chosen.model = model.to_owned();
        self
    }

    /// Chooses the release.
    pub(super) fn under(mut self, release: Release) -> Self {
        self.chosen.release = Some(release);
        self
    }

    /// Chooses the symptom.
    pub(super) fn showing(mut self, symptom: Symptom) -> Self {
        self.chosen.symptom = Some(symptom);
        self
    }

    /// Chooses the model that the deployment runs.
    pub(super) fn running(mut self, base: &str) -> Self {
        self.chosen.base = Some(base.to_owned());
        self
    }

    pub(super) fn with(mut self, item: CaseItem) -> Self {
        self.add(item);
        self
    }

    pub(super) fn explanations(&self) -> Vec<Explanation> {
        self.explain(Rules::newest())
    }

    /// The case's explanation, after asserting that there is exactly one and that it is sound.
    #[track_caller]
    pub(super) fn only_explanation(&self) -> Explanation {
        let mut explanations = self.explanations();
        assert_eq!(explanations.len(), 1, "{:#?}", diagnoses(&explanations));

        let explanation = explanations.remove(0);
        assert_sound(&explanation);
        explanation
    }
}

impl Explanation {
    /// The one fix in the reply that isn't a request, if there is one.
    pub(super) fn find_reply_fix(&self) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.is_in_reply && fix.request().is_none())
    }

    /// The same, where the test expects one.
    #[track_caller]
    pub(super) fn reply_fix(&self) -> &Fix {
        self.find_reply_fix().expect("a fix")
    }

    /// The catalog that is attached to the reply.
    #[track_caller]
    pub(super) fn attached_catalog(&self) -> Catalog {
        parse_catalog(&self.reply_fix().attachment().expect("an attachment").text)
    }
}

pub fn diagnoses(explanations: &[Explanation]) -> Vec<&Diagnosis> {
    explanations.iter().map(|explanation| &explanation.diagnosis).collect()
}

pub fn reply_with_every_fix(explanation: &Explanation) -> Shown {
    explanation.reply_with(Markup::Text, |_fix| true)
}

/// What the Model Parameters box holds once the customer has followed the fix.
pub fn parameters_after(fix: &Fix, mut parameters: Config) -> Config {
    for step in &fix.steps {
        let CustomerStep::Parameters { edits, .. } = step else { continue };
        for edit in edits {
            edit.apply(&mut parameters);
        }
    }
    parameters
}

/// Asserts what must hold for every explanation: it has a reason and something to reply, it never advises the
/// effort `none`, which Eigent lacks, and Eigent accepts every catalog that it attaches.
pub fn assert_sound(explanation: &Explanation) {
    assert!(explanation.why().ends_with(['.', '?']), "{:?}", explanation.diagnosis);
    assert!(explanation.fixes.iter().any(|fix| fix.is_in_reply), "{:?}", explanation.diagnosis);

    for fix in &explanation.fixes {
        let advises_none = fix.text().split([' ', ',', '.']).any(|word| word == "none");
        assert!(!advises_none, "{fix:?}");

        if let Some(file) = fix.attachment() {
            let checked = CheckedCatalog::of(&Document::new(&file.text), Rules::newest());
            assert!(checked.accepted().is_some(), "{fix:?}");
        }
    }
}

/// Fails with all the faults that a test has collected, so that one run shows more than the first.
#[track_caller]
pub fn assert_no_faults(faults: &[String]) {
    let shown = &faults[..faults.len().min(MAX_FAULTS_SHOWN)];
    assert!(faults.is_empty(), "{} faults\n\n{}", faults.len(), shown.join("\n\n"));
}
