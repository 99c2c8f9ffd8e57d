//! Chooses the proxy for Verify, the tool that sends real requests to a model's endpoint, its *target*.
//!
//! The choice follows the rules of httpx, the Python library behind Eigent's client, so that Verify takes the
//! same way to the endpoint as Eigent does.

use std::fmt;

use super::target::VerifyTarget;
use super::url_origin::host_without_port;
use crate::base::redact::Shown;
use crate::system::installation::ProxyVariables;

/// A proxy that a variable such as `HTTPS_PROXY` names.
#[derive(Clone, PartialEq, Eq)]
pub struct Proxy {
    /// The URL may hold a password, so it is never shown whole.
    url: String,
    /// Whether the variable is from Eigent's `.env` file rather than from the environment.
    is_from_eigent: bool,
}

impl Proxy {
    /// The proxy for requests to `target`, or `None` if they go there directly.
    pub(super) fn for_target(target: &VerifyTarget, variables: &ProxyVariables) -> Option<Self> {
        // A request to this machine may be plain http, and then a proxy would see the API key.
        if target.is_loopback {
            return None;
        }

        let scheme_variable = if target.is_encrypted { "https_proxy" } else { "http_proxy" };
        let proxy = lookup(variables, scheme_variable).or(lookup(variables, "all_proxy"))?;

        if let Some(no_proxy) = lookup(variables, "no_proxy") {
            let authority = target.authority.to_lowercase();
            let patterns = no_proxy.value.to_lowercase();
            if patterns.split(',').any(|pattern| is_exempt(&authority, pattern.trim())) {
                return None;
            }
        }

        let has_scheme = proxy.value.contains("://");
        let url = if has_scheme { proxy.value.to_owned() } else { format!("http://{}", proxy.value) };
        Some(Self { url, is_from_eigent: proxy.is_from_eigent })
    }

    pub(super) fn url(&self) -> &str {
        &self.url
    }

    /// Names the proxy without its user and password, as in "the proxy HOST:PORT (from the environment)".
    pub fn description(&self) -> Shown {
        let address = without_scheme(&self.url);
        let after_password = address.rsplit('@').next().unwrap_or_default();
        let host = before_slash(after_password);
        let source = if self.is_from_eigent { " (from ~/.eigent/.env)" } else { " (from the environment)" };
        Shown::from("the proxy ") + &Shown::id(host) + source
    }
}

impl fmt::Debug for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description())
    }
}

/// The value of a proxy variable, and where it is set.
struct Setting<'a> {
    value: &'a str,
    is_from_eigent: bool,
}

/// The variable with this name in lower or upper case, or `None` if it is unset or empty. The lower-case
/// variable wins, so an empty `https_proxy` hides `HTTPS_PROXY`.
fn lookup<'a>(variables: &'a ProxyVariables, lowercase_name: &str) -> Option<Setting<'a>> {
    let variable = variables
        .get(lowercase_name)
        .or(variables.get(&lowercase_name.to_uppercase()))?;
    if variable.value.is_empty() {
        return None;
    }
    Some(Setting { value: &variable.value, is_from_eigent: variable.is_from_eigent })
}

/// Whether one pattern of `NO_PROXY` covers `authority`, which is a host with its port if the URL has one.
fn is_exempt(authority: &str, pattern: &str) -> bool {
    // This also cuts a network such as `10.0.0.0/8` down to `10.0.0.0`. httpx too takes it for that one
    // address.
    let pattern = before_slash(without_scheme(pattern));
    if pattern == "*" {
        return true;
    }
    if pattern.is_empty() {
        return false;
    }

    let host = host_without_port(authority);
    let host_without_ipv6_brackets = host.trim_matches(['[', ']']);
    [authority, host, host_without_ipv6_brackets]
        .into_iter()
        .any(|name| is_in_domain(name, pattern))
}

/// `corp.test` stands for that host and those under it, and `.corp.test` only for those under it.
fn is_in_domain(name: &str, domain: &str) -> bool {
    let Some(subdomain) = name.strip_suffix(domain) else {
        return false;
    };
    subdomain.is_empty() || subdomain.ends_with('.') || domain.starts_with('.')
}

fn without_scheme(url: &str) -> &str {
    match url.split_once("://") {
        Some((_scheme, rest)) => rest,
        None => url,
    }
}

fn before_slash(text: &str) -> &str {
    text.split('/').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::verify::target::TypedTarget;

    /// The URL of the proxy for `https://AUTHORITY`, given variables written as `NAME=value NAME=value`.
    fn proxy_url(environment: &'static str, authority: &str) -> Option<String> {
        let mut variables = ProxyVariables::default();
        for assignment in environment.split(' ') {
            let (name, value) = assignment.split_once('=').unwrap();
            variables.set(name, value, false);
        }
        let typed = TypedTarget {
            platform: "openai".into(),
            model: "fern".into(),
            url: format!("https://{authority}"),
            ..TypedTarget::default()
        };
        let target = VerifyTarget::new(&typed).unwrap();
        Proxy::for_target(&target, &variables).map(|proxy| proxy.url)
    }

    #[test]
    fn the_proxy_is_the_one_that_httpx_chooses() {
        for (environment, authority, expected) in [
            ("all_proxy=socks5://s https_proxy=p", "a.test", Some("http://p")),
            ("ALL_PROXY=socks5://s HTTP_PROXY=p", "a.test", Some("socks5://s")),
            ("HTTP_PROXY=p", "a.test", None),
            ("https_proxy= HTTPS_PROXY=p", "a.test", None),
            ("HTTPS_PROXY=p NO_PROXY=x,corp.test", "api.Corp.test:8443", None),
            ("HTTPS_PROXY=p NO_PROXY=corp.test", "corp.test", None),
            ("HTTPS_PROXY=p NO_PROXY=corp.test", "notcorp.test", Some("http://p")),
            ("HTTPS_PROXY=p NO_PROXY=.corp.test", "corp.test", Some("http://p")),
            ("HTTPS_PROXY=p NO_PROXY=corp.test:1", "corp.test:2", Some("http://p")),
            ("HTTPS_PROXY=p NO_PROXY=10.0.0.0/8", "10.1.2.3", Some("http://p")),
            ("HTTPS_PROXY=p no_proxy=*", "a.test", None),
        ] {
            let url = proxy_url(environment, authority);
            assert_eq!(url.as_deref(), expected, "{environment} for {authority}");
        }
    }
}
