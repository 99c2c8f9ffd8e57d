//! Eigent's releases, and how their rules differ.
//!
//! Versions that behave alike count as one [`Release`]. Each release has a row of [`Behaviours`] in [`ROWS`],
//! and dereferences to it, so `release.reads_catalogs` reads that row.
//!
//! An *effort*, such as `high`, says how hard a model thinks. A model's *entry* in the catalog lists the
//! efforts that it takes.

use std::fmt;

use serde::{Serialize, Serializer};
use strum::VariantArray;

use crate::base::text::join;

/// What to tell a user whose release reads no catalogs.
pub const NO_CATALOGS: &str =
    "Eigent 1.0.4 and older read no catalog and no override, so they do nothing until Eigent is upgraded.";

/// The built-in model whose revision isn't public. Modelcap's copy of its entries has a placeholder, which is
/// a made-up revision.
pub const PLACEHOLDER_MODEL: &str = "gpt-6-sol";

/// The revision that Modelcap gives the built-in entries of [`PLACEHOLDER_MODEL`].
pub const PLACEHOLDER_REVISION: &str = "sol-unconfirmed";

/// The top-level revision of Eigent's first catalog. No release in [`ROWS`] has it.
pub const FIRST_CATALOG_REVISION: &str = "2026-09-11.1";

/// The newest version that is known to exist.
const NEWEST_VERSION: Version = Version { major: 1, minor: 0, patch: 8 };

const FIRST_VERSION_WITH_MODEL_PARAMETERS: Version = Version { major: 1, minor: 0, patch: 2 };

/// A group of Eigent's versions that behave alike. The variants are in the order of [`ROWS`], oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum Release {
    BeforeCatalogs,
    V1_0_5,
    Newest,
}

/// A release's names, and the ways in which it differs from other releases.
pub struct Behaviours {
    /// The release's name in JSON.
    pub id: &'static str,
    pub label: &'static str,
    /// The release's first version. The oldest release has its last version here.
    pub version: &'static str,
    /// The text of the release's built-in catalog.
    pub(super) built_in: &'static str,
    /// A built-in model that earlier releases lack, by which an installation of this release is recognised.
    pub(super) new_model: Option<&'static str>,
    /// Whether the release reads catalogs. Two other things came with catalogs: overrides (an entry inside a
    /// request), and the form of digest (a hash of an entry) that Modelcap computes.
    pub reads_catalogs: bool,
    /// What happens if the user picks `max` for a model that has no entry and isn't known to take `max`. If
    /// this is true, the task is rejected with HTTP 422. Otherwise it runs with a lower effort, or with none.
    pub rejects_missing_effort: bool,
    /// What happens if the user writes `"reasoning_effort": "high"` into the settings of an unknown model. If
    /// this is true, the task fails. Otherwise the effort is passed on, except to Eigent Cloud.
    pub rejects_configured_effort_of_unknown_model: bool,
    /// Whether a task that started without an entry may still resume after its model gains one.
    pub has_resume_exception: bool,
}

/// One row for each [`Release`], in the same order.
const ROWS: &[Behaviours] = &[
    Behaviours {
        id: "1.0.4",
        label: "1.0.4 or older",
        version: "1.0.4",
        built_in: include_str!("../../../catalogs/built-in-1.0.4.json"),
        new_model: None,
        reads_catalogs: false,
        rejects_missing_effort: false,
        rejects_configured_effort_of_unknown_model: false,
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
        rejects_configured_effort_of_unknown_model: true,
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
        rejects_configured_effort_of_unknown_model: false,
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
    /// Every release, newest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::VARIANTS.iter().rev().copied()
    }

    /// The release that rejects an effort for a model without an entry. A user who reports such a rejection
    /// must be running this release.
    pub fn strict() -> Self {
        Self::all()
            .find(|release| release.rejects_missing_effort)
            .unwrap_or(Self::Newest)
    }

    /// The release for a version that a user typed, or for the word "newest" or "latest".
    ///
    /// The version must be one that can exist. A version newer than all the known ones is accepted.
    pub fn of_version(text: &str) -> Result<Self, String> {
        let word = text.trim();
        if word.eq_ignore_ascii_case("newest") || word.eq_ignore_ascii_case("latest") {
            return Ok(Self::Newest);
        }
        if let Some(version) = Version::parse(text)
            && version.can_exist()
        {
            return Ok(Self::containing(version));
        }

        let known = join(Self::all().rev().map(|release| release.label));
        Err(format!("Modelcap knows no such Eigent. It knows {known} (or: newest)"))
    }

    /// The release for a version that an installation or a log states. `None` if the text is no version.
    pub fn of_stated_version(text: &str) -> Option<Self> {
        Version::parse(text).map(Self::containing)
    }

    /// The newest release that began at or before this version.
    fn containing(version: Version) -> Self {
        for release in Self::all() {
            if Version::parse(release.version).is_some_and(|first| first <= version) {
                return release;
            }
        }
        Self::BeforeCatalogs
    }
}

/// A warning if this version is newer than any that Modelcap knows.
pub fn newer_version_caveat(text: &str) -> Option<String> {
    let version = Version::parse(text)?;
    if version <= NEWEST_VERSION {
        return None;
    }
    Some(format!(
        "Eigent {version} is newer than any release that Modelcap knows, \
         so it is judged by the rules of {NEWEST_VERSION}. Its own may differ."
    ))
}

/// Whether this version is too old to have the Model Parameters box in its settings.
pub fn lacks_model_parameters(text: &str) -> bool {
    Version::parse(text).is_some_and(|version| version < FIRST_VERSION_WITH_MODEL_PARAMETERS)
}

/// A version number such as 1.0.5.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Version {
    major: u32,
    minor: u32,
    patch: u32,
}

impl Version {
    /// Reads "1.0.5" or "v1.0.5". A pre-release such as "1.0.5-beta.1" counts as its release.
    fn parse(text: &str) -> Option<Self> {
        let without_prefix = text.trim().trim_start_matches(['v', 'V']);
        let without_suffix = without_prefix.split(['-', '+']).next()?;
        let numbers: Vec<&str> = without_suffix.split('.').collect();
        let [major, minor, patch] = numbers[..] else {
            return None;
        };
        Some(Self { major: major.parse().ok()?, minor: minor.parse().ok()?, patch: patch.parse().ok()? })
    }

    /// Below 1.0.0, only versions of the form 0.0.x count as real. So 0.0.85 can exist, and 0.9.0 can't.
    fn can_exist(self) -> bool {
        self.major > 0 || self.minor == 0
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}
