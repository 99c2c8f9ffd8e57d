//! Decides whether to ask the customer for a fact or a file.
//!
//! For example, their catalog is asked for only if their Eigent reads catalogs, and we either assume which
//! one it reads or know that it reads one that we haven't seen. A model's name is *doubtful* if it is only
//! from a provider's error, so that Eigent may know the model by another name.

use crate::tools::explain::customer::Customer;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::Diagnosis;
use crate::tools::explain::fix::MissingInfo;
use crate::tools::explain::material::CaseItemKind;
use crate::tools::explain::their_catalog::CatalogUse;

/// Whether `missing` can matter, and isn't among what the customer has sent.
pub fn is_worth_asking_for(missing: MissingInfo, diagnosis: &Diagnosis, customer: &Customer) -> bool {
    let Customer { evidence, facts, catalog_use, setup, .. } = customer;
    let reads_catalogs = setup.rules.release().reads_catalogs;
    match missing {
        // The text of the error.
        MissingInfo::Message => match diagnosis.detail {
            // They sent a notice from Eigent's window, which shows nothing more.
            Detail::Notice(_) => false,
            // Eigent didn't start the task, and its log has only a status code.
            Detail::AdmissionRejected => true,
            _ => diagnosis.rejected_by.is_none(),
        },
        MissingInfo::Platform => !facts.is_platform_known(),
        MissingInfo::Model => facts.model.is_none() || customer.is_name_doubtful,
        // The model that runs behind a deployment's name. A doubtful name has to be settled first.
        MissingInfo::Base => facts.base.is_none() && !customer.is_name_doubtful,
        MissingInfo::Effort => facts.effort.is_none(),
        MissingInfo::Version => !facts.is_release_known(),
        MissingInfo::Parameters => facts.parameters.is_none(),
        MissingInfo::Catalog => {
            reads_catalogs && matches!(catalog_use, CatalogUse::Assumed | CatalogUse::Unseen)
        }
        MissingInfo::EarlierCatalog => evidence.earlier_catalog.is_none(),
        // The line of `.env` that names the catalog.
        MissingInfo::EnvLine => {
            let is_env_known =
                evidence.doctor_report.is_some() || evidence.item_name(CaseItemKind::Env).is_some();
            reads_catalogs && *catalog_use == CatalogUse::Theirs && !is_env_known
        }
        MissingInfo::Override => evidence.override_file.is_none(),
        MissingInfo::Log | MissingInfo::FreshLog => true,
        MissingInfo::Journal => evidence.interrupted_tasks.is_none(),
    }
}
