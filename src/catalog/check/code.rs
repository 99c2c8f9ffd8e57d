//! The code of each kind of problem, such as `trailing-comma`. Scripts rely on these names, so they never
//! change. The `HELP` table beside each rule explains its codes, and so does `docs/problems.md`.

use crate::base::report::Severity;

/// The help for one code, as the window and `docs/problems.md` show it.
#[derive(Debug)]
pub struct Help {
    pub code: Code,
    /// What the problem is.
    pub explanation: &'static str,
    /// One line of text that has the problem.
    pub example: &'static str,
    /// What to do about it. The help calls a fix "safe" if it is certain, so that `fix_all` applies it.
    pub fix: &'static str,
}

/// A kind of problem.
///
/// The order of the variants decides their severity: those before [`Code::DuplicateKey`] are errors, and the
/// others are warnings. It is also the order of the tables in `docs/problems.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // Errors in the encoding or the syntax.
    ByteOrderMark,
    #[strum(serialize = "utf-16")]
    Utf16,
    #[strum(serialize = "not-utf-8")]
    NotUtf8,
    #[strum(serialize = "json-syntax")]
    Syntax,
    EmptyFile,
    TooManyValues,
    TrailingComma,
    MissingComma,
    Comment,
    MarkdownFence,
    CurlyQuotes,
    SingleQuotes,
    UnquotedKey,
    PythonLiteral,
    OddSpace,
    MergeConflict,

    // Errors in the keys and values.
    WrongKind,
    WrongType,
    UnknownKey,
    MissingKey,
    BadVersion,
    BadRevision,
    BadName,
    BadEffort,
    RepeatedEffort,
    NoEfforts,
    DefaultNotSupported,
    MappingMissing,
    MappingExtra,
    BadTransport,
    BadParameter,
    TransportNotDeclared,
    DuplicateEntry,
    InvalidEntry,

    // Warnings. `DuplicateKey` has to stay the first of them.
    DuplicateKey,
    PlatformAlias,
    PaddedName,
    SecretInName,
    LocationInName,
    HomePathInName,
    MissingBuiltIn,
    UnconfirmedRevision,
    NoOverride,
    SwallowedEntry,
    ClientFails,
    EffortDropped,
    TakesNoEffort,
    EffortNotAccepted,
    ModelNeedsResponses,
    ToolsNeedResponses,
    ResponsesUnavailable,
    ResponsesNotStored,
    UnknownPlatform,
    NotRead,
}

impl Code {
    /// The name that users see, such as `trailing-comma`.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn severity(self) -> Severity {
        if self < Self::DuplicateKey { Severity::Error } else { Severity::Warning }
    }

    /// Whether the problem is in the file's encoding, and so goes away when Modelcap saves the file.
    pub fn is_encoding(self) -> bool {
        matches!(self, Self::ByteOrderMark | Self::Utf16)
    }
}
