//! The proxy that Eigent's client would use, which is httpx's choice.

/// `variable` looks in the environment. `authority` is the host, with its port if the URL has one.
pub(super) fn chosen(
    is_encrypted: bool,
    authority: &str,
    variable: impl Fn(&str) -> Option<String>,
) -> Option<String> {
    // The name in lower case wins even if it is empty.
    let set = |name: &str| {
        variable(name).or_else(|| variable(&name.to_uppercase())).filter(|value| !value.is_empty())
    };
    let proxy = set(if is_encrypted { "https_proxy" } else { "http_proxy" }).or_else(|| set("all_proxy"))?;
    let authority = authority.to_lowercase();
    let is_exempt = set("no_proxy")
        .is_some_and(|list| list.to_lowercase().split(',').any(|entry| exempts(entry.trim(), &authority)));
    (!is_exempt).then(|| if proxy.contains("://") { proxy } else { format!("http://{proxy}") })
}

/// `corp.test` stands for that host and those under it, and `.corp.test` only for those under it. A network stands
/// only for its own address.
fn exempts(entry: &str, authority: &str) -> bool {
    let entry = entry.split_once("://").map_or(entry, |(_, rest)| rest).split('/').next().unwrap_or_default();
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
        let variable = |name: &str| {
            environment.split(' ').find_map(|set| Some(set.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        };
        assert_eq!(chosen(true, authority, variable).as_deref(), expected, "{environment} for {authority}");
    }
}
