//! The proxy variables as Eigent's client gets them.

use std::collections::HashMap;

use super::dotenv::{Dotenv, system_name};
use super::machine::EigentHome;
use crate::base::error::ErrorMessage;
use crate::system::files::{self, ReadError};

const NAMES: [&str; 8] = [
    "http_proxy",
    "HTTP_PROXY",
    "https_proxy",
    "HTTPS_PROXY",
    "all_proxy",
    "ALL_PROXY",
    "no_proxy",
    "NO_PROXY",
];

/// It has no `Debug`, since a proxy's address may hold a password.
#[derive(Clone, Default)]
pub struct ProxyVariables(HashMap<&'static str, ProxyVariable>);

#[derive(Clone)]
pub struct ProxyVariable {
    pub value: String,
    /// Otherwise it is from the environment.
    pub is_from_eigent: bool,
}

impl ProxyVariables {
    pub fn get(&self, name: &str) -> Option<&ProxyVariable> {
        self.0.get(name)
    }

    pub fn set(&mut self, name: &'static str, value: &str, is_from_eigent: bool) {
        self.0
            .insert(name, ProxyVariable { value: value.trim().to_owned(), is_from_eigent });
    }
}

impl EigentHome {
    pub fn proxy_variables(&self) -> Result<ProxyVariables, ErrorMessage> {
        let text = match files::read(&self.folder().join(".env")) {
            Ok(file) => file.text,
            Err(ReadError::Missing | ReadError::Folder) => String::new(),
            Err(error) => {
                return Err(format!("can't read ~/.eigent/.env, which may name a proxy: {error}").into());
            }
        };
        let file = Dotenv::parse(&text, &self.environment);
        let mut variables = ProxyVariables::default();
        for name in NAMES {
            match (self.environment.get(&system_name(name)), file.get(name)) {
                (Some(inherited), _) => variables.set(name, &inherited.text, false),
                (None, Some(set)) => variables.set(name, &set.value.text, true),
                (None, None) => {}
            }
        }
        // Eigent's settings page writes this one, and the app sets both schemes' variables from it.
        if let Some(set) = file.get("HTTP_PROXY").filter(|set| !set.value.text.trim().is_empty()) {
            NAMES[..4].iter().for_each(|name| variables.set(name, &set.value.text, true));
        }
        Ok(variables)
    }
}
