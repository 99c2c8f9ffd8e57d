//! The addresses and API keys that the user types into the Verify dialog, which sends real requests to
//! deployments. An *endpoint* is one address with its key. A *list* is an imported list of deployments.
//!
//! Deployments from different lists or platforms may be in different accounts. So the Azure deployments of
//! `east.json` share one endpoint, and those of `west.json` get another. If an Azure address was saved for
//! `east.json` only, the first endpoint starts with that address, and the second starts empty.

use std::sync::Arc;

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::settings::SavedAddress;
use crate::tools::verify::{ApiKey, KeyError, KeyVariable, TypedTarget};
use crate::upstream::eigent::{Entry, Scope};

/// A deployment that Verify is to ask.
#[derive(Clone)]
pub struct DeploymentToVerify {
    /// Its platform and name.
    pub scope: Scope,
    /// The entry to compare the answers with, if the open file has none.
    pub entry: Option<Arc<Entry>>,
    /// The list of deployments that it comes from.
    pub list: Option<ListName>,
}

impl DeploymentToVerify {
    pub fn new(scope: Scope, entry: Option<Entry>) -> Self {
        Self { scope, entry: entry.map(Arc::new), list: None }
    }

    /// The platform, in the upper or lower case in which it was written.
    fn platform(&self) -> &str {
        let (platform, _) = self.scope.written();
        platform
    }
}

/// Tells one list of deployments from another.
#[derive(Clone, PartialEq)]
pub struct ListName {
    pub label: Shown,
    /// The list's file. Empty for a list that was pasted.
    pub path: String,
}

/// Where an endpoint's API key comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeySource {
    #[default]
    Typed,
    /// An environment variable.
    Variable,
}

/// The address and key for the deployments of one list, or else of one platform. Only what the user has
/// typed, now or earlier, ever goes in here.
#[derive(Default)]
pub struct TypedEndpoint {
    pub list: Option<ListName>,
    /// The platform and the address.
    pub target: TypedTarget,
    pub key_source: KeySource,
    /// The key itself, for [`KeySource::Typed`].
    pub key: String,
    /// The variable's name, for [`KeySource::Variable`].
    pub key_variable: String,
    /// Why the key can't be used.
    pub key_error: Option<Shown>,
}

impl TypedEndpoint {
    /// One endpoint for each list and platform among `deployments`, filled in from the `saved` addresses.
    pub(super) fn all_for(deployments: &[DeploymentToVerify], saved: &[SavedAddress]) -> Vec<Self> {
        let mut endpoints = Self::blank_for(deployments);
        let addresses: Vec<_> = endpoints
            .iter()
            .map(|endpoint| endpoint.starting_address(saved, &endpoints))
            .collect();
        for (endpoint, address) in endpoints.iter_mut().zip(addresses) {
            if let Some(address) = address {
                endpoint.recall(address);
            }
        }
        endpoints
    }

    /// One endpoint without an address or a key for each list and platform among `deployments`.
    fn blank_for(deployments: &[DeploymentToVerify]) -> Vec<Self> {
        let mut endpoints: Vec<Self> = Vec::new();
        for deployment in deployments {
            if !endpoints.iter().any(|endpoint| endpoint.serves(deployment)) {
                let target =
                    TypedTarget { platform: deployment.platform().to_owned(), ..TypedTarget::default() };
                endpoints.push(Self { list: deployment.list.clone(), target, ..Self::default() });
            }
        }
        endpoints
    }

    /// Whether the requests for `deployment` go to this endpoint.
    pub(super) fn serves(&self, deployment: &DeploymentToVerify) -> bool {
        self.target.platform == deployment.platform() && self.list == deployment.list
    }

