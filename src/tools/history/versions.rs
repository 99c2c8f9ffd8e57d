//! Parses and checks one version of a catalog file after another, as git hands them over.
//!
//! A *digest* is a hash of an entry, which must stay the same for an interrupted task to resume.

use std::sync::Arc;

use crate::base::json::{MarkedVersions, Splice};
use crate::base::redact::Shown;
use crate::base::text::Encoding;
use crate::catalog::check::{CheckedCatalog, Checker, ProblemReport};
use crate::catalog::document::Document;
use crate::catalog::plan::BaselineVersion;
use crate::system::files::{ReadError, Text};
use crate::upstream::eigent::{Catalog, FileKind, Rules};

/// One version of the file, without its text. A clone is cheap.
#[derive(Clone)]
pub struct Snapshot {
    /// The checked file. If it has git's conflict markers, its entries are those of our side.
    pub version: Arc<BaselineVersion>,
    /// The entries of the other side, if the file has conflict markers.
    pub their_side: Option<Catalog>,
}

impl Snapshot {
    pub fn checked(&self) -> &CheckedCatalog {
        &self.version.checked
    }

    /// The valid entries, even if Eigent rejects the file.
    pub fn catalog(&self) -> &Catalog {
        &self.checked().valid_entries
    }

    pub fn is_rejected(&self) -> bool {
        self.checked().report.is_rejected()
    }

    pub fn has_conflict_markers(&self) -> bool {
        self.their_side.is_some()
    }

    /// Whether both have the same digests, and Eigent either accepts both or rejects both.
    pub fn is_like(&self, other: &Self) -> bool {
        self.catalog().has_same_digests_as(other.catalog()) && self.is_rejected() == other.is_rejected()
    }
}

/// Edits one document from each version into the next, so that the entries which stay are parsed once and
/// shared.
pub struct SnapshotReader<'a> {
    /// The version that was read last.
    document: Document,
    checker: Checker,
    rules: &'a Rules,
}

impl<'a> SnapshotReader<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let document = Document::read(String::new(), Encoding::Utf8, Some(FileKind::Catalog));
        Self { document, checker: Checker::default(), rules }
    }

    /// Reads the next version, which `label` names for the user. A file that is missing or isn't text counts
    /// as empty, since Eigent rejects an empty file too.
    pub fn read(&mut self, label: &str, file: Result<Text, ReadError>) -> Snapshot {
        let file = file.unwrap_or(Text { text: String::new(), encoding: Encoding::Utf8 });
        self.document.apply(&Splice::between(self.document.text(), &file.text));
        self.document.encoding = file.encoding;

        if self.document.is_broken() {
            return self.read_broken(label, file);
        }
        let report = self.checker.run(&self.document, self.rules);
        let checked = CheckedCatalog::new(&self.document, report);
        Snapshot { version: version_without_text(label, checked), their_side: None }
    }

    /// Reads a version that isn't valid JSON. It keeps its errors, and has the entries that can be recovered
    /// from it.
    fn read_broken(&self, label: &str, file: Text) -> Snapshot {
        let their_side =
            MarkedVersions::from_text(&file.text).map(|sides| Document::new(sides.theirs).valid_catalog());

        // `as_baseline` takes our side of a conflict and repairs the syntax, which recovers the entries. It
        // uses up its document, so it gets a new one.
        let document = Document::read(file.text, file.encoding, Some(FileKind::Catalog));
        let (_repaired_document, mut checked) = CheckedCatalog::as_baseline(document, self.rules);
        // The errors have to be those of the text as it is, and not of the repaired text.
        checked.report = ProblemReport::of(&self.document, self.rules);
        Snapshot { version: version_without_text(label, checked), their_side }
    }
}

fn version_without_text(label: &str, checked: CheckedCatalog) -> Arc<BaselineVersion> {
    Arc::new(BaselineVersion::already_checked(Shown::id(label), Document::new(""), checked))
}
