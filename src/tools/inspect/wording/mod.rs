//! Puts an answer's typed results into sentences, facts and tables. `summary` has the lines that lead an
//! answer, and `sections` picks the module that words each topic.

mod client_facts;
mod deuz;
mod differences;
mod eigent;
mod grid;
mod headline;
mod lookup;
mod profile;
mod releases;
mod remarks;
mod sections;
mod sent_headline;
mod summary;
mod wire;
