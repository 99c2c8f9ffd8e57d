//! Proxies and certificates. A name under `.invalid` reaches only the stand-in proxy.

use std::io::Read;
use std::process::Command;
use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

use super::stand_in::{Response, StandIn};
use crate::{Ran, Scratch};

fn verify(scratch: &Scratch, variables: &[(&str, &str)], arguments: &str) -> Ran {
    let mut command = crate::program(scratch.0.path());
    command
        .envs(variables.iter().copied())
        .args(["verify", "openai", "fern"])
        .args(arguments.split(' '));
    command.output().unwrap().into()
}

#[test]
fn a_proxy_that_cannot_be_used_is_an_error_and_never_gone_round() {
    let (scratch, proxy) = (Scratch::new(), StandIn::start(|_| Response::text(407, "")));
    let socks = ("all_proxy", "socks5://127.0.0.1:1");
    let ran = verify(&scratch, &[socks], "--url https://host.invalid");
    assert!(ran.status == 2 && ran.out.contains("SOCKS"), "{}", ran.out);
    let ran = verify(&scratch, &[socks, ("https_proxy", &proxy.url)], "--url https://host.invalid");
    assert!(proxy.requests()[0].path == "host.invalid:443" && ran.out.contains("password"), "{}", ran.out);
}

#[test]
fn the_proxy_of_eigents_settings_wins_and_is_shown_without_its_password() {
    let scratch = Scratch::new();
    let [own, inherited] = [(); 2].map(|()| StandIn::start(|_| Response::text(403, "")));
    scratch.write(".eigent/.env", format!("HTTP_PROXY={}\n", own.url.replace("//", "//ada:hunter2@")));
    let variables = [("https_proxy", &*inherited.url), ("http_proxy", &*inherited.url)];
    let shown = format!("through the proxy {} (from ~/.eigent/.env)", own.url.trim_start_matches("http://"));

    let listed = verify(&scratch, &variables, "--url https://host.invalid --dry-run");
    assert!(listed.out.contains(&shown) && own.connections() == 0, "{}", listed.out);
    let ran = verify(&scratch, &variables, "--url https://host.invalid");
    assert!(ran.err.contains(&shown) && !(ran.out + &ran.err).contains("hunter2"));
    assert_eq!((own.connections(), inherited.connections()), (1, 0));

    let plain = verify(&scratch, &variables, "--url http://host.invalid --allow-http");
    assert!(plain.status == 2 && plain.out.contains("CONNECT"), "{}", plain.out);
}

#[test]
fn a_trusted_certificate_that_is_its_own_authority_is_named_as_the_cause() {
    let scratch = Scratch::new();
    let make = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
                -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:TRUE -config /dev/null";
    let made = Command::new("openssl")
        .current_dir(scratch.0.path())
        .args(make.split_whitespace())
        .output();
    if !cfg!(target_os = "linux") || !made.is_ok_and(|made| made.status.success()) {
        return crate::support::say_skipped("only Linux with openssl can trust a certificate for one test");
    }
    let certificate = CertificateDer::from_pem_file(scratch.path("cert.pem")).unwrap();
    #[allow(deprecated, reason = "the client has the same")]
    let config =
        rustls::ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(
                vec![certificate],
                PrivateKeyDer::from_pem_file(scratch.path("key.pem")).unwrap(),
            );
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("--url https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let connection = rustls::ServerConnection::new(Arc::new(config.unwrap())).unwrap();
        rustls::StreamOwned::new(connection, listener.accept().unwrap().0).read(&mut [0])
    });
    let ran = verify(&scratch, &[("SSL_CERT_FILE", "cert.pem")], &url);
    assert!(ran.status == 2 && ran.out.contains("CA:TRUE"), "{}", ran.out);
}
