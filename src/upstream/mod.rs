//! Mirrors what other programs do and publish, as pure functions and data. Those programs are Eigent, the
//! CAMEL library that sends Eigent's requests, the Deuz SDK, and the providers and gateways that serve
//! models.

pub mod camel;
pub mod deuz;
pub mod eigent;
pub mod inventory;
pub mod model_name;
pub mod models;
pub mod platforms;
pub mod wire;
