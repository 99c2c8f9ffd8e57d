//! Makes up revisions. A revision is the version label of an entry or of a catalog, and Eigent limits its
//! length and its characters.

use crate::base::redact::holds_credential;
use crate::upstream::eigent::{MAX_REVISION_LENGTH, is_revision_char};

/// A valid first revision for a new entry: the model `org/luna east` gets `org-luna-east-1`.
///
/// A name that holds a credential, or has no usable character, gets `deployment-1`.
pub fn first_revision(model: &str) -> String {
    const SUFFIX: &str = "-1";

    let words: Vec<_> = model.split(|c| !is_revision_char(c)).filter(|word| !word.is_empty()).collect();
    let is_unusable = words.is_empty() || holds_credential(model);
    let mut stem = if is_unusable { "deployment".to_owned() } else { words.join("-") };
    stem.truncate(MAX_REVISION_LENGTH - SUFFIX.len());
    stem + SUFFIX
}

/// The revision after this one: `a` becomes `a.1`, and `a.1` becomes `a.2`. A long one is cut to fit.
pub fn next_revision(revision: &str) -> String {
    let (stem, number) = split_off_number(revision).unwrap_or((revision, 0));
    let suffix = format!(".{}", u64::from(number) + 1);
    let stem: String = stem.chars().take(MAX_REVISION_LENGTH - suffix.len()).collect();
    stem + &suffix
}

/// Splits `a.1` into `a` and 1. `None` unless the revision ends in a dot and a number.
fn split_off_number(revision: &str) -> Option<(&str, u32)> {
    let (stem, digits) = revision.rsplit_once('.')?;
    Some((stem, digits.parse().ok()?))
}
