//! Finds out about the Eigent on this machine: where it is installed, and what its environment variables say.
//!
//! Everything starts from an [`EigentHome`], and nothing here writes to the disk. The most important variable
//! is [`CATALOG_VARIABLE`], which names the catalog that Eigent uses and is usually set in `~/.eigent/.env`.

mod dotenv;
mod env_edit;
mod env_paths;
mod foreign;
mod loader;
mod machine;
mod places;
mod proxy;
mod search;
mod variables;
mod version;

use std::path::Path;

pub use dotenv::{IgnoredLine, LineMistake};
pub use env_edit::{EnvFile, EnvUndo};
pub use foreign::{ForeignSetting, PathMistake};
pub use machine::EigentHome;
pub use proxy::ProxyVariables;
pub use search::{Installation, InstalledCatalog};
pub use variables::{CATALOG_VARIABLE, CatalogSetting, Configuration, EnvFault, SetIn};
pub use version::VersionSource;

impl EigentHome {
    /// Looks for Eigent in the usual places, or in `folder` if the user named one.
    ///
    /// That folder may be the application, its resources, or a source checkout.
    pub fn find_installation(&self, folder: Option<&Path>) -> Installation {
        Installation::find(self, folder)
    }

    /// Works out which catalog and which journal (its database of tasks) Eigent uses, from the environment
    /// and its `.env` files.
    pub fn configuration(&self, installation: &Installation) -> Configuration {
        let no_replacement_env_text = None;
        loader::read_configuration(self, installation.backend.as_deref(), no_replacement_env_text)
    }

    /// The configuration as it would be if `~/.eigent/.env` held `env_text`.
    pub fn configuration_with(&self, installation: &Installation, env_text: &str) -> Configuration {
        loader::read_configuration(self, installation.backend.as_deref(), Some(env_text))
    }

    /// Parses a text of `~/.eigent/.env`, in order to read or change the catalog variable in it.
    pub fn env_file<'a>(&'a self, text: &'a str) -> EnvFile<'a> {
        EnvFile::new(text, CATALOG_VARIABLE, &self.environment)
    }
}

/// The line for `~/.eigent/.env` that makes Eigent use the catalog at `path`. `None` if the path isn't
/// Unicode.
pub fn dotenv_line(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok()?;
    let path_text = dunce::simplified(&path).to_str()?;
    Some(dotenv::assignment_line(CATALOG_VARIABLE, path_text))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::upstream::eigent::{Basis, PLACEHOLDER_REVISION, Release, Rules};

    #[test]
    fn an_installation_outside_the_home_folder_gives_its_own_rules() {
        // Another revision makes the installed catalog differ from Modelcap's own copy of it.
        let installed_text = Rules::newest().built_in_text().replace(PLACEHOLDER_REVISION, "sol-real");
        for resources in ["Eigent.app/Contents/Resources", ".mount_EigentAb12Cd/resources"] {
            let root = tempfile::tempdir().unwrap();
            let catalog_folder = root.path().join(resources).join("backend/app/workspace_config");
            fs::create_dir_all(&catalog_folder).unwrap();
            fs::write(catalog_folder.join("model_capabilities.json"), &installed_text).unwrap();
            let mut home = EigentHome::isolated(&root.path().join("home"));
            home.application_folders = vec![root.path().to_owned()];

            let installation = home.find_installation(None);

            // `None` means that the user hasn't chosen a release.
            let rules = installation.rules(None);
            assert_eq!(rules.release(), Release::Newest);
            assert_eq!(rules.basis(), Basis::Installed);
            assert_eq!(rules.built_in_text(), installed_text);
            assert_eq!(installation.rules(Some(Release::Newest)).built_in_text(), installed_text);
            assert_eq!(installation.rules(Some(Release::V1_0_5)), Rules::of(Release::V1_0_5));
        }
    }
}
