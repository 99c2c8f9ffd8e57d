//! Reads the `config.yaml` of LiteLLM, a gateway that offers many providers' models under names of the
//! team's own. Each row of its `model_list` is a deployment, and aliases add further names.

mod config;
mod embedded;
mod includes;
mod row;
mod served_model;

pub use config::{deployments, drops_unknown_parameters, is_config};
pub use embedded::embedded_configs;
pub use includes::{ReadInclude, merge_includes};
