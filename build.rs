//! Converts the table of known models from TOML to JSON, which the library embeds. The program parses the
//! table when it runs, and JSON parses several times faster.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const TABLE: &str = "catalogs/models.toml";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={TABLE}");

    let toml_text = fs::read_to_string(TABLE)?;
    let table: serde_json::Value = toml::from_str(&toml_text)?;

    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out_dir.join("models.json"), table.to_string())?;
    Ok(())
}
