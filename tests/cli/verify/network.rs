//! Proxies and TLS. Verify uses no proxy for loopback, so the tests of proxies ask for `host.invalid`. No
//! such host can exist, and its name reaches only the mock proxy.

use std::io::Read;
use std::net::{SocketAddr, TcpListener};
use std::process::Command;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::running::{run, run_with_proxy};
use super::stand_in::{Response, StandIn};
use crate::{Ran, Scratch};

/// Verifies `openai/fern` with these environment variables, each a name and a value.
fn verify_with_variables(scratch: &Scratch, variables: &[(&str, &str)], flags: &str) -> Ran {
    let mut program = crate::program(scratch.0.path());
    program.envs(variables.iter().copied());
    program.args(["verify", "openai", "fern"]).args(flags.split(' '));
    program.output().unwrap().into()
}

fn proxy_that_wants_a_password() -> StandIn {
    StandIn::start(|_| Response::text(407, ""))
}

fn proxy_that_forbids_everything() -> StandIn {
    StandIn::start(|_| Response::text(403, ""))
}

#[test]
fn loopback_never_goes_through_a_proxy() {
    let server = StandIn::start(Response::taking_three_efforts);
    let proxy = proxy_that_wants_a_password();

    let ran = run_with_proxy(&Scratch::new(), &format!("verify openai fern --url {}", server.url), &proxy);

    assert_eq!(ran.status, 0);
    assert_eq!(proxy.connections(), 0);
}

#[test]
fn a_proxy_that_cannot_be_used_is_an_error_and_never_gone_round() {
    let scratch = Scratch::new();
    let proxy = proxy_that_wants_a_password();
    let socks_url = proxy.url.replace("http", "socks5");
    let flags = "--url https://host.invalid";

    let with_socks = verify_with_variables(&scratch, &[("all_proxy", &socks_url)], flags);
    assert_eq!(with_socks.status, 2);
    assert!(with_socks.out.contains("SOCKS"), "{}", with_socks.out);
    assert_eq!(proxy.connections(), 0);

    // The variable for the URL's scheme wins over `all_proxy`.
    let both = [("all_proxy", socks_url.as_str()), ("https_proxy", proxy.url.as_str())];
    let with_both = verify_with_variables(&scratch, &both, flags);
    assert_eq!(proxy.requests()[0].path, "host.invalid:443");
    assert!(with_both.out.contains("password"), "{}", with_both.out);
}

#[test]
fn the_proxy_of_eigents_settings_wins_and_is_shown_without_its_password() {
    let scratch = Scratch::new();
    let eigents_proxy = proxy_that_forbids_everything();
    let shells_proxy = proxy_that_forbids_everything();
    let address = eigents_proxy.url.trim_start_matches("http://");
    scratch.write(".eigent/.env", format!("HTTP_PROXY=http://ada:hunter2@{address}\n"));
    let variables = [("https_proxy", shells_proxy.url.as_str()), ("http_proxy", shells_proxy.url.as_str())];
    let names_proxy_and_source = |text: &str| text.contains(address) && text.contains("~/.eigent/.env");

    let dry_run = verify_with_variables(&scratch, &variables, "--url https://host.invalid --dry-run");
    assert!(names_proxy_and_source(&dry_run.out), "{}", dry_run.out);
    assert!(!dry_run.out.contains("hunter2"));
    assert_eq!(eigents_proxy.connections(), 0);

    let real_run = verify_with_variables(&scratch, &variables, "--url https://host.invalid");
    assert!(names_proxy_and_source(&real_run.err), "{}", real_run.err);
    assert!(!real_run.out.contains("hunter2") && !real_run.err.contains("hunter2"));
    assert_eq!(eigents_proxy.connections(), 1);
    assert_eq!(shells_proxy.connections(), 0);

    // Verify needs a tunnel even for plain http, which Eigent doesn't. If that is forbidden, it says so.
    let plain_http = verify_with_variables(&scratch, &variables, "--url http://host.invalid --allow-http");
    assert_eq!(plain_http.status, 2);
    assert!(plain_http.out.contains("CONNECT"), "{}", plain_http.out);
}

#[test]
fn https_never_falls_back_to_plain_text() {
    let plain_server = StandIn::start(Response::accepted);
    let https_url = plain_server.url.replace("http", "https");

    let ran = run(&Scratch::new(), &format!("verify openai fern --url {https_url}"));

    assert_eq!(ran.status, 2);
    assert!(plain_server.requests().is_empty());
    assert!(ran.out.contains("Check"), "it gives advice: {}", ran.out);
}

#[test]
fn a_trusted_certificate_that_is_its_own_authority_is_named_as_the_cause() {
    let scratch = Scratch::new();
    if !cfg!(target_os = "linux") || !make_self_signed_authority(&scratch) {
        return crate::support::say_skipped("only Linux with openssl can trust a certificate for one test");
    }
    let address = start_tls_server(&scratch);

    let trust_it = [("SSL_CERT_FILE", "cert.pem")];
    let ran = verify_with_variables(&scratch, &trust_it, &format!("--url https://{address}"));

    assert_eq!(ran.status, 2);
    assert!(ran.out.contains("CA:TRUE"), "{}", ran.out);
}

/// Has openssl write `cert.pem` and `key.pem` for loopback. Returns whether that worked.
fn make_self_signed_authority(scratch: &Scratch) -> bool {
    let arguments = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
                     -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:TRUE \
                     -config /dev/null";

    let mut openssl = Command::new("openssl");
    openssl.current_dir(scratch.0.path()).args(arguments.split_whitespace());
    openssl.output().is_ok_and(|output| output.status.success())
}

/// Starts a server on loopback that offers `cert.pem` in one handshake.
fn start_tls_server(scratch: &Scratch) -> SocketAddr {
    let certificate = CertificateDer::from_pem_file(scratch.path("cert.pem")).unwrap();
    let private_key = PrivateKeyDer::from_pem_file(scratch.path("key.pem")).unwrap();
    #[allow(deprecated, reason = "Verify's client uses the same provider")]
    let provider = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate], private_key)
        .unwrap();

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let connection = ServerConnection::new(Arc::new(config)).unwrap();
        let (socket, _) = listener.accept().unwrap();
        // Reading drives the handshake, which the client breaks off.
        StreamOwned::new(connection, socket).read(&mut [0])
    });
    address
}
