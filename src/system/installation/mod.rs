//! This machine's Eigent: where it is installed, and what its variables say. Everything here only reads.

mod dotenv;
mod env_edit;
mod foreign;
mod machine;
mod proxy;
mod search;
mod variables;

use std::path::Path;

pub use dotenv::{IgnoredLine, Slip};
pub use env_edit::{EnvFile, EnvUndo};
pub use foreign::{ForeignSetting, PathSlip};
pub use machine::EigentHome;
pub use proxy::ProxyVariables;
pub use search::{Installation, InstalledCatalog, VersionSource};
pub use variables::{CATALOG_VARIABLE, CatalogSetting, Configuration, EnvFault, SetIn};

impl EigentHome {
    /// `folder` is where the user says that it is: its resources, the application, or a source checkout.
    pub fn find(&self, folder: Option<&Path>) -> Installation {
        Installation::find(self, folder)
    }

    pub fn configuration(&self, installation: &Installation) -> Configuration {
        Configuration::read(self, installation.backend.as_deref(), None)
    }

    /// As it would be with this text in `~/.eigent/.env`.
    pub fn configuration_with(&self, installation: &Installation, env_text: &str) -> Configuration {
        Configuration::read(self, installation.backend.as_deref(), Some(env_text))
    }

    /// The catalog's variable in a text of `~/.eigent/.env`.
    pub fn env_file<'a>(&'a self, text: &'a str) -> EnvFile<'a> {
        EnvFile::new(text, CATALOG_VARIABLE, &self.environment)
    }
}

/// The line for `~/.eigent/.env` that makes Eigent use a file. `None` for a path that is not Unicode.
pub fn dotenv_line(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok()?;
    Some(dotenv::line(CATALOG_VARIABLE, dunce::simplified(&path).to_str()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::upstream::eigent::{Basis, Release, Rules};

    #[test]
    fn an_installation_outside_the_home_folder_gives_its_own_rules() {
        let real = Rules::newest()
            .built_in_text()
            .replace(crate::upstream::eigent::UNCONFIRMED_REVISION, "sol-real");
        for resources in ["Eigent.app/Contents/Resources", ".mount_EigentAb12Cd/resources"] {
            let root = tempfile::tempdir().unwrap();
            let catalog = root
                .path()
                .join(resources)
                .join("backend/app/workspace_config/model_capabilities.json");
            std::fs::create_dir_all(catalog.parent().unwrap()).unwrap();
            std::fs::write(&catalog, &real).unwrap();
            let application_folders = vec![root.path().to_owned()];
            let found =
                EigentHome { application_folders, ..EigentHome::at(&root.path().join("home")) }.find(None);
            let rules = found.rules(None);
            assert_eq!(
                (rules.release(), rules.basis(), rules.built_in_text()),
                (Release::Newest, Basis::Installed, &*real)
            );
            assert_eq!(found.rules(Some(Release::Newest)).built_in_text(), real);
            assert_eq!(found.rules(Some(Release::V1_0_5)), Rules::of(Release::V1_0_5));
        }
    }
}
