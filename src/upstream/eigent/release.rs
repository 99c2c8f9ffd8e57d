//! Eigent's releases, in groups that behave alike.

use serde::{Deserialize, Serialize};

/// The one useful answer for [`Release::BeforeCatalogs`].
pub const NO_CATALOGS: &str =
    "Eigent 1.0.4 and older read no catalog and no override, so they do nothing until Eigent is upgraded.";

/// The newest release that is known to exist is 1.0 with this patch number.
const NEWEST_PATCH: u32 = 8;

/// The serialised names are stored in settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Release {
    #[serde(rename = "1.0.4")]
    BeforeCatalogs,
    #[serde(rename = "1.0.5")]
    V1_0_5,
    #[default]
    #[serde(rename = "newest")]
    Newest,
}

impl Release {
    /// Newest first.
    pub const ALL: [Self; 3] = [Self::Newest, Self::V1_0_5, Self::BeforeCatalogs];

    /// A version that someone typed, which must be one that exists.
    pub fn of_version(version: &str) -> Result<Self, String> {
        if ["newest", "latest"].iter().any(|word| version.trim().eq_ignore_ascii_case(word)) {
            return Ok(Self::Newest);
        }
        match numbers(version) {
            Some(known @ ([0, 0, _] | [1, 0, 0..=NEWEST_PATCH])) => Ok(Self::of_numbers(known)),
            _ => Err(format!(
                "Modelcap knows no such Eigent. It knows 1.0.4 and older, 1.0.5, and 1.0.6 to 1.0.{NEWEST_PATCH} (or: newest)"
            )),
        }
    }

    /// A version that an installation or a log states, which may be a pre-release or later than any known here.
    pub fn of_found_version(version: &str) -> Option<Self> {
        numbers(version.split(['-', '+']).next()?).map(Self::of_numbers)
    }

    fn of_numbers(version: [u32; 3]) -> Self {
        match version.cmp(&[1, 0, 5]) {
            std::cmp::Ordering::Less => Self::BeforeCatalogs,
            std::cmp::Ordering::Equal => Self::V1_0_5,
            std::cmp::Ordering::Greater => Self::Newest,
        }
    }

    /// A version that [`Self::of_version`] reads as this release.
    pub fn version(self) -> &'static str {
        match self {
            Self::BeforeCatalogs => "1.0.4",
            Self::V1_0_5 => "1.0.5",
            Self::Newest => "1.0.6",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::BeforeCatalogs => "1.0.4 or older",
            Self::V1_0_5 => "1.0.5",
            Self::Newest => "1.0.6 or later",
        }
    }

    /// What to know before relying on an answer for this release.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::BeforeCatalogs => Some(NO_CATALOGS),
            Self::V1_0_5 => None,
            Self::Newest => Some("Which of 1.0.6 to 1.0.8 first has these rules is not known."),
        }
    }

    /// Catalogs, overrides and the digest that Modelcap computes all came with 1.0.5.
    pub fn reads_catalogs(self) -> bool {
        self != Self::BeforeCatalogs
    }

    /// Whether a legacy or unknown model's task gets a 422 for an effort that the model lacks.
    pub(super) fn refuses_any_missing_effort(self) -> bool {
        self == Self::V1_0_5
    }

    /// Whether an unknown model's effort in Model Parameters fails away from Cloud too.
    pub(super) fn refuses_unregistered_parameter(self) -> bool {
        self == Self::V1_0_5
    }

    /// Whether a model that ran unregistered may gain an entry and still resume.
    pub fn has_resume_exception(self) -> bool {
        self == Self::Newest
    }
}

fn numbers(version: &str) -> Option<[u32; 3]> {
    let version = version.trim();
    let number = |part: &str| part.parse().ok().filter(|_| !part.starts_with('+'));
    let parts: Option<Vec<u32>> =
        version.strip_prefix(['v', 'V']).unwrap_or(version).split('.').map(number).collect();
    parts?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_versions_must_exist_and_found_ones_need_not() {
        let known = ["0.0.85", "1.0.0", "v1.0.4", " V1.0.5\n", "1.0.6", "1.0.8", "newest"];
        let releases = known.map(|version| Release::of_version(version).unwrap() as u8);
        assert_eq!(releases, [0, 0, 0, 1, 2, 2, 2]);
        for unknown in ["", "1.0", "1.0.9", "9.9.9", "1.0.5.1", "1.0.+5", "banana"] {
            assert!(Release::of_version(unknown).unwrap_err().contains("1.0.5"), "{unknown}");
        }
        let found = ["1.0.10", "1.0.5-beta.1", "soon"].map(Release::of_found_version);
        assert_eq!(found, [Some(Release::Newest), Some(Release::V1_0_5), None]);
    }

    #[test]
    fn a_stored_release_reads_back() {
        assert_eq!(serde_json::json!(Release::ALL), serde_json::json!(["newest", "1.0.5", "1.0.4"]));
        assert_eq!(Release::ALL.map(|release| Release::of_version(release.version()).unwrap()), Release::ALL);
    }
}
