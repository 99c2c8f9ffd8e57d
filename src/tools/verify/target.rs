//! The deployment to ask, once what the user typed has been vetted.

use std::net::{IpAddr, Ipv6Addr};

use crate::base::redact::{self, Shown};
use crate::upstream::camel::{self, Address};
use crate::upstream::eigent::{Field, Scope, Transport};
use crate::upstream::platforms::Client;
use crate::upstream::{platforms, wire};

/// As the user typed them, and as Eigent's settings would have them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedTarget {
    pub platform: String,
    pub model: String,
    pub url: String,
    /// Only Azure has one. Blank is the oldest that has Responses.
    pub api_version: String,
    /// The explicit yes to plain http beyond this machine.
    pub allows_http: bool,
}

/// No message repeats the URL, which may hold a key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    #[error("Verify can't help on this platform. {0}")]
    NoEntryHelps(&'static str),
    #[error(
        "Verify can't help on aws-bedrock-converse: its client calls Bedrock's Converse API with signed requests, \
         and Verify speaks only Chat Completions and Responses."
    )]
    Converse,
    #[error(
        "Verify can't help on this platform: what its client sends isn't established. For a gateway such as LiteLLM, use openai-compatible-model."
    )]
    NotEstablished,
    #[error(
        "Eigent has no client for this platform, so every task on it fails.{}",
        nearest.map(|name| format!(" Did you mean {name}?")).unwrap_or_default()
    )]
    UnknownPlatform { nearest: Option<&'static str> },
    #[error("Give the model's name as Eigent's settings have it: at most 256 characters, and no key.")]
    Model,
    #[error("The URL must start with https:// or http://, followed by a host name or an address.")]
    Url,
    #[error(
        "The URL must have no user, password, query or fragment. The key and the API version are given apart."
    )]
    UrlExtras,
    #[error("The API version is a date such as 2025-03-01-preview, or v1. The key has a field of its own.")]
    ApiVersion,
    #[error("Plain http would carry the key to another machine unencrypted.")]
    PlainHttp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// After aliasing.
    pub platform: String,
    pub model: String,
    /// With its port, if the URL has one.
    pub host: Shown,
    pub(super) authority: String,
    pub is_loopback: bool,
    pub is_encrypted: bool,
    /// Set on Azure.
    pub api_version: Option<String>,
    /// Only the transports that the platform's client has.
    addresses: Vec<(Transport, Address)>,
}

impl Target {
    pub fn new(settings: &TypedTarget) -> Result<Self, TargetError> {
        let (platform, model) = (platforms::alias(settings.platform.trim()), settings.model.trim());
        let client = Client::of(platform);
        if client == Client::Unknown {
            return Err(TargetError::UnknownPlatform { nearest: platforms::nearest_platform(platform) });
        }
        let url = settings.url.trim();
        let api_version = Some(settings.api_version.trim()).filter(|version| !version.is_empty());
        // It travels in the address, where proxies log it.
        if api_version.is_some_and(|version| version.len() > 24 || *Shown::new(version) != *version) {
            return Err(TargetError::ApiVersion);
        }
        let address = |transport| {
            Some((transport, camel::address(platform, wire::api(transport), url, model, api_version)?))
        };
        let addresses: Vec<_> = Transport::ALL.into_iter().filter_map(address).collect();
        if addresses.is_empty() {
            let other =
                if client == Client::Converse { TargetError::Converse } else { TargetError::NotEstablished };
            return Err(wire::no_entry_helps(platform).map_or(other, TargetError::NoEntryHelps));
        }
        if !(1..=Field::Model.max_chars()).contains(&model.chars().count()) || redact::holds_credential(model)
        {
            return Err(TargetError::Model);
        }
        let UrlOrigin { authority, is_loopback, is_encrypted } = UrlOrigin::of(url)?;
        if !(is_encrypted || is_loopback || settings.allows_http) {
            return Err(TargetError::PlainHttp);
        }
        let api_version = api_version.unwrap_or(camel::AZURE_RESPONSES_VERSION);
        Ok(Self {
            platform: platform.to_owned(),
            model: model.to_owned(),
            host: Shown::id(authority),
            authority: authority.to_owned(),
            is_loopback,
            is_encrypted,
            api_version: (client == Client::Azure).then(|| api_version.to_owned()),
            addresses,
        })
    }

    pub fn scope(&self) -> Scope {
        Scope::new(&self.platform, &self.model)
    }

    pub fn transports(&self) -> impl Iterator<Item = Transport> {
        self.addresses.iter().map(|(transport, _)| *transport)
    }

    /// Azure's versions start with a date, but for names such as `preview`.
    pub(super) fn predates_responses(&self) -> bool {
        let date = |version: &'_ str| {
            version
                .get(.."2025-03-01".len())
                .filter(|date| date.starts_with("20"))
                .map(str::to_owned)
        };
        self.api_version
            .as_deref()
            .and_then(date)
            .is_some_and(|own| Some(own) < date(camel::AZURE_RESPONSES_VERSION))
    }

    /// Every client has Chat Completions, which also stands in for a transport that it lacks.
    pub(super) fn address(&self, transport: Transport) -> &Address {
        &self
            .addresses
            .iter()
            .find(|(own, _)| *own == transport)
            .unwrap_or(&self.addresses[0])
            .1
    }
}

struct UrlOrigin<'a> {
    authority: &'a str,
    is_loopback: bool,
    is_encrypted: bool,
}

impl<'a> UrlOrigin<'a> {
    /// Takes only URLs that every parser reads alike, so that the host shown is the host reached.
    fn of(url: &'a str) -> Result<Self, TargetError> {
        let (scheme, rest) = url.split_once("://").ok_or(TargetError::Url)?;
        let is_encrypted = scheme.eq_ignore_ascii_case("https");
        let authority = rest.split('/').next().unwrap_or_default();
        if authority.contains('@') || rest.contains(['?', '#']) {
            return Err(TargetError::UrlExtras);
        }
        let with_port = authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let host = with_port.map_or(authority, |(host, _)| host);
        let address = match host.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')) {
            Some(inner) => inner.parse::<Ipv6Addr>().ok().map(IpAddr::from),
            None => host.parse().ok().filter(IpAddr::is_ipv4),
        };
        let name = host.trim_end_matches('.');
        // Some resolvers take `127.1` or `0x7f000001` for an address.
        let is_name = name
            .rsplit('.')
            .next()
            .is_some_and(|last| last.starts_with(|c: char| c.is_ascii_alphabetic()))
            && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-._".contains(&b));
        let is_plain = rest.bytes().all(|b| b.is_ascii_graphic() && !b"\\\"<>`".contains(&b));
        if !((is_encrypted || scheme.eq_ignore_ascii_case("http"))
            && (is_name || address.is_some())
            && is_plain)
        {
            return Err(TargetError::Url);
        }
        let is_loopback = name.eq_ignore_ascii_case("localhost")
            || address.is_some_and(|address| address.to_canonical().is_loopback());
        Ok(Self { authority, is_loopback, is_encrypted })
    }
}

impl TargetError {
    /// No address would help.
    pub fn is_final(&self) -> bool {
        !matches!(self, Self::Url | Self::UrlExtras | Self::ApiVersion | Self::PlainHttp)
    }
}
