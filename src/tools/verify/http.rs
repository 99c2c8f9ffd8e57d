//! The HTTP client that sends Verify's test requests to one deployment of a model. This is the only code in
//! Modelcap that opens a connection. It follows no redirects, so the key goes only to the address that the
//! user typed.
//!
//! A request ends in a [`Reply`], whatever its status, or in a [`NetworkFailure`]. For example, a 429 with
//! `Retry-After: 2` is a reply that asks for a wait of two seconds, and a refused connection is the failure
//! `NoConnection`. What a reply says about the model is decided elsewhere.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rustls::CertificateError;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::WithBody;
use ureq::{Agent, Body, Error, Proxy, RequestBuilder};

use super::connection::{Cancelled, Connection};
use super::key::ApiKey;
use super::pace::{CANCEL_POLL_INTERVAL, Pace};
use super::plan::ProbePlan;
use super::reply::{MAX_REPLY_BYTES, NetworkFailure, Reply, TlsFault};
use crate::base::text::decode;
use crate::upstream::camel::Address;

/// Windows' error code for a host name that isn't found.
const WINDOWS_HOST_NOT_FOUND: i32 = 11001;
const MILLISECONDS_PER_SECOND: u32 = 1000;

/// Sends one deployment's requests.
pub(super) struct HttpClient<'a> {
    /// The error is `UnusableProxy`. Nothing is sent then, because going round the proxy might send the key
    /// where it must not go.
    agent: Result<Agent, NetworkFailure>,
    key: Option<&'a ApiKey>,
    /// All deployments share this. It holds any pause that a server has asked for, and tells whether the user
    /// has cancelled.
    pace: &'a Pace<'a>,
}

impl<'a> HttpClient<'a> {
    pub fn new(plan: &ProbePlan, key: Option<&'a ApiKey>, pace: &'a Pace<'a>) -> Self {
        Self { agent: agent_for(plan), key, pace }
    }
}

impl Connection for HttpClient<'_> {
    /// A network failure is an answer like any other, so it is the inner error. The outer error ends Verify.
    fn post(&mut self, address: &Address, body: String) -> Result<Result<Reply, NetworkFailure>, Cancelled> {
        self.pace.wait_out_pause()?;
        let request = match &self.agent {
            Ok(agent) => request_with_key(agent, address, self.key),
            Err(failure) => return Ok(Err(*failure)),
        };
        send_unless_cancelled(request, body, self.pace)
    }

    fn pause_all(&mut self, duration: Duration) {
        self.pace.slow_down(duration);
    }

    fn sleep(&mut self, duration: Duration) -> Result<(), Cancelled> {
        self.pace.sleep(duration)
    }
}

// Setting up the agent, which is ureq's word for a configured client.

/// An agent that goes through the plan's proxy, or else the system's, if there is one. It fails if the plan's
/// proxy isn't a valid http or https URL.
fn agent_for(plan: &ProbePlan) -> Result<Agent, NetworkFailure> {
    let proxy = match &plan.proxy {
        Some(proxy) => Some(parse_http_proxy(proxy.url()).ok_or(NetworkFailure::UnusableProxy)?),
        None => system_proxy(plan),
    };
    Ok(new_agent(proxy, plan.timeout))
}

fn parse_http_proxy(url: &str) -> Option<Proxy> {
    if !url.to_lowercase().starts_with("http") {
        return None;
    }
    Proxy::new(url).ok()
}

/// The proxy in Windows' settings. Eigent runs on Python, which reads those settings only if no environment
/// variable names a proxy.
fn system_proxy(plan: &ProbePlan) -> Option<Proxy> {
    let has_proxy_variable =
        std::env::vars_os().any(|(name, _)| name.to_string_lossy().to_lowercase().ends_with("_proxy"));
    // A request to this machine gets no proxy. It may be plain http, and then a proxy would see the key.
    if has_proxy_variable || plan.target.is_loopback {
        return None;
    }
    // With no variable set, this falls back on Windows' settings.
    Proxy::try_from_env()
}

fn new_agent(proxy: Option<Proxy>, timeout: Duration) -> Agent {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds wherever SQLite does")]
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
        .timeout_global(Some(timeout))
        .user_agent(concat!("modelcap/", env!("CARGO_PKG_VERSION")));
    config.build().new_agent()
}

// Sending a request and reading its reply.

/// A JSON request that has the key in the headers that the address names, as in `Authorization: Bearer KEY`.
fn request_with_key(agent: &Agent, address: &Address, key: Option<&ApiKey>) -> RequestBuilder<WithBody> {
    let mut request = agent.post(&address.url).content_type("application/json");
    if let Some(key) = key {
        for (name, value_prefix) in address.key.headers() {
            request = request.header(*name, format!("{value_prefix}{}", key.expose()));
        }
    }
    request
}

