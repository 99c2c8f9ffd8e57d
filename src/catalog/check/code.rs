//! The stable code of each kind of problem.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    Error,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// What a rule says of itself. Each stands beside its rule.
#[derive(Debug)]
pub struct Help {
    pub code: Code,
    pub explanation: &'static str,
    /// One line that has the problem.
    pub example: &'static str,
    pub fix: &'static str,
}

macro_rules! codes {
    ($($severity:ident: $($variant:ident = $name:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($($variant),+),+ }

        impl Code {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$($(Self::$variant),+),+];

            pub fn as_str(self) -> &'static str {
                match self { $($(Self::$variant => $name),+),+ }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Self::$variant)|+ => Severity::$severity),+ }
            }
        }
    };
}

codes! {
    Error:
        ByteOrderMark = "byte-order-mark",
        Utf16 = "utf-16",
        NotUtf8 = "not-utf-8",
        Syntax = "json-syntax",
        EmptyFile = "empty-file",
        TrailingComma = "trailing-comma",
        MissingComma = "missing-comma",
        Comment = "comment",
        MarkdownFence = "markdown-fence",
        CurlyQuotes = "curly-quotes",
        SingleQuotes = "single-quotes",
        UnquotedKey = "unquoted-key",
        PythonLiteral = "python-literal",
        OddSpace = "odd-space",
        MergeConflict = "merge-conflict",
        WrongKind = "wrong-kind",
        WrongType = "wrong-type",
        UnknownKey = "unknown-key",
        MissingKey = "missing-key",
        BadVersion = "bad-version",
        BadRevision = "bad-revision",
        BadName = "bad-name",
        BadEffort = "bad-effort",
        RepeatedEffort = "repeated-effort",
        NoEfforts = "no-efforts",
        DefaultNotSupported = "default-not-supported",
        MappingMissing = "mapping-missing",
        MappingExtra = "mapping-extra",
        BadTransport = "bad-transport",
        BadParameter = "bad-parameter",
        TransportNotDeclared = "transport-not-declared",
        DuplicateEntry = "duplicate-entry",
        InvalidEntry = "invalid-entry";
    Warning:
        DuplicateKey = "duplicate-key",
        PlatformAlias = "platform-alias",
        PaddedName = "padded-name",
        SecretInName = "secret-in-name",
        LocationInName = "location-in-name",
        MissingBuiltIn = "missing-built-in",
        UnconfirmedRevision = "unconfirmed-revision",
        NoOverride = "no-override",
        SwallowedEntry = "swallowed-entry",
        ClientFails = "client-fails",
        EffortDropped = "effort-dropped",
        UnknownPlatform = "unknown-platform",
        NotRead = "not-read";
}

impl Code {
    pub fn is_encoding(self) -> bool {
        matches!(self, Self::ByteOrderMark | Self::Utf16)
    }
}
