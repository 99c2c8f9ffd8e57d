//! Checks what the user typed for Verify, and turns it into the deployment to ask.
//! The API key is sent to this address, so the rules for a URL are strict.
//!
//! For example, `http://localhost:8000/v1` passes, but plain http to another machine needs the user's
//! consent. A platform's *client* is the code that sends Eigent's requests to it.

use super::target_error::TargetError;
use super::url_origin::UrlOrigin;
use crate::base::redact::{self, Shown};
use crate::upstream::camel::{self, Address};
use crate::upstream::eigent::{Field, Scope, Transport};
use crate::upstream::platforms::Client;
use crate::upstream::{platforms, wire};

/// A longer text is no API version, and may be a key.
const MAX_API_VERSION_BYTES: usize = 24;
const DATE_LENGTH: usize = "2025-03-01".len();

/// A deployment as the user typed it, with the same values as in Eigent's settings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedTarget {
    pub platform: String,
    pub model: String,
    pub url: String,
    /// Only Azure has an API version. A blank one stands for the oldest that has Responses.
    pub api_version: String,
    /// Whether the user has agreed to plain http to another machine.
    pub allows_http: bool,
}

/// A deployment that has passed the checks, and can be asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyTarget {
    /// The platform's name, with any alias resolved.
    pub platform: String,
    pub model: String,
    /// The authority, masked for showing.
    pub host: Shown,
    /// The URL's host, with its port if it has one.
    pub(super) authority: String,
    pub is_loopback: bool,
    pub is_encrypted: bool,
    /// This is set on Azure, and nowhere else.
    pub api_version: Option<String>,
    /// An address for each transport that the platform's client has. Every client has Chat Completions, which
    /// comes first.
    addresses: Vec<(Transport, Address)>,
}

impl VerifyTarget {
    pub fn new(typed: &TypedTarget) -> Result<Self, TargetError> {
        let platform = platforms::resolve_alias(typed.platform.trim());
        let model = typed.model.trim();
        let url = typed.url.trim();

        let client = Client::of_platform(platform);
        if client == Client::Unknown {
            return Err(TargetError::UnknownPlatform { nearest: platforms::nearest_platform(platform) });
        }
        let api_version = checked_api_version(&typed.api_version)?;
        let addresses = addresses(platform, url, model, api_version);
        if addresses.is_empty() {
            return Err(unsupported_platform_error(platform, client));
        }

        let has_valid_length = (1..=Field::Model.max_chars()).contains(&model.chars().count());
        if !has_valid_length || redact::holds_credential(model) {
            return Err(TargetError::Model);
        }

        let origin = UrlOrigin::parse(url)?;
        let exposes_key = !origin.is_encrypted && !origin.is_loopback;
        if exposes_key && !typed.allows_http {
            return Err(TargetError::PlainHttp);
        }

        Ok(Self {
            platform: platform.to_owned(),
            model: model.to_owned(),
            host: Shown::id(origin.authority),
            authority: origin.authority.to_owned(),
            is_loopback: origin.is_loopback,
            is_encrypted: origin.is_encrypted,
            api_version: if client == Client::Azure { Some(api_version.to_owned()) } else { None },
            addresses,
        })
    }

    pub fn scope(&self) -> Scope {
        Scope::new(&self.platform, &self.model)
    }

    /// The transports that the platform's client has.
    pub fn transports(&self) -> impl Iterator<Item = Transport> {
        self.addresses.iter().map(|(transport, _)| *transport)
    }

    /// The address for a transport. If the client lacks it, this is the address for Chat Completions.
    pub(super) fn address(&self, transport: Transport) -> &Address {
        let matching = self.addresses.iter().find(|(candidate, _)| *candidate == transport);
        let (_, address) = matching.unwrap_or(&self.addresses[0]);
        address
    }

    /// Whether this is Azure with an API version from before it had Responses.
    pub(super) fn predates_responses(&self) -> bool {
        let date = self.api_version.as_deref().and_then(version_date);
        match (date, version_date(camel::AZURE_RESPONSES_VERSION)) {
            (Some(date), Some(first_with_responses)) => date < first_with_responses,
            _ => false,
        }
    }
}

/// The date that an Azure API version starts with. Names such as `preview` have none.
fn version_date(api_version: &str) -> Option<&str> {
    api_version.get(..DATE_LENGTH).filter(|date| date.starts_with("20"))
}

/// The typed API version, or the default for a blank one. It must not look like a key, because it travels in
/// the URL, where proxies log it.
fn checked_api_version(typed: &str) -> Result<&str, TargetError> {
    let version = typed.trim();
    if version.is_empty() {
        return Ok(camel::AZURE_RESPONSES_VERSION);
    }
    if version.len() > MAX_API_VERSION_BYTES {
        return Err(TargetError::ApiVersion);
    }
    let needs_masking = Shown::new(version) != version;
    if needs_masking {
        return Err(TargetError::ApiVersion);
    }
    Ok(version)
}

/// Where Eigent's client sends the requests for each transport that it has.
fn addresses(platform: &str, url: &str, model: &str, api_version: &str) -> Vec<(Transport, Address)> {
    let mut addresses = Vec::new();
    for transport in Transport::ALL {
        if let Some(address) =
            camel::address(platform, wire::camel_api(transport), url, model, Some(api_version))
        {
            addresses.push((transport, address));
        }
    }
    addresses
}

/// The error for a platform whose client calls neither Chat Completions nor Responses, as far as is known.
fn unsupported_platform_error(platform: &str, client: Client) -> TargetError {
    if let Some(reason) = wire::why_no_entry_helps(platform) {
        TargetError::NoEntryHelps(reason)
    } else if client == Client::Converse {
        TargetError::Converse
    } else {
        TargetError::NotEstablished
    }
}
