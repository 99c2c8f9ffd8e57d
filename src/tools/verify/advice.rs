//! Tells the user what happened to one of Verify's requests, and what to check if it failed.
//!
//! Verify sends small test requests, called probes, to a real endpoint, to find out which efforts a model
//! takes. The `ProbePlan` says where and how they are sent.

use super::answer::ProbeAnswer;
use super::plan::ProbePlan;
use super::reply::{MAX_REPLY_BYTES, NetworkFailure, ReplyMeaning, TlsFault};
use crate::base::redact::Shown;
use crate::upstream::camel::AZURE_RESPONSES_VERSION;

const BYTES_PER_MIB: u64 = 1024 * 1024;

impl ProbeAnswer {
    /// A sentence or two on what happened, and what to check.
    pub fn advice(&self, plan: &ProbePlan) -> Shown {
        let text = match self.meaning {
            ReplyMeaning::Accepted => "The request was accepted.",
            ReplyMeaning::EffortRejected => "The effort was rejected.",
            ReplyMeaning::EffortFieldRejected => {
                "The effort field itself was rejected. A model that takes none needs no entry. \
                 Behind a gateway or on Azure, check its settings or the API version first."
            }
            ReplyMeaning::ToolsRejected => "Tools were rejected on this transport.",
            ReplyMeaning::NotServed => not_served_advice(plan),
            ReplyMeaning::OldApiVersion => &format!(
                "The API version is too old. Try a later one, here and in Eigent's API Version field: \
                 Responses needs {AZURE_RESPONSES_VERSION} or later."
            ),
            ReplyMeaning::NotStored => "The endpoint keeps no responses.",
            ReplyMeaning::OutputCapRejected | ReplyMeaning::CapBelowBudget => {
                "The endpoint took none of the output limits that Verify tried."
            }
            ReplyMeaning::OtherComplaint => "The request was rejected, in words that name no cause.",
            ReplyMeaning::Unauthorized => {
                "Access was denied. Check that a key was given, that it belongs to this endpoint, \
                 and that this network may reach it."
            }
            ReplyMeaning::RateLimited => {
                "A rate limit or a quota was reached. Check the quota, or try again later."
            }
            ReplyMeaning::ServerError => "The server failed. Check its log, or try again later.",
            ReplyMeaning::Redirect => {
                "The endpoint answered with a redirect, which is never followed. \
                 Check the URL's scheme and path, and whether a sign-in page stands in front of it."
            }
            ReplyMeaning::NotFromModel => {
                "The reply is a web page, a broken stream or something else that no model said. \
                 Check that the URL is the API's, and whether a sign-in page stands in front of it."
            }
            ReplyMeaning::Failed(failure) => &network_advice(failure, plan),
        };
        Shown::new(text)
    }
}

fn not_served_advice(plan: &ProbePlan) -> &'static str {
    let is_azure = plan.target.api_version.is_some();
    if is_azure {
        "The model isn't served there. Check the deployment's name, the API version, \
         and that the URL is the account's endpoint with no path."
    } else {
        "The model isn't served there. Check its name, and that the URL is the one in Eigent's settings, \
         which often ends in /v1."
    }
}

fn network_advice(failure: NetworkFailure, plan: &ProbePlan) -> String {
    let text = match failure {
        // With a proxy, the only host that Verify looks up and connects to is the proxy's.
        NetworkFailure::UnknownHost | NetworkFailure::NoConnection if let Some(proxy) = &plan.proxy => {
            let proxy = proxy.description();
            &format!("No connection could be made to {proxy}. Check its address, and the VPN.")
        }
        NetworkFailure::UnknownHost => {
            "The host's name wasn't found. Check its spelling, the VPN and HTTPS_PROXY."
        }
        NetworkFailure::NoConnection => {
            "No connection could be made. Check the host and the port, that the server is running, \
             the VPN and HTTPS_PROXY."
        }
        NetworkFailure::ProxyRejected if !plan.target.is_encrypted => {
            "The proxy rejected a tunnel (CONNECT) to this http:// address, as Squid does by default. \
             Eigent needs none, so it may work all the same. \
             Use an https address, put the host in NO_PROXY, or run the dry run's curl commands."
        }
        NetworkFailure::ProxyRejected => {
            "The proxy didn't let the request through. Check that it allows this host and port, and NO_PROXY."
        }
        NetworkFailure::ProxyWantsPassword => {
            "The proxy asks for a user name and a password. Put them in its address."
        }
        NetworkFailure::UnusableProxy => {
            "The proxy is SOCKS or no valid URL, so nothing was sent. Name an http or https proxy."
        }
        NetworkFailure::Tls(fault) => tls_advice(fault),
        NetworkFailure::Timeout => &format!(
            "The request timed out after {} s. \
             Check the firewall and the proxy, or allow a model that is loading more time.",
            plan.timeout.as_secs()
        ),
        NetworkFailure::TooLarge => &format!(
            "The reply is larger than the limit of {} MiB. Check that the URL is the API's.",
            MAX_REPLY_BYTES / BYTES_PER_MIB
        ),
        NetworkFailure::Broken => {
            "The connection broke, or the reply wasn't HTTP. \
             Check the URL's scheme and port, and the server's log."
        }
    };
    text.to_owned()
}

fn tls_advice(fault: TlsFault) -> &'static str {
    match fault {
        TlsFault::AuthorityAsServer => {
            "The server's certificate is self-signed and marked as an authority (CA:TRUE). \
             Eigent accepts that if it is trusted, but Verify can't. \
             Issue it with CA:FALSE, or run the dry run's curl commands."
        }
        TlsFault::UnknownIssuer => {
            "The server's certificate isn't trusted. \
             Add it or its authority to the system's store, or to SSL_CERT_FILE."
        }
        TlsFault::WrongHostName => {
            "The server's certificate doesn't list this host among its alternative names. \
             Check the URL's host."
        }
        TlsFault::Expired => "The server's certificate has expired.",
        TlsFault::Other => {
            "No secure connection could be made. Check that the server speaks https, \
             and that its certificate's authority is in the system's store."
        }
    }
}
