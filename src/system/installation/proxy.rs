//! Reads the proxy variables, such as `HTTPS_PROXY`, as Eigent's HTTP client gets them: from the environment
//! and from `~/.eigent/.env`.

use std::collections::HashMap;

use super::dotenv::{Dotenv, system_name};
use super::machine::EigentHome;
use crate::base::error::ErrorMessage;
use crate::system::files::{self, ReadError};

/// The variables that name the proxy for one scheme.
const SCHEME_VARIABLES: [&str; 4] = ["http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY"];
const OTHER_VARIABLES: [&str; 4] = ["all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY"];

/// The proxy variables that are set, by name. It has no `Debug`, since a proxy's address may hold a password.
#[derive(Clone, Default)]
pub struct ProxyVariables(HashMap<&'static str, ProxyVariable>);

/// The value of one proxy variable, and where it comes from.
#[derive(Clone)]
pub struct ProxyVariable {
    pub value: String,
    /// Whether the value comes from `~/.eigent/.env`, and not from the environment.
    pub is_from_eigent: bool,
}

impl ProxyVariables {
    pub fn get(&self, name: &str) -> Option<&ProxyVariable> {
        self.0.get(name)
    }

    pub fn set(&mut self, name: &'static str, value: &str, is_from_eigent: bool) {
        let variable = ProxyVariable { value: value.trim().to_owned(), is_from_eigent };
        self.0.insert(name, variable);
    }
}

impl EigentHome {
    /// Reads the proxy variables. Fails if `~/.eigent/.env` exists but can't be read.
    pub fn proxy_variables(&self) -> Result<ProxyVariables, ErrorMessage> {
        let text = match files::read(&self.eigent_folder().join(".env")) {
            Ok(file) => file.text,
            Err(ReadError::Missing | ReadError::Folder) => String::new(),
            Err(error) => {
                return Err(format!("can't read ~/.eigent/.env, which may name a proxy: {error}").into());
            }
        };
        let file = Dotenv::parse(&text, &self.environment);

        // The environment wins over the file.
        let mut variables = ProxyVariables::default();
        for name in SCHEME_VARIABLES.into_iter().chain(OTHER_VARIABLES) {
            let in_environment = self.environment.get(&system_name(name));
            let in_file = file.get(name).map(|assignment| &assignment.value);
            if let Some(value) = in_environment.or(in_file) {
                let is_from_eigent = in_environment.is_none();
                variables.set(name, &value.text, is_from_eigent);
            }
        }

        // The exception is the file's `HTTP_PROXY`. Eigent's settings page writes it, and the app sets the
        // variables of both schemes from it.
        if let Some(assignment) = file.get("HTTP_PROXY")
            && !assignment.value.text.trim().is_empty()
        {
            let is_from_eigent = true;
            for name in SCHEME_VARIABLES {
                variables.set(name, &assignment.value.text, is_from_eigent);
            }
        }
        Ok(variables)
    }
}
