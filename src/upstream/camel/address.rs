//! Works out the URL to which one of CAMEL's OpenAI-style clients posts a request, and the headers that carry
//! its API key. CAMEL is the Python library through which Eigent calls models, and it has a client for each
//! platform.

use super::client::Api;
use crate::upstream::platforms::Client;

/// The oldest API version with which Azure has Responses.
pub const AZURE_RESPONSES_VERSION: &str = "2025-03-01-preview";

/// Which headers carry the API key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyHeader {
    /// Azure's client sends the key both in its own header and as a bearer token.
    Both,
    /// The other clients send it only as a bearer token.
    Bearer,
}

impl KeyHeader {
    /// Each header's name, with the text that its value has before the key.
    pub fn headers(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Both => &[("api-key", ""), ("Authorization", "Bearer ")],
            Self::Bearer => &[("Authorization", "Bearer ")],
        }
    }
}

/// Where a request goes, and how it presents the API key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub url: String,
    pub key: KeyHeader,
}

/// The address at which the platform's client calls `api`, or `None` if it never calls that API in OpenAI's
/// style.
///
/// Only Azure uses `model` and `api_version`. There, `model` is the deployment's name, which Eigent's
/// settings call Model Type.
pub fn address(
    platform: &str,
    api: Api,
    base_url: &str,
    model: &str,
    api_version: Option<&str>,
) -> Option<Address> {
    let client = Client::of_platform(platform);
    if !calls_openai_api(client, api) {
        return None;
    }
    let base_url = base_url.trim_end_matches('/');

    if client == Client::Azure {
        let version = percent_encoded(api_version.unwrap_or(AZURE_RESPONSES_VERSION));
        let path = match api {
            Api::Chat => format!("deployments/{}/chat/completions", percent_encoded(model)),
            Api::Responses => "responses".to_owned(),
        };
        let url = format!("{base_url}/openai/{path}?api-version={version}");
        return Some(Address { url, key: KeyHeader::Both });
    }

    let url = match api {
        Api::Chat => format!("{base_url}/chat/completions"),
        Api::Responses => format!("{base_url}/responses"),
    };
    Some(Address { url, key: KeyHeader::Bearer })
}

fn calls_openai_api(client: Client, api: Api) -> bool {
    let calls_only_chat = matches!(client, Client::AlwaysChat | Client::DeepSeek | Client::ChatOnly);
    if calls_only_chat {
        return api == Api::Chat;
    }
    // A client that has Responses has Chat Completions too.
    client.has_responses()
}

/// Escapes a name so that it stays inside its own part of a URL.
fn percent_encoded(name: &str) -> String {
    let mut encoded = String::new();
    for byte in name.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~:@".contains(&byte) {
            encoded.push(char::from(byte));
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url_for(platform: &str, api: Api) -> Option<String> {
        let address = address(platform, api, "http://host/", "my é", Some("v1"))?;
        Some(address.url)
    }

    #[test]
    fn each_client_has_its_own_url() {
        assert_eq!(
            url_for("azure", Api::Chat).unwrap(),
            "http://host/openai/deployments/my%20%C3%A9/chat/completions?api-version=v1"
        );
        assert_eq!(url_for("azure", Api::Responses).unwrap(), "http://host/openai/responses?api-version=v1");
        assert_eq!(url_for("gemini", Api::Chat).unwrap(), "http://host/chat/completions");
        assert_eq!(url_for("vllm", Api::Responses).unwrap(), "http://host/responses");
    }

    #[test]
    fn an_api_that_the_client_never_calls_has_no_url() {
        assert_eq!(url_for("gemini", Api::Responses), None);
        assert_eq!(url_for("anthropic", Api::Chat), None);
    }

    #[test]
    fn only_azure_sends_the_key_in_two_headers() {
        let headers_for = |platform| address(platform, Api::Chat, "", "", None).unwrap().key.headers();
        assert_eq!(headers_for("azure"), [("api-key", ""), ("Authorization", "Bearer ")]);
        assert_eq!(headers_for("openai"), [("Authorization", "Bearer ")]);
    }
}
