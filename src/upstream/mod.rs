//! What other programs do and publish, as pure functions and data.

pub mod camel;
pub mod deuz;
pub mod eigent;
pub mod inventory;

pub mod model_name;
pub mod models;
pub mod platforms;
pub mod wire;
