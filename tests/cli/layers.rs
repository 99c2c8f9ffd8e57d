//! Keeps the table in `docs/architecture.md` true.

use std::collections::HashMap;
use std::path::Path;

fn sources(path: &Path, found: &mut Vec<String>) {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return;
    }
    match std::fs::read_dir(path) {
        Ok(files) => files.flatten().for_each(|file| sources(&file.path(), found)),
        Err(_) => found.extend(std::fs::read_to_string(path)),
    }
}

#[test]
fn each_layer_imports_only_what_the_architecture_allows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows =
        manual.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').collect::<Vec<_>>());
    let allowed: HashMap<_, _> = rows.map(|cells| (cells[1].trim_matches([' ', '`']), cells[3])).collect();
    let import = regex::Regex::new(r"crate::(?:\{([^}]*)\}|(\w+))|\b(egui)::").unwrap();
    assert!(allowed.len() > 10);
    for (&layer, &imports) in &allowed {
        let mut texts = Vec::new();
        sources(&root.join("src").join(layer), &mut texts);
        sources(&root.join("src").join(format!("{layer}.rs")), &mut texts);
        let without_tests = texts
            .iter()
            .filter_map(|text| text.split("#[cfg(test)]\n#[test]").next()?.split("mod tests {").next());
        for found in without_tests.flat_map(|text| import.captures_iter(text)) {
            for used in found.iter().skip(1).flatten().flat_map(|names| names.as_str().split(", ")) {
                let is_below =
                    imports.contains("every layer above") && !["app", "gui", "cli", "egui"].contains(&used);
                assert!(used == layer || is_below || imports.contains(used), "{layer} imports {used}");
            }
        }
    }
}
