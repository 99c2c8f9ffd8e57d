//! Finds secrets in text and masks them before the text is shown.
//!
//! Credentials, such as API keys and passwords, are always masked. In foreign text, such as a customer's log,
//! everything private is masked: also hosts, email addresses, home folders and whatever looks random. Output
//! takes a [`Shown`], which is text that has been masked.

// What the rest of the program calls.
mod credentials;
mod private;
mod role_tracker;
mod shown;
pub mod source;
mod value_extent;
mod values;

// The finders, one for each way to recognise a secret.
mod bare_keys;
mod chinese_labels;
mod labelled;
mod looks_random;
mod places;
mod prefixed;
mod random;
mod roles;
mod secret_names;
mod url_logins;

// Removing the escapes and log prefixes that could hide a secret from the finders.
mod escapes;
mod log_prefix;
mod log_tags;
mod mapped_text;
mod margins;
mod unescaped;

// Working with bytes and spans.
mod scan;
mod spans;

#[cfg(test)]
mod tests;

pub use credentials::{credential_spans, holds_credential, normalise_and_mask};
pub use private::private_spans;
pub use secret_names::is_secret_key;
pub use shown::{Show, Shown};
pub use spans::MASK;
pub use unescaped::Unescaped;
pub use values::{Hide, mask_json};
