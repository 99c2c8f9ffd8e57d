//! Reads the deployments of a whole configuration of LiteLLM, a gateway to many models: the rows of its
//! `model_list`, and its aliases. Rows that share a name form a load-balanced "group", and an alias is a
//! further name for a group.

use foldhash::HashMap;
use serde_json::{Map, Value};

use super::includes::included_names;
use super::row;
use crate::upstream::inventory::names::{stated_str, stated_text};
use crate::upstream::inventory::size_limit::SizeLimit;
use crate::upstream::inventory::{Deployment, InventoryError, Serves};

/// How many bytes a row that is copied for an alias counts for, besides the alias's name. Copies count
/// against the file's size limit, so that a small file can't multiply into endless deployments.
const COPIED_ROW_BYTES: u64 = 64;

/// Whether this is a LiteLLM configuration: it has a `model_list`, or includes a YAML file that may have one.
pub fn is_config(root: &Value) -> bool {
    let has_model_list = matches!(root.get("model_list"), Some(Value::Array(_) | Value::Null));
    let includes_yaml = included_names(root)
        .iter()
        .any(|name| name.ends_with(".yaml") || name.ends_with(".yml"));
    has_model_list || includes_yaml
}

/// Whether `drop_params` is on, for the whole gateway or for any row.
pub fn drops_unknown_parameters(config: &Value) -> bool {
    let is_on_in = |settings: &Value| row::is_true(&settings["drop_params"]);
    is_on_in(&config["litellm_settings"]) || rows(config).iter().any(|row| is_on_in(&row["litellm_params"]))
}

/// One item for each row, and for each row that an alias stands for. `None` is an item without a usable name.
pub fn deployments(config: &Value, limit: &mut SizeLimit) -> Result<Vec<Option<Deployment>>, InventoryError> {
    let mut items: Vec<_> = rows(config).iter().map(row::read).collect();
    if row::drops_effort(&config["litellm_settings"]) {
        for deployment in items.iter_mut().flatten() {
            deployment.drops_effort = true;
        }
    }

    if let Some(aliases) = config["router_settings"]["model_group_alias"].as_object() {
        add_aliases(&mut items, aliases, limit)?;
    }
    if let Some(aliases) = config["litellm_settings"]["model_alias_map"].as_object() {
        add_aliases(&mut items, aliases, limit)?;
    }
    Ok(items)
}

fn rows(config: &Value) -> &[Value] {
    match &config["model_list"] {
        Value::Array(rows) => rows,
        _ => &[],
    }
}

fn add_aliases(
    items: &mut Vec<Option<Deployment>>,
    aliases: &Map<String, Value>,
    limit: &mut SizeLimit,
) -> Result<(), InventoryError> {
    let alias_items = items_for_aliases(aliases, items, limit)?;

    // LiteLLM's router looks an alias up first, so an alias hides a model of the same name.
    items.retain(|item| match item {
        Some(deployment) => !aliases.contains_key(&deployment.name),
        None => true,
    });
    items.extend(alias_items);
    Ok(())
}

/// For each alias, copies of the rows of its group under the alias's name.
fn items_for_aliases(
    aliases: &Map<String, Value>,
    items: &[Option<Deployment>],
    limit: &mut SizeLimit,
) -> Result<Vec<Option<Deployment>>, InventoryError> {
    let mut groups: HashMap<&str, Vec<&Deployment>> = HashMap::default();
    for deployment in items.iter().flatten() {
        groups.entry(&deployment.name).or_default().push(deployment);
    }

    let mut alias_items = Vec::new();
    for (alias, target) in aliases {
        // The target is written as `name` or as `{model: name}`.
        let group_name = stated_text(target).or_else(|| stated_text(&target["model"]));
        let group: &[&Deployment] = match group_name.and_then(|name| groups.get(name)) {
            Some(group) => group,
            None => &[],
        };
        let bytes_per_copy = COPIED_ROW_BYTES + alias.len() as u64;
        limit.spend(group.len() as u64 * bytes_per_copy)?;

        // A name is unusable if it is blank or refers to an environment variable.
        let Some(name) = stated_str(alias) else {
            alias_items.push(None);
            continue;
        };
        if group.is_empty() {
            alias_items.push(Some(Deployment::new(name, Serves::Unknown)));
        }
        for &deployment in group {
            alias_items.push(Some(Deployment { name: name.to_owned(), ..deployment.clone() }));
        }
    }
    Ok(alias_items)
}
