//! Turns the table of models into JSON, which every start reads several times faster than TOML.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const TABLE: &str = "catalogs/models.toml";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={TABLE}");
    let table: serde_json::Value = toml::from_str(&fs::read_to_string(TABLE)?)?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("models.json"), table.to_string())?;
    Ok(())
}
