//! The addresses and API keys that the user types into the Verify dialog, which sends real requests to
//! deployments. An *endpoint* is one address with its key.
//!
//! Deployments from different lists or platforms may be in different accounts. So the Azure deployments of
//! `east.json` share one endpoint, and those of `west.json` get another.

use std::sync::Arc;

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::settings::SavedAddress;
use crate::tools::verify::{ApiKey, KeyError, KeyVariable, TypedTarget};
use crate::upstream::eigent::{Entry, Scope};

/// A deployment that Verify is to ask.
#[derive(Clone)]
pub struct DeploymentToVerify {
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
    /// Empty for a list that was pasted.
    pub path: String,
}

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
    pub target: TypedTarget,
    pub key_source: KeySource,
    pub key: String,
    pub key_variable: String,
    /// Why the key can't be used.
    pub key_error: Option<Shown>,
}

impl TypedEndpoint {
    /// One endpoint for each list and platform among `deployments`, filled in from the `remembered` addresses.
    pub(super) fn all_for(deployments: &[DeploymentToVerify], remembered: &[SavedAddress]) -> Vec<Self> {
        let mut endpoints: Vec<Self> = Vec::new();
        for deployment in deployments {
            if !endpoints.iter().any(|endpoint| endpoint.serves(deployment)) {
                let target =
                    TypedTarget { platform: deployment.platform().to_owned(), ..TypedTarget::default() };
                endpoints.push(Self { list: deployment.list.clone(), target, ..Self::default() });
            }
        }

        let platforms: Vec<_> = endpoints.iter().map(|endpoint| endpoint.target.platform.clone()).collect();
        for endpoint in &mut endpoints {
            let on_same_platform =
                platforms.iter().filter(|other| **other == endpoint.target.platform).count();
            let is_alone_on_platform = on_same_platform == 1;
            if let Some(saved) = endpoint.find_remembered(remembered, is_alone_on_platform) {
                endpoint.recall(saved);
            }
        }
        endpoints
    }

    /// The address that was saved for this endpoint's list and platform.
    ///
    /// Failing that, if this is the dialog's only Azure endpoint, say, it takes any saved Azure address. The
    /// exception is an address that was saved for one list, when this endpoint is for another.
    fn find_remembered<'a>(
        &self,
        remembered: &'a [SavedAddress],
        is_alone_on_platform: bool,
    ) -> Option<&'a SavedAddress> {
        let list_path = self.list_path();
        let on_platform: Vec<_> = remembered
            .iter()
            .filter(|saved| saved.platform == self.target.platform)
            .collect();

        // `inventory` is the path of the list that an address was saved for, or empty if there was none.
        let is_for_a_list = !list_path.is_empty();
        if is_for_a_list && let Some(saved) = on_platform.iter().find(|saved| saved.inventory == list_path) {
            return Some(saved);
        }
        // One account's address must never be offered for another account.
        if !is_alone_on_platform {
            return None;
        }
        if is_for_a_list {
            // An address that names a list is for another list, since none matched above.
            on_platform.into_iter().find(|saved| saved.inventory.is_empty())
        } else {
            on_platform.first().copied()
        }
    }

    /// Empty unless the deployments come from a list in a file.
    fn list_path(&self) -> &str {
        match &self.list {
            Some(list) => &list.path,
            None => "",
        }
    }

    pub(super) fn serves(&self, deployment: &DeploymentToVerify) -> bool {
        self.target.platform == deployment.platform() && self.list == deployment.list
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
            inventory: self.list_path().to_owned(),
        }
    }

    /// The environment variable that holds the key, if the user chose that way and typed a valid name.
    pub(super) fn variable(&self) -> Option<KeyVariable> {
        match self.key_source {
            KeySource::Variable => KeyVariable::new(self.key_variable.trim()),
            KeySource::Typed => None,
        }
    }

    /// `None` if the key's field is empty, since a local server may need no key.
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
