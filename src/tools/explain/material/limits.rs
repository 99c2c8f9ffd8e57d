//! What a case cannot take, and why.

/// In bytes.
pub const MAX_PASTE: usize = 1 << 20;
/// In bytes, and for a zip also what it expands to.
pub const MAX_LOG: u64 = 256 << 20;
pub(super) const MAX_MEMBERS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error(
        "the text is over the limit of 1 MiB for a paste; give it as a file, or paste only the part around the error"
    )]
    LongPaste,
    #[error("it is larger than the limit of 256 MiB")]
    TooLarge,
    #[error("it expands to more than the limit of 256 MiB")]
    ExpandsTooFar,
    #[error("the zip holds more than the limit of {MAX_MEMBERS} files; Eigent's diagnostics have three")]
    TooManyMembers,
    #[error("the zip is damaged, cut short, encrypted or packed in an unusual way; ask for it again")]
    BadZip,
    #[error("the zip holds no text")]
    EmptyZip,
    #[error("it is packed, so unpack it and add what it holds")]
    Packed,
    #[error("it is a picture, which Modelcap cannot read; type the message that it shows")]
    Picture,
    #[error(
        "it is neither text nor a zip; unpack it if it is packed in another way, and save it as UTF-8 if it is UTF-16 without a byte-order mark"
    )]
    Binary,
    #[error(
        "it looks like a catalog but is not valid UTF-8, so Eigent refuses it; it must be saved as UTF-8"
    )]
    CatalogNotUtf8,
    /// SQLite needs the file and those beside it.
    #[error("it is a journal, which must be given as a file")]
    IsJournal,
    #[error("reading was cancelled")]
    Cancelled,
}
