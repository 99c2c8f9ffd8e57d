//! Screens the names that are taken from a customer's text.
//!
//! That text is read unmasked, so what stands in the place of a model's name could be an API key or a host.

use crate::base::redact::Shown;

const MAX_NAME_BYTES: usize = 256;

/// Whether a name from a customer's text may be kept and shown: it is short, and masking leaves it as it is.
pub fn is_safe_to_show(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && *Shown::anonymous(name) == *name
}
