//! Reads one file into an [`Inventory`], the list of the deployments in it. The file's kind is told from its
//! content. A JSON file may hold several lists or pages one after the other, if they are all of one kind.
//!
//! A *deployment* is a model under the name by which it is called. The file is either a provider's list, such
//! as a reply to `/v1/models`, or a configuration of the LiteLLM gateway.

use std::path::Path;

use serde_json::Value;

use super::error::OtherFile;
use super::litellm::{self, ReadInclude};
use super::size_limit::SizeLimit;
use super::{
    Deployment, Inventory, InventoryError, InventoryKind, InventoryNotice, lists, other_files, parse,
};

impl Inventory {
    /// Reads `text`, which is the content of the file at `path`. `read_include` is called for each file that
    /// a LiteLLM configuration includes, with a path that is worked out from `path`.
    pub fn read(path: &Path, text: &str, read_include: ReadInclude) -> Result<Self, InventoryError> {
        if other_files::has_tfvars_name(path) {
            return Err(InventoryError::OtherKind(OtherFile::TerraformVariables));
        }

        let mut reader = Reader {
            path,
            text,
            read_include,
            limit: SizeLimit::new(),
            kinds: Vec::new(),
            items: Vec::new(),
            notices: Vec::new(),
            has_further_page: false,
            has_empty_list: false,
        };
        for root in parse::top_level_values(text, &mut reader.limit)? {
            reader.read_value(root)?;
        }
        reader.finish()
    }
}

/// One file that is being read, and what has been found in it so far.
struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    read_include: ReadInclude<'a>,
    /// What is left of the allowance that keeps a small file from expanding into a huge one.
    limit: SizeLimit,
    /// The kind of each list.
    kinds: Vec<InventoryKind>,
    /// The items of all the lists. `None` stands for an item without a usable name.
    items: Vec<Option<Deployment>>,
    notices: Vec<InventoryNotice>,
    /// Whether the value that was read last points to a further page.
    has_further_page: bool,
    /// Whether one of the lists is empty, as it is when a provider's command is run in the wrong account. An
    /// empty page of a longer list doesn't count.
    has_empty_list: bool,
}

impl Reader<'_> {
    /// Reads one of the file's top-level values.
    fn read_value(&mut self, root: Value) -> Result<(), InventoryError> {
        let is_first_page = !self.has_further_page;
        self.has_further_page = points_to_further_page(&root);

        if litellm::is_config(&root) {
            return self.read_litellm_config(root);
        }

        if let Some(list) = lists::read(&root) {
            let is_only_page = is_first_page && !self.has_further_page;
            if is_only_page && list.items.is_empty() {
                self.has_empty_list = true;
            }
            self.kinds.push(list.kind);
            self.items.extend(list.items);
            return Ok(());
        }

        // A LiteLLM configuration may be nested in another file, such as a Kubernetes manifest.
        let configs = litellm::embedded_configs(&root, &mut self.limit)?;
        if configs.is_empty() {
            return Err(InventoryError::OtherKind(other_files::identify(self.text, &root)));
        }
        for config in configs {
            self.read_litellm_config(config)?;
        }
        Ok(())
    }

    fn read_litellm_config(&mut self, mut config: Value) -> Result<(), InventoryError> {
        let unread_includes =
            litellm::merge_includes(&mut config, self.path, self.read_include, &mut self.limit)?;
        self.notices.extend(unread_includes);
        if litellm::drops_unknown_parameters(&config) {
            self.notices.push(InventoryNotice::DropsParameters);
        }

        self.kinds.push(InventoryKind::LiteLlm);
        self.items.extend(litellm::deployments(&config, &mut self.limit)?);
        Ok(())
    }

    fn finish(mut self) -> Result<Inventory, InventoryError> {
        self.kinds.dedup();
        let [kind] = self.kinds[..] else {
            return Err(InventoryError::MixedKinds);
        };

        let unnamed_count = self.items.iter().filter(|item| item.is_none()).count();
        if unnamed_count > 0 {
            self.notices.push(InventoryNotice::Unnamed(unnamed_count));
        }
        if self.has_further_page {
            self.notices.push(InventoryNotice::FurtherPage);
        }

        let deployments: Vec<_> = self.items.into_iter().flatten().collect();
        Ok(Inventory {
            name: self.path.display().to_string(),
            kind,
            has_empty_list: self.has_empty_list || deployments.is_empty(),
            deployments,
            notices: self.notices,
        })
    }
}

/// Whether a list says that it goes on in another page. Each API has its own key for that.
fn points_to_further_page(root: &Value) -> bool {
    let has_text = |key: &str| root[key].as_str().is_some_and(|text| !text.is_empty());
    has_text("nextLink") || root["has_more"] == true || has_text("nextPageToken")
}
