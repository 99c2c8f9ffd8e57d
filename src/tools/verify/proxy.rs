//! The proxy that Eigent's client would use, which is httpx's choice.

use std::fmt;

use crate::base::redact::Shown;
use crate::system::installation::ProxyVariables;

#[derive(Clone, PartialEq, Eq)]
pub struct Proxy {
    /// It may hold a password.
    url: String,
    is_from_eigent: bool,
}

impl Proxy {
    /// `authority` is the host, with its port if the URL has one.
    pub(super) fn chosen(is_encrypted: bool, authority: &str, variables: &ProxyVariables) -> Option<Self> {
        // The name in lower case wins even if it is empty.
        let set = |name: &str| {
            variables
                .get(name)
                .or(variables.get(&name.to_uppercase()))
                .filter(|set| !set.value.is_empty())
        };
        let proxy = set(if is_encrypted { "https_proxy" } else { "http_proxy" }).or(set("all_proxy"))?;
        let exempt = set("no_proxy").map(|list| list.value.to_lowercase()).unwrap_or_default();
        if exempt.split(',').any(|entry| exempts(entry.trim(), &authority.to_lowercase())) {
            return None;
        }
        let scheme = if proxy.value.contains("://") { "" } else { "http://" };
        Some(Self { url: format!("{scheme}{}", proxy.value), is_from_eigent: proxy.is_from_eigent })
    }

    pub(super) fn url(&self) -> &str {
        &self.url
    }

    /// "the proxy HOST:PORT (from the environment)".
    pub fn described(&self) -> Shown {
        let address = self.url.split_once("://").map_or(&*self.url, |(_, rest)| rest);
        let host = address
            .rsplit('@')
            .next()
            .unwrap_or_default()
            .split('/')
            .next()
            .unwrap_or_default();
        Shown::from("the proxy ")
            + &Shown::id(host)
            + if self.is_from_eigent { " (from ~/.eigent/.env)" } else { " (from the environment)" }
    }
}

impl fmt::Debug for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.described())
    }
}

/// `corp.test` stands for that host and those under it, and `.corp.test` only for those under it. A network stands
/// only for its own address.
fn exempts(entry: &str, authority: &str) -> bool {
    let entry = entry
        .split_once("://")
        .map_or(entry, |(_, rest)| rest)
        .split('/')
        .next()
        .unwrap_or_default();
    let host = authority
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(authority, |(host, _)| host);
    let matches = |name: &str| {
        name.strip_suffix(entry)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.') || entry.starts_with('.'))
    };
    entry == "*"
        || !entry.is_empty() && [authority, host, host.trim_matches(['[', ']'])].into_iter().any(matches)
}

#[cfg(test)]
#[test]
fn the_choice_is_httpxs() {
    let cases = [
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
    ];
    for (environment, authority, expected) in cases {
        let mut variables = ProxyVariables::default();
        for (name, value) in environment.split(' ').filter_map(|set| set.split_once('=')) {
            variables.set(name, value, false);
        }
        let chosen = Proxy::chosen(true, authority, &variables);
        assert_eq!(chosen.as_ref().map(Proxy::url), expected, "{environment} for {authority}");
    }
}