    /// Chooses the saved address that this endpoint starts with. It must never be another account's.
    fn starting_address<'a>(
        &self,
        saved: &'a [SavedAddress],
        all_endpoints: &[Self],
    ) -> Option<&'a SavedAddress> {
        let platform = &self.target.platform;
        let mut on_platform = saved.iter().filter(|address| address.platform == *platform);

        // `inventory` is the path of the list that an address was saved for, or empty if there was none.
        if let Some(path) = self.list_path()
            && let Some(own_address) = on_platform.clone().find(|address| address.inventory == path)
        {
            return Some(own_address);
        }

        // With two Azure endpoints, say, nothing tells whose any other address is.
        let endpoint_count = all_endpoints.iter().filter(|other| other.target.platform == *platform).count();
        if endpoint_count > 1 {
            return None;
        }

        // A list never takes an address that was saved for another list's file. Deployments from no list take
        // the latest address.
        if self.list.is_some() {
            on_platform.find(|address| address.inventory.is_empty())
        } else {
            on_platform.next()
        }
    }

    /// The path of the list, if the deployments come from a list in a file.
    fn list_path(&self) -> Option<&str> {
        let path = self.list.as_ref()?.path.as_str();
        if path.is_empty() { None } else { Some(path) }
    }

    /// The name that tells this endpoint from the others in the dialog.
    pub fn label(&self) -> Shown {
        match &self.list {
            Some(list) => list.label.clone(),
            None => Shown::name(&self.target.platform),
        }
    }

    /// Fills in an address that the user typed earlier.
    pub fn recall(&mut self, saved: &SavedAddress) {
        self.target.url = saved.url.clone();
        self.target.api_version = saved.api_version.clone();
        self.key_variable = saved.key_variable.clone();
        self.key_source = if self.key_variable.is_empty() { KeySource::Typed } else { KeySource::Variable };

        // A typed key and the consent to plain http were given for the address that is being replaced.
        self.key.clear();
        self.target.allows_http = false;
    }

    /// What the settings keep of this endpoint. They never keep the key.
    pub(super) fn to_remember(&self) -> SavedAddress {
        let key_variable = match self.variable() {
            Some(variable) => variable.shown().to_string(),
            None => String::new(),
        };
        SavedAddress {
            platform: self.target.platform.clone(),
            url: self.target.url.trim().to_owned(),
            api_version: self.target.api_version.clone(),
            key_variable,
            inventory: self.list_path().unwrap_or_default().to_owned(),
        }
    }

    /// The environment variable that holds the key, if the user chose that way and typed a valid name.
    pub(super) fn variable(&self) -> Option<KeyVariable> {
        match self.key_source {
            KeySource::Variable => KeyVariable::new(self.key_variable.trim()),
            KeySource::Typed => None,
        }
    }

    /// Reads the key from its source. An empty typed key gives `None`, since a local server may need no key.
    pub(super) fn read_key(&self) -> Result<Option<ApiKey>, ErrorMessage> {
        match self.key_source {
            KeySource::Typed => match ApiKey::new(&self.key) {
                Ok(key) => Ok(Some(key)),
                Err(KeyError::Empty) => Ok(None),
                Err(error) => Err(ErrorMessage::new(error)),
            },
            KeySource::Variable => {
                let variable = self.variable().ok_or("give the variable's name, not its value")?;
                Ok(Some(variable.read()?))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_does_not_start_with_the_address_of_another_list() {
        let saved = [SavedAddress {
            platform: "azure".to_owned(),
            url: "https://east.example".to_owned(),
            api_version: String::new(),
            key_variable: String::new(),
            inventory: "east.json".to_owned(),
        }];
        let starting_url = |list_path: &str| {
            let list = ListName { label: "a list".into(), path: list_path.to_owned() };
            let deployment =
                DeploymentToVerify { scope: Scope::new("azure", "one"), entry: None, list: Some(list) };
            TypedEndpoint::all_for(&[deployment], &saved).remove(0).target.url
        };

        let pasted = "";
        assert_eq!(starting_url("east.json"), "https://east.example");
        assert_eq!(starting_url("west.json"), "");
        assert_eq!(starting_url(pasted), "");
    }
}