/// Sends the request, and waits until it has ended or the user cancels.
///
/// A blocking call can't be interrupted, so it gets a thread of its own. If the user cancels, that thread is
/// left behind, and the request's timeout ends it.
fn send_unless_cancelled(
    request: RequestBuilder<WithBody>,
    body: String,
    pace: &Pace<'_>,
) -> Result<Result<Reply, NetworkFailure>, Cancelled> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let reply = request.send(body).and_then(read_reply);
        sender.send(reply.map_err(network_failure))
    });
    loop {
        match receiver.recv_timeout(CANCEL_POLL_INTERVAL) {
            Ok(reply) => return Ok(reply),
            Err(RecvTimeoutError::Timeout) => pace.check_cancel()?,
            // The thread has died without a result.
            Err(RecvTimeoutError::Disconnected) => return Ok(Err(NetworkFailure::Broken)),
        }
    }
}

fn read_reply(response: Response<Body>) -> Result<Reply, Error> {
    let status = response.status().as_u16();
    let retry_after = retry_after(&response);

    // For a redirect or denied access the status says everything. The body isn't read, since a body that
    // never ends would hide the status.
    let body = match status {
        300..=399 | 401 | 403 => String::new(),
        _ => read_text(response.into_body())?,
    };
    Ok(Reply { status, retry_after, body })
}

/// Reads a body as text, and fails if it is longer than `MAX_REPLY_BYTES`.
fn read_text(body: Body) -> Result<String, Error> {
    let mut bytes = Vec::new();
    body.into_reader().take(MAX_REPLY_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_REPLY_BYTES {
        return Err(Error::BodyExceedsLimit(MAX_REPLY_BYTES));
    }
    Ok(decode(&bytes).text.into_owned())
}

/// How long the endpoint asks its client to wait before the next request.
fn retry_after(response: &Response<Body>) -> Option<Duration> {
    if let Some(delay) = delay_in_header(response, "retry-after") {
        return Some(delay);
    }
    // This header holds milliseconds. `delay_in_header` reads "1500" as 1500 seconds, so that is scaled down.
    let read_as_seconds = delay_in_header(response, "retry-after-ms")?;
    Some(read_as_seconds / MILLISECONDS_PER_SECOND)
}

/// Reads a header that holds a number of seconds or a date.
fn delay_in_header(response: &Response<Body>, name: &str) -> Option<Duration> {
    let value = response.headers().get(name)?.to_str().ok()?.trim();
    if let Ok(seconds) = value.parse::<f64>() {
        return Some(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
    }

    let until = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value).ok()?;
    let remaining = jiff::Timestamp::now().duration_until(until);
    // A date in the past gives a negative time, which means no wait.
    Some(Duration::try_from(remaining).unwrap_or(Duration::ZERO))
}

// Sorting the libraries' errors into the failures that Verify can explain. `Broken` stands for any other.

fn network_failure(error: Error) -> NetworkFailure {
    match error {
        Error::Timeout(_) => NetworkFailure::Timeout,
        Error::HostNotFound => NetworkFailure::UnknownHost,
        Error::ConnectionFailed | Error::BadUri(_) | Error::Http(_) => NetworkFailure::NoConnection,
        // HTTP status 407 is "Proxy Authentication Required".
        Error::ConnectProxyFailed(answer) if answer.contains("407") => NetworkFailure::ProxyWantsPassword,
        Error::ConnectProxyFailed(_) | Error::InvalidProxyUrl => NetworkFailure::ProxyRejected,
        Error::Rustls(error) => NetworkFailure::Tls(tls_fault(&error)),
        Error::Tls(_) | Error::Pem(_) => NetworkFailure::Tls(TlsFault::Other),
        Error::BodyExceedsLimit(_) | Error::LargeResponseHeader(..) => NetworkFailure::TooLarge,
        Error::Io(error) => io_failure(&error),
        _ => NetworkFailure::Broken,
    }
}

fn io_failure(error: &io::Error) -> NetworkFailure {
    // A TLS error can also arrive wrapped in an I/O error.
    if let Some(cause) = error.get_ref()
        && let Some(tls_error) = cause.downcast_ref::<rustls::Error>()
    {
        return NetworkFailure::Tls(tls_fault(tls_error));
    }

    // The standard library has no `ErrorKind` for a failed lookup.
    if error.to_string().contains("lookup") || error.raw_os_error() == Some(WINDOWS_HOST_NOT_FOUND) {
        return NetworkFailure::UnknownHost;
    }

    match error.kind() {
        ErrorKind::TimedOut => NetworkFailure::Timeout,
        ErrorKind::ConnectionRefused
        | ErrorKind::HostUnreachable
        | ErrorKind::NetworkUnreachable
        | ErrorKind::AddrNotAvailable => NetworkFailure::NoConnection,
        _ => NetworkFailure::Broken,
    }
}

fn tls_fault(error: &rustls::Error) -> TlsFault {
    let rustls::Error::InvalidCertificate(certificate_error) = error else {
        return TlsFault::Other;
    };
    match certificate_error {
        CertificateError::UnknownIssuer => TlsFault::UnknownIssuer,
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            TlsFault::WrongHostName
        }
        CertificateError::Expired | CertificateError::ExpiredContext { .. } => TlsFault::Expired,
        // rustls has no variant for this fault, and passes on its verifier's own error.
        CertificateError::Other(cause) if format!("{cause:?}").contains("CaUsedAsEndEntity") => {
            TlsFault::AuthorityAsServer
        }
        _ => TlsFault::Other,
    }
}
