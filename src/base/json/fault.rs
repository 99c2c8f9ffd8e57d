//! A fault is one reason why a text isn't JSON, put in terms of what its author did. This file has the kinds
//! of fault and their messages.

use std::ops::Range;

use super::splice::Splice;

/// What is wrong with the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Empty,
    /// The text has so many tiny values that it isn't examined.
    TooManyValues,
    TrailingComma,
    MissingComma,
    Comment,
    /// A Markdown code fence.
    Fence,
    CurlyQuotes,
    SingleQuotes,
    UnquotedKey,
    /// `True`, `False` or `None`.
    PythonLiteral,
    /// A blank character that JSON doesn't count as space.
    OddSpace,
    /// The marker that starts one of git's conflicts.
    Conflict,
    /// A marker of a conflict that has no start.
    LeftOverMarker,
    /// Any other error of the parser, with its message. The message never quotes the text.
    Other(String),
}

/// One syntax fault, and where it is.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub span: Range<usize>,
    /// The edit that corrects the fault, if it is evident what the author meant.
    pub repair: Option<Splice>,
}

impl Fault {
    pub fn message(&self) -> &str {
        match &self.kind {
            FaultKind::Empty => "There is no JSON here: the text is empty.",
            FaultKind::TooManyValues => {
                "This holds over 100,000 values of a few bytes each, which no catalog does. \
                 They aren't checked one by one."
            }
            FaultKind::TrailingComma => "A trailing comma. JSON allows none after the last item.",
            FaultKind::MissingComma => "A comma is missing after this.",
            FaultKind::Comment => "A comment. JSON allows none.",
            FaultKind::Fence => "A Markdown code fence, as a chat or a README puts around JSON.",
            FaultKind::CurlyQuotes => {
                "Curly quotes, as a word processor makes them. JSON needs straight ones."
            }
            FaultKind::SingleQuotes => "Single quotes. JSON needs double quotes.",
            FaultKind::UnquotedKey => "A key without quotes. JSON needs double quotes around it.",
            FaultKind::PythonLiteral => "Python's spelling. JSON writes true, false and null.",
            FaultKind::OddSpace => {
                "An invisible character, such as a no-break space, that JSON doesn't allow."
            }
            FaultKind::Conflict => {
                "A merge conflict: git has marked two versions here, and neither has been chosen."
            }
            FaultKind::LeftOverMarker => {
                "A marker is left over from a merge conflict. \
                 Check what stands around it, and delete its line."
            }
            FaultKind::Other(message) => message,
        }
    }
}
