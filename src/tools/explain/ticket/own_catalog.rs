//! Reads whether a customer says that they have a catalog of their own, or that they have none.

use std::sync::LazyLock;

use regex::Regex;

use super::message::Message;
use crate::base::text::regex;

/// Says that they have no catalog of their own: "we never set up a catalog", "it's a fresh install".
static NO_CATALOG: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)\b(no|never|without)\b( \w+){0,4} catalog|",
        // "We don't have our own catalog", but not "we don't have max in our catalog".
        r"n['’]t (have|use|got|set up) (an?|any|(our|my) own)( custom| team)?( model)? catalog|",
        r"stock install|fresh install",
    ))
});

/// Shows that they do have one, and deny only something in it: "there is no max in our catalog".
static INSIDE_OWN_CATALOG: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\bin (our|my)( own| team| model)* catalog"));

/// Speaks of a catalog of their own.
static OWN_CATALOG: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        // "our model catalog"
        r"(?i)\b(our|my|team|team's|company|custom|own|new|same|(?-i:IT)'s) (model )?catalog|",
        // "the catalog you sent", "I added it to the catalog"
        r"catalog (you|(?-i:IT)|that|file|from)|(to|in|into|pushed a|push a) (the )?catalog|",
        // "the team file", "models.json", or the word in another language
        r"\bteam file|\w\.json\b|\b(Katalog|catalogue|catálogo)\b",
    ))
});

/// Speaks of the catalog that comes with Eigent, which is none of their own.
static BUILT_IN_CATALOG: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)built[- ]?in catalog"));

/// The start of a question: "Do we need our own catalog".
static QUESTION: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)^(do|does|should|can|could|would|is there|how|what|where)\b"));

impl Message {
    /// Whether they have a catalog of their own. It is `None` if the message doesn't say.
    pub fn has_catalog(&self) -> Option<bool> {
        if self.states(&NO_CATALOG) && !self.states(&INSIDE_OWN_CATALOG) {
            Some(false)
        } else if self.states(&OWN_CATALOG) {
            Some(true)
        } else {
            None
        }
    }

    /// Whether a clause that isn't a question matches the pattern, apart from any mention of the built-in
    /// catalog.
    fn states(&self, pattern: &Regex) -> bool {
        self.clauses.iter().any(|clause| {
            let without_built_in = BUILT_IN_CATALOG.replace_all(clause, "");
            !QUESTION.is_match(clause) && pattern.is_match(&without_built_in)
        })
    }
}
