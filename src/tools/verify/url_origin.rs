//! Reads where a URL leads. Verify sends the user's API key there, so it takes only URLs that every parser
//! reads alike.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::target_error::TargetError;

/// Where a URL leads, and whether the way there is encrypted.
pub(super) struct UrlOrigin<'a> {
    /// The host, with its port if the URL has one.
    pub(super) authority: &'a str,
    pub(super) is_loopback: bool,
    pub(super) is_encrypted: bool,
}

impl<'a> UrlOrigin<'a> {
    /// Takes only URLs that every parser reads alike, so that the host shown is the host reached.
    pub(super) fn parse(url: &'a str) -> Result<Self, TargetError> {
        let (scheme, rest) = url.split_once("://").ok_or(TargetError::Url)?;
        let authority = rest.split('/').next().unwrap_or_default();
        if authority.contains('@') || rest.contains(['?', '#']) {
            return Err(TargetError::UrlExtras);
        }

        let host = host_without_port(authority);
        let ip_address = parse_ip_address(host);
        let host_name = host.trim_end_matches('.');

        let is_encrypted = scheme.eq_ignore_ascii_case("https");
        let has_valid_scheme = is_encrypted || scheme.eq_ignore_ascii_case("http");
        let has_valid_host = ip_address.is_some() || is_host_name(host_name);
        if !has_valid_scheme || !has_valid_host || !rest.bytes().all(is_safe_in_url) {
            return Err(TargetError::Url);
        }

        let is_loopback = host_name.eq_ignore_ascii_case("localhost")
            || ip_address.is_some_and(|address| address.to_canonical().is_loopback());
        Ok(Self { authority, is_loopback, is_encrypted })
    }
}

/// Turns `host:443` into `host`. A text that doesn't end in a valid port stays as it is.
pub(super) fn host_without_port(authority: &str) -> &str {
    match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() && !port.starts_with('+') => host,
        _ => authority,
    }
}

/// Reads an IPv4 address, or an IPv6 address in square brackets.
fn parse_ip_address(host: &str) -> Option<IpAddr> {
    match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(in_brackets) => in_brackets.parse::<Ipv6Addr>().ok().map(IpAddr::V6),
        None => host.parse::<Ipv4Addr>().ok().map(IpAddr::V4),
    }
}

/// A name's last part must start with a letter, because some resolvers take `127.1` or `0x7f000001` for an
/// address.
fn is_host_name(name: &str) -> bool {
    let last_part = name.rsplit('.').next().unwrap_or_default();
    last_part.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_'))
}

fn is_safe_in_url(byte: u8) -> bool {
    byte.is_ascii_graphic() && !matches!(byte, b'\\' | b'"' | b'<' | b'>' | b'`')
}
