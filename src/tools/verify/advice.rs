//! What to check when a request fails.

use super::plan::MAX_REPLY_BYTES;
use super::reply::{NetworkFailure, ReplyMeaning, TlsFault};
use super::{ProbeAnswer, ProbePlan};
use crate::base::redact::Shown;
use crate::upstream::camel::AZURE_RESPONSES_VERSION;

impl ProbeAnswer {
    /// What happened, and what to check.
    pub fn advice(&self, plan: &ProbePlan) -> Shown {
        Shown::new(match self.reading {
            ReplyMeaning::Accepted => "The request was accepted.".to_owned(),
            ReplyMeaning::EffortRefused => "The effort was rejected.".to_owned(),
            ReplyMeaning::EffortFieldRefused => {
                "The effort field itself was rejected. A model that takes none needs \
                no entry. Behind a gateway or on Azure, check its settings or the API version first."
                    .to_owned()
            }
            ReplyMeaning::ToolsRefused => "Tools were rejected on this transport.".to_owned(),
            ReplyMeaning::NotServed if plan.target.api_version.is_some() => {
                "The model isn't served there. Check the \
                deployment's name, the API version, and that the URL is the account's endpoint with no path."
                    .to_owned()
            }
            ReplyMeaning::NotServed => {
                "The model isn't served there. Check its name, and that the URL is the one in \
                Eigent's settings, which often ends in /v1."
                    .to_owned()
            }
            ReplyMeaning::OldApiVersion => format!(
                "The API version is too old. Try a later one, here and in Eigent's API Version field: \
                 Responses needs {AZURE_RESPONSES_VERSION} or later."
            ),
            ReplyMeaning::NotStored => "The endpoint keeps no responses.".to_owned(),
            ReplyMeaning::OutputCap | ReplyMeaning::CapBelowBudget => {
                "The endpoint took none of the output limits that Verify tried.".to_owned()
            }
            ReplyMeaning::OtherComplaint => {
                "The request was rejected, in words that name no cause.".to_owned()
            }
            ReplyMeaning::Unauthorized => {
                "Access was denied. Check that a key was given, that it belongs to this \
                endpoint, and that this network may reach it."
                    .to_owned()
            }
            ReplyMeaning::RateLimited => {
                "A rate limit or a quota was reached. Check the quota, or try again later.".to_owned()
            }
            ReplyMeaning::ServerError => "The server failed. Check its log, or try again later.".to_owned(),
            ReplyMeaning::Redirect => {
                "The endpoint answered with a redirect, which is never followed. Check the URL's \
                scheme and path, and whether a sign-in page stands in front of it."
                    .to_owned()
            }
            ReplyMeaning::NoAnswer => {
                "The reply is a web page, a broken stream or something else that no model said. \
                Check that the URL is the API's, and whether a sign-in page stands in front of it."
                    .to_owned()
            }
            ReplyMeaning::Failed(failure) => failure_advice(failure, plan),
        })
    }
}

fn failure_advice(failure: NetworkFailure, plan: &ProbePlan) -> String {
    match failure {
        NetworkFailure::UnknownHost | NetworkFailure::NoConnection if let Some(proxy) = &plan.proxy => {
            format!("No connection could be made to {}. Check its address, and the VPN.", proxy.described())
        }
        NetworkFailure::UnknownHost => "The host's name wasn't found. Check its spelling, the VPN and HTTPS_PROXY.".to_owned(),
        NetworkFailure::NoConnection => {
            "No connection could be made. Check the host and the port, that the server is running, the VPN and HTTPS_PROXY.".to_owned()
        }
        NetworkFailure::Proxy if !plan.target.is_encrypted => {
            "The proxy rejected a tunnel (CONNECT) to this http:// address, as Squid does by default. Eigent needs none, so it may \
             work all the same. Use an https address, put the host in NO_PROXY, or run the dry run's curl commands."
                .to_owned()
        }
        NetworkFailure::Proxy => "The proxy didn't let the request through. Check that it allows this host and port, and NO_PROXY.".to_owned(),
        NetworkFailure::ProxyWantsPassword => "The proxy asks for a user name and a password. Put them in its address.".to_owned(),
        NetworkFailure::UnusableProxy => "The proxy is SOCKS or no valid URL, so nothing was sent. Name an http or https proxy.".to_owned(),
        NetworkFailure::Tls(fault) => tls_advice(fault).to_owned(),
        NetworkFailure::Timeout => format!(
            "The request timed out after {} s. Check the firewall and the proxy, or allow a model that is loading more time.",
            plan.timeout.as_secs()
        ),
        NetworkFailure::TooLarge => format!(
            "The reply is larger than the limit of {} MiB. Check that the URL is the API's.",
            MAX_REPLY_BYTES >> 20
        ),
        NetworkFailure::Broken => {
            "The connection broke, or the reply wasn't HTTP. Check the URL's scheme and port, \
            and the server's log."
                .to_owned()
        }
    }
}

fn tls_advice(fault: TlsFault) -> &'static str {
    match fault {
        TlsFault::AuthorityAsServer => {
            "The server's certificate is self-signed and marked as an authority (CA:TRUE). Eigent accepts that if it is trusted, \
             but Verify can't. Issue it with CA:FALSE, or run the dry run's curl commands."
        }
        TlsFault::UnknownIssuer => {
            "The server's certificate isn't trusted. Add it or its authority to the system's store, or to SSL_CERT_FILE."
        }
        TlsFault::OtherName => {
            "The server's certificate doesn't list this host among its alternative names. Check the URL's host."
        }
        TlsFault::Expired => "The server's certificate has expired.",
        TlsFault::Other => {
            "No secure connection could be made. Check that the server speaks https, and that its \
             certificate's authority is in the system's store."
        }
    }
}
