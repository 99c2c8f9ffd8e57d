//! The limits on what a customer's case can take, and the reasons why a file or a paste can't be read.

/// The most bytes that a paste may have.
pub const MAX_PASTE: usize = 1 << 20;
/// The most bytes that a file may have, and that a zip may expand to.
pub const MAX_LOG: u64 = 256 << 20;
/// The most files that a zip may hold.
pub(super) const MAX_ZIP_MEMBERS: usize = 100;

/// Why a file or a paste can't be added to a case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error(
        "the text is over the limit of 1 MiB for a paste; give it as a file, or paste only the part \
         around the error"
    )]
    LongPaste,
    #[error("it is larger than the limit of 256 MiB")]
    TooLarge,
    #[error("it expands to more than the limit of 256 MiB")]
    ExpandsTooFar,
    #[error("the zip holds more than the limit of {MAX_ZIP_MEMBERS} files; Eigent's diagnostics have three")]
    TooManyMembers,
    #[error("the zip is damaged, cut short, encrypted or packed in an unusual way; ask for it again")]
    BadZip,
    #[error("the zip holds no text")]
    EmptyZip,
    /// It is an archive other than a zip, or a zip inside a zip.
    #[error("it is packed, so unpack it and add what it holds")]
    Packed,
    #[error("it is a picture, which Modelcap cannot read; type the message that it shows")]
    Picture,
    #[error(
        "it is neither text nor a zip; unpack it if it is packed in another way, and save it as UTF-8 \
         if it is UTF-16 without a byte-order mark"
    )]
    Binary,
    #[error(
        "it looks like a catalog but is not valid UTF-8, so Eigent refuses it; it must be saved as UTF-8"
    )]
    CatalogNotUtf8,
    /// A journal can't be read from its bytes alone, because SQLite needs the file and the files beside it.
    #[error("it is a journal, which must be given as a file")]
    IsJournal,
    #[error("reading was cancelled")]
    Cancelled,
}
