//! What the server does with a task's tools, once the first request has reached it.

use std::fmt;
use std::sync::LazyLock;

use crate::upstream::deuz::{self, Protocol};
use crate::upstream::eigent::{Rules, Scope, Transport};
use crate::upstream::model_name;
use crate::upstream::platforms::{self, Client};

/// What cures a server that keeps no responses, whatever the entry says.
pub const STORE_CURE: &str = r#""store": false in Model Parameters"#;

/// The model that a normalised name seems to run, if that takes tools only on Responses.
pub fn base_needing_responses(name: &str) -> Option<&'static str> {
    static BASES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let needs = |row: &&deuz::RegistryRow| {
            row.model().profile().tool_protocols.is_some_and(|protocols| *protocols == [Protocol::Responses])
                || row.has_only_responses()
        };
        // Deuz does not say so of Eigent's own models. Their entries do, and Eigent's manual.
        let own = Rules::newest()
            .built_in()
            .entries()
            .iter()
            .filter(|it| it.tools_transport == Some(Transport::Responses));
        deuz::rows()
            .iter()
            .filter(needs)
            .map(|row| &*row.id)
            .chain(own.map(|entry| &*entry.scope.model))
            .collect()
    });
    let may_be_one = name.contains("gpt-");
    longest_in(name, BASES.iter().copied().filter(|_| may_be_one))
}

/// What a team's inventories say of a deployment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Serving {
    /// The model that it runs, in lower case.
    pub base: Option<String>,
    /// LiteLLM turns its Responses into another protocol, and keeps none.
    pub is_bridged: bool,
}

pub type Bases = foldhash::HashMap<Scope, Serving>;

/// Why a task that uses tools does not finish, though Eigent sends its request.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ToolsTrouble {
    pub transport: Transport,
    /// The base, if it refuses tools on Chat Completions.
    pub needs_responses: Option<&'static str>,
    /// The server, if it keeps no responses.
    pub forgetful: Option<String>,
}

impl ToolsTrouble {
    /// `is_stored` is false where the request says `"store": false`.
    pub fn of(
        scope: &Scope,
        serving: Option<&Serving>,
        transport: Transport,
        is_stored: bool,
    ) -> Option<Self> {
        let needs_responses =
            base_needing_responses(serving.and_then(|it| it.base.as_deref()).unwrap_or(&scope.model));
        let is_bridged = serving.is_some_and(|it| it.is_bridged);
        let forgets = is_stored && (is_bridged || platforms::forgets_responses(&scope.platform));
        let server =
            || if is_bridged { "This route of LiteLLM's".to_owned() } else { scope.platform.to_string() };
        let is_troubled = match transport {
            Transport::Chat => needs_responses.is_some() && Client::of(&scope.platform).has_responses(),
            Transport::Responses => forgets,
        };
        is_troubled.then(|| Self { transport, needs_responses, forgetful: forgets.then(server) })
    }

    /// The transport that cures it with nothing else.
    pub fn cure(&self) -> Option<Transport> {
        match (self.needs_responses, &self.forgetful) {
            (Some(_), Some(_)) => None,
            (Some(_), None) => Some(Transport::Responses),
            (None, _) => Some(Transport::Chat),
        }
    }
}

impl fmt::Display for ToolsTrouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.needs_responses, &self.forgetful) {
            (Some(base), Some(server)) => write!(
                f,
                "{base} takes tools only on Responses. {server} keeps no responses, so a task is lost after its \
                 first tool call. It works with tools on Responses and {STORE_CURE}."
            ),
            (Some(base), None) => write!(
                f,
                "{base} takes tools only on Responses, and here they go to Chat Completions, so the provider refuses \
                 every task. Send tools on Responses."
            ),
            (None, server) => write!(
                f,
                "{} keeps no responses, so a task is lost on its second turn, after the first tool call. Keep tools on \
                 Chat Completions, or set {STORE_CURE}.",
                server.as_deref().unwrap_or("The server")
            ),
        }
    }
}

/// For a server of which nothing is known: it may refuse or forget the first turn, or have no Responses.
pub fn second_turn_caveat(platform: &str) -> Option<String> {
    let is_open = Client::of(platform) == Client::Compatible && !platforms::forgets_responses(platform);
    is_open.then(|| format!("Whether this server keeps a task past its first tool call is not established. Verify asks it, and {STORE_CURE} cures one that does not"))
}

/// The model that a deployment runs, by the inventories or else by its name.
pub fn base_of<'a>(scope: &Scope, bases: &'a Bases) -> Option<&'a str> {
    bases.get(scope).and_then(|it| it.base.as_deref()).or_else(|| base_in(&scope.model))
}

/// The longest name of a model that Eigent or Deuz knows, and that stands in this normalised name.
fn base_in(name: &str) -> Option<&'static str> {
    let own = Rules::newest().built_in().entries().iter().map(|entry| &*entry.scope.model);
    longest_in(name, own.chain(deuz::rows().iter().map(|row| &*row.id)))
}

fn longest_in(name: &str, bases: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    bases
        .filter(|base| name.contains(base) && model_name::names_base(name, base))
        .max_by_key(|base| base.len())
}
