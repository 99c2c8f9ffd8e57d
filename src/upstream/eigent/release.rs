//! Eigent's releases, in groups that behave alike, with one row of behaviours for each.

use serde::{Serialize, Serializer};

/// The one useful answer for a release that reads no catalogs.
pub const NO_CATALOGS: &str =
    "Eigent 1.0.4 and older read no catalog and no override, so they do nothing until Eigent is upgraded.";

/// The built-in model whose revision is not known, so that Modelcap's copy of its entries has a stand-in.
pub const PLACEHOLDER_MODEL: &str = "gpt-6-sol";

/// The top-level revision of Eigent's first catalog, which no release in [`ROWS`] has any more.
pub const FIRST_CATALOG_REVISION: &str = "2026-09-11.1";

/// The newest version that is known to exist.
const NEWEST_VERSION: [u32; 3] = [1, 0, 8];

/// Oldest first, like [`ROWS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]
pub enum Release {
    BeforeCatalogs,
    V1_0_5,
    Newest,
}

pub struct Behaviours {
    /// Its name in JSON.
    pub id: &'static str,
    pub label: &'static str,
    /// A version that is read as this release. From the second row on, it is the first such.
    pub version: &'static str,
    pub(super) built_in: &'static str,
    /// A built-in model that earlier releases lack, by which an installation is told from them.
    pub(super) new_model: Option<&'static str>,
    /// Catalogs, overrides and the digest that Modelcap computes came together.
    pub reads_catalogs: bool,
    /// A legacy or unknown model's task gets a 422 for an effort that the model lacks.
    pub rejects_missing_effort: bool,
    /// An unknown model's effort in Model Parameters fails away from Cloud too.
    pub rejects_unregistered_parameter: bool,
    /// A model that ran unregistered may gain an entry and still resume.
    pub has_resume_exception: bool,
}

const ROWS: &[Behaviours] = &[
    Behaviours {
        id: "1.0.4",
        label: "1.0.4 or older",
        version: "1.0.4",
        built_in: include_str!("../../../catalogs/built-in-1.0.4.json"),
        new_model: None,
        reads_catalogs: false,
        rejects_missing_effort: false,
        rejects_unregistered_parameter: false,
        has_resume_exception: false,
    },
    Behaviours {
        id: "1.0.5",
        label: "1.0.5",
        version: "1.0.5",
        built_in: include_str!("../../../catalogs/built-in-1.0.5.json"),
        new_model: None,
        reads_catalogs: true,
        rejects_missing_effort: true,
        rejects_unregistered_parameter: true,
        has_resume_exception: false,
    },
    // Which of 1.0.6 to 1.0.8 first has these rules is not known.
    Behaviours {
        id: "newest",
        label: "1.0.6 or later",
        version: "1.0.6",
        built_in: include_str!("../../../catalogs/built-in.json"),
        new_model: Some(PLACEHOLDER_MODEL),
        reads_catalogs: true,
        rejects_missing_effort: false,
        rejects_unregistered_parameter: false,
        has_resume_exception: true,
    },
];

impl std::ops::Deref for Release {
    type Target = Behaviours;

    fn deref(&self) -> &Behaviours {
        &ROWS[*self as usize]
    }
}

impl Serialize for Release {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id)
    }
}

impl Release {
    /// Newest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().rev().copied()
    }

    /// The release that is to blame when a model without an entry is refused an effort.
    pub fn strict() -> Self {
        Self::all()
            .find(|release| release.rejects_missing_effort)
            .unwrap_or(Self::Newest)
    }

    /// A version that someone typed. It must be one that exists, or be newer than all that are known.
    pub fn of_version(version: &str) -> Result<Self, String> {
        if ["newest", "latest"]
            .iter()
            .any(|word| version.trim().eq_ignore_ascii_case(word))
        {
            return Ok(Self::Newest);
        }
        let exists = numbers(version).is_some_and(|[major, minor, _]| major > 0 || minor == 0);
        Self::of_found_version(version).filter(|_| exists).ok_or_else(|| {
            let known = crate::base::text::join(Self::all().rev().map(|release| release.label));
            format!("Modelcap knows no such Eigent. It knows {known} (or: newest)")
        })
    }

    /// A version that an installation or a log states.
    pub fn of_found_version(version: &str) -> Option<Self> {
        let found = numbers(version)?;
        Some(
            Self::all()
                .find(|release| numbers(release.version) <= Some(found))
                .unwrap_or(Self::BeforeCatalogs),
        )
    }
}

/// What to say of a version that is newer than any that is known.
pub fn newer_version_caveat(version: &str) -> Option<String> {
    let [found, newest] = [numbers(version).filter(|found| *found > NEWEST_VERSION)?, NEWEST_VERSION]
        .map(|[major, minor, patch]| format!("{major}.{minor}.{patch}"));
    Some(format!(
        "Eigent {found} is newer than any release that Modelcap knows, so it is judged by the rules of {newest}. Its own may differ."
    ))
}

/// Model Parameters came with 1.0.2.
pub fn lacks_model_parameters(version: &str) -> bool {
    numbers(version).is_some_and(|found| found < [1, 0, 2])
}

/// A pre-release counts as its release.
fn numbers(version: &str) -> Option<[u32; 3]> {
    let version = version.trim().trim_start_matches(['v', 'V']).split(['-', '+']).next()?;
    version
        .split('.')
        .map(|part| part.parse().ok())
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}
