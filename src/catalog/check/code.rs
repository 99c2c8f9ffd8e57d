//! The stable code of each kind of problem.

use crate::base::report::Severity;

/// What a rule says of itself. Each stands beside its rule.
#[derive(Debug)]
pub struct Help {
    pub code: Code,
    pub explanation: &'static str,
    /// One line that has the problem.
    pub example: &'static str,
    pub fix: &'static str,
}

/// The errors come first, and the warnings start at [`Code::DuplicateKey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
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
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn severity(self) -> Severity {
        if self < Self::DuplicateKey { Severity::Error } else { Severity::Warning }
    }

    pub fn is_encoding(self) -> bool {
        matches!(self, Self::ByteOrderMark | Self::Utf16)
    }
}
