//! Where an OpenAI-style client posts, and how it presents the key.

use super::Api;
use crate::upstream::platforms::Client;

/// The oldest API version with which Azure has Responses.
pub const AZURE_RESPONSES_VERSION: &str = "2025-03-01-preview";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyHeader {
    /// Azure's client sends the key in its own header and as a bearer token.
    Both,
    Bearer,
}

impl KeyHeader {
    /// Each header's name, and what its value has before the key.
    pub fn headers(self) -> &'static [(&'static str, &'static str)] {
        &[("api-key", ""), ("Authorization", "Bearer ")][usize::from(self == Self::Bearer)..]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub url: String,
    pub key: KeyHeader,
}

/// `None` if the platform's client never calls that interface. On Azure the deployment is the model type.
pub fn address(
    platform: &str,
    api: Api,
    url: &str,
    model: &str,
    api_version: Option<&str>,
) -> Option<Address> {
    let client = Client::of(platform);
    let calls_chat = matches!(client, Client::AlwaysChat | Client::DeepSeek | Client::ChatOnly);
    if !(client.has_responses() || calls_chat && api == Api::Chat) {
        return None;
    }
    let base = url.trim_end_matches('/');
    let version = escaped(api_version.unwrap_or(AZURE_RESPONSES_VERSION));
    let url = match (client, api) {
        (Client::Azure, Api::Chat) => {
            format!("{base}/openai/deployments/{}/chat/completions?api-version={version}", escaped(model))
        }
        (Client::Azure, Api::Responses) => format!("{base}/openai/responses?api-version={version}"),
        (_, Api::Chat) => format!("{base}/chat/completions"),
        (_, Api::Responses) => format!("{base}/responses"),
    };
    Some(Address { url, key: if client == Client::Azure { KeyHeader::Both } else { KeyHeader::Bearer } })
}

/// Keeps a name inside its own part of a URL.
fn escaped(part: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'.' | b'_' | b'~' | b':' | b'@' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    part.bytes().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_client_has_its_own_address_and_header() {
        let url = |platform, api| address(platform, api, "http://host/", "my é", Some("v1")).map(|to| to.url);
        let azure = "http://host/openai/deployments/my%20%C3%A9/chat/completions?api-version=v1";
        assert_eq!(url("azure", Api::Chat).unwrap(), azure);
        assert_eq!(url("azure", Api::Responses).unwrap(), "http://host/openai/responses?api-version=v1");
        assert_eq!(url("gemini", Api::Chat).unwrap(), "http://host/chat/completions");
        assert_eq!(url("vllm", Api::Responses).unwrap(), "http://host/responses");
        assert_eq!([url("gemini", Api::Responses), url("anthropic", Api::Chat)], [None, None]);
        let header = |platform| address(platform, Api::Chat, "", "", None).unwrap().key.headers();
        assert_eq!(header("azure"), [("api-key", ""), ("Authorization", "Bearer ")]);
        assert_eq!(header("openai"), [("Authorization", "Bearer ")]);
    }
}
