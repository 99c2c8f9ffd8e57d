//! The only code in Modelcap that opens a connection.

use std::io::{ErrorKind, Read};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error, Proxy};

use super::pace::{POLL, Pace};
use super::plan::MAX_REPLY_BYTES;
use super::reply::{NetworkFailure, Reply, TlsFault};
use super::run::{Cancelled, Connection};
use super::{ApiKey, ProbePlan};
use crate::base::text::decode;
use crate::upstream::camel::Address;

const WINDOWS_NO_HOST: i32 = 11001;

pub(super) struct HttpClient<'a> {
    /// `None` if the proxy cannot be used. Going round it might send the key where it must not go.
    agent: Option<Agent>,
    key: Option<&'a ApiKey>,
    pace: &'a Pace<'a>,
}

impl<'a> HttpClient<'a> {
    pub fn new(plan: &ProbePlan, key: Option<&'a ApiKey>, pace: &'a Pace<'a>) -> Self {
        // Python asks Windows for its settings only if no variable names a proxy.
        let has_variable =
            std::env::vars_os().any(|(name, _)| name.to_string_lossy().to_lowercase().ends_with("_proxy"));
        let of_system = || Proxy::try_from_env().filter(|_| !has_variable && !plan.target.is_loopback);
        let proxy = match plan.proxy.as_ref().map(|proxy| proxy.url()) {
            Some(url) => Proxy::new(url)
                .ok()
                .filter(|_| url.to_lowercase().starts_with("http"))
                .map(Some),
            None => Some(of_system()),
        };
        Self { agent: proxy.map(|proxy| Self::agent(proxy, plan)), key, pace }
    }

    fn agent(proxy: Option<Proxy>, plan: &ProbePlan) -> Agent {
        #[allow(deprecated, reason = "it lacks post-quantum key exchange, but builds wherever SQLite does")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(proxy)
            .max_redirects(0)
            .http_status_as_error(false)
            // A kept connection that the server has closed would fail a request for no reason.
            .max_idle_connections(0)
            .timeout_global(Some(plan.timeout))
            .user_agent(concat!("modelcap/", env!("CARGO_PKG_VERSION")));
        config.build().new_agent()
    }
}

impl Connection for HttpClient<'_> {
    /// A blocking call cannot be interrupted, so it has a thread of its own, which its timeout ends.
    fn post(&mut self, address: &Address, body: String) -> Result<Result<Reply, NetworkFailure>, Cancelled> {
        self.pace.wait_for_turn()?;
        let Some(agent) = &self.agent else { return Ok(Err(NetworkFailure::UnusableProxy)) };
        let mut request = agent.post(&address.url).content_type("application/json");
        for (key, (name, before_key)) in self
            .key
            .into_iter()
            .flat_map(|key| address.key.headers().iter().map(move |it| (key, it)))
        {
            request = request.header(*name, format!("{before_key}{}", key.expose()));
        }
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(request.send(body).and_then(read).map_err(failure)));
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(reply) => return Ok(reply),
                Err(mpsc::RecvTimeoutError::Timeout) => self.pace.check_cancel()?,
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(Err(NetworkFailure::Broken)),
            }
        }
    }

    fn pause(&mut self, time: Duration) {
        self.pace.slow_down(time);
    }

    fn wait(&mut self, time: Duration) -> Result<(), Cancelled> {
        self.pace.sleep(time)
    }
}

fn read(response: ureq::http::Response<ureq::Body>) -> Result<Reply, Error> {
    let status = response.status().as_u16();
    let header = |name| response.headers().get(name).and_then(|value| delay(value.to_str().ok()?));
    let retry_after = header("retry-after").or(header("retry-after-ms").map(|as_seconds| as_seconds / 1000));
    let mut bytes = Vec::new();
    // The status says all, and a body that never ends must not hide it.
    if !matches!(status, 300..=399 | 401 | 403) {
        response
            .into_body()
            .into_reader()
            .take(MAX_REPLY_BYTES + 1)
            .read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MAX_REPLY_BYTES {
        return Err(Error::BodyExceedsLimit(MAX_REPLY_BYTES));
    }
    Ok(Reply { status, retry_after, body: decode(&bytes).text.into_owned() })
}

/// `Retry-After` is a number of seconds or a date.
fn delay(value: &str) -> Option<Duration> {
    if let Ok(seconds) = value.trim().parse::<f64>() {
        return Some(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
    }
    let until = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value.trim()).ok()?;
    Some(jiff::Timestamp::now().duration_until(until).try_into().unwrap_or_default())
}

fn failure(error: Error) -> NetworkFailure {
    match error {
        Error::Timeout(_) => NetworkFailure::Timeout,
        Error::HostNotFound => NetworkFailure::UnknownHost,
        Error::ConnectionFailed | Error::BadUri(_) | Error::Http(_) => NetworkFailure::NoConnection,
        Error::ConnectProxyFailed(answer) if answer.contains("407") => NetworkFailure::ProxyWantsPassword,
        Error::ConnectProxyFailed(_) | Error::InvalidProxyUrl => NetworkFailure::Proxy,
        Error::Rustls(error) => NetworkFailure::Tls(tls_fault(&error)),
        Error::Tls(_) | Error::Pem(_) => NetworkFailure::Tls(TlsFault::Other),
        Error::BodyExceedsLimit(_) | Error::LargeResponseHeader(..) => NetworkFailure::TooLarge,
        Error::Io(ref error) if let Some(inner) = error.get_ref().and_then(|inner| inner.downcast_ref()) => {
            NetworkFailure::Tls(tls_fault(inner))
        }
        // The standard library has no kind for a failed lookup.
        Error::Io(error)
            if error.to_string().contains("lookup") || error.raw_os_error() == Some(WINDOWS_NO_HOST) =>
        {
            NetworkFailure::UnknownHost
        }
        Error::Io(error) => match error.kind() {
            ErrorKind::TimedOut => NetworkFailure::Timeout,
            ErrorKind::ConnectionRefused
            | ErrorKind::HostUnreachable
            | ErrorKind::NetworkUnreachable
            | ErrorKind::AddrNotAvailable => NetworkFailure::NoConnection,
            _ => NetworkFailure::Broken,
        },
        _ => NetworkFailure::Broken,
    }
}

fn tls_fault(error: &rustls::Error) -> TlsFault {
    use rustls::CertificateError as Fault;
    match error {
        rustls::Error::InvalidCertificate(Fault::UnknownIssuer) => TlsFault::UnknownIssuer,
        rustls::Error::InvalidCertificate(Fault::NotValidForName | Fault::NotValidForNameContext { .. }) => {
            TlsFault::OtherName
        }
        rustls::Error::InvalidCertificate(Fault::Expired | Fault::ExpiredContext { .. }) => TlsFault::Expired,
        // rustls has no variant for this one, and passes on its verifier's own error.
        rustls::Error::InvalidCertificate(Fault::Other(other))
            if format!("{other:?}").contains("CaUsedAsEndEntity") =>
        {
            TlsFault::AuthorityAsServer
        }
        _ => TlsFault::Other,
    }
}
