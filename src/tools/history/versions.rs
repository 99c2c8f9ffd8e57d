//! Reading one version of the file after another.

use std::sync::Arc;

use crate::base::json::{MarkedVersions, Splice};
use crate::base::redact::Shown;
use crate::base::text::Encoding;
use crate::catalog::check::{Checked, Checker, Report};
use crate::catalog::document::Document;
use crate::catalog::plan::Version;
use crate::system::files::{ReadError, Text};
use crate::upstream::eigent::{Catalog, FileKind, Rules};

/// One version, without its text. A clone is cheap.
#[derive(Clone)]
pub struct Snapshot {
    /// Our side, if it has conflict markers.
    pub version: Arc<Version>,
    /// The other side of those.
    pub theirs: Option<Catalog>,
}

impl Snapshot {
    pub fn catalog(&self) -> &Catalog {
        &self.version.checked.preview
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.catalog().has_digests_of(other.catalog())
            && self.version.checked.report.is_rejected() == other.version.checked.report.is_rejected()
    }
}

/// Follows one document from version to version, so that the entries which stay are parsed once and shared.
pub struct Reader<'a> {
    document: Document,
    checker: Checker,
    rules: &'a Rules,
}

impl<'a> Reader<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let document = Document::read(String::new(), Encoding::Utf8, Some(FileKind::Catalog));
        Self { document, checker: Checker::default(), rules }
    }

    /// A file that is missing or no text is an empty one, which Eigent rejects too.
    pub fn read(&mut self, label: &str, read: Result<Text, ReadError>) -> Snapshot {
        let Text { text, encoding } = read.unwrap_or(Text { text: String::new(), encoding: Encoding::Utf8 });
        self.document.apply(&Splice::between(self.document.text(), &text));
        self.document.encoding = encoding;
        let mut theirs = None;
        let checked = if self.document.is_broken() {
            theirs = MarkedVersions::of(&text).map(|sides| Document::new(sides.theirs).preview());
            let readable =
                Checked::as_baseline(Document::read(text, encoding, Some(FileKind::Catalog)), self.rules).1;
            Checked { report: Report::of(&self.document, self.rules), ..readable }
        } else {
            Checked::new(&self.document, self.checker.run(&self.document, self.rules))
        };
        Snapshot { version: Arc::new(Version::checked(Shown::id(label), Document::new(""), checked)), theirs }
    }
}
