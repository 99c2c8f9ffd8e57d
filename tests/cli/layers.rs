//! Reads the library's source, and checks the rules that `docs/architecture.md` states for it.
//!
//! The source has seven top-level folders, called wings. A part is a module directly inside a wing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// A module's path from the crate's root, such as `["catalog", "check", "names"]`.
type ModulePath = Vec<String>;

/// The code of each module, without its tests.
static MODULES: LazyLock<BTreeMap<ModulePath, String>> = LazyLock::new(|| {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut modules);
    modules
});

fn read_modules(path: &Path, mut module: ModulePath, modules: &mut BTreeMap<ModulePath, String>) {
    match path.file_stem().unwrap().to_str().unwrap() {
        "tests" | "bin" | "lib" | "compat" => return,
        "mod" | "src" => {}
        name => module.push(name.to_owned()),
    }
    if path.is_dir() {
        for file in std::fs::read_dir(path).unwrap() {
            read_modules(&file.unwrap().path(), module.clone(), modules);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let mut code = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        for start_of_tests in ["#[cfg(test)]\n#[test]", "mod tests {"] {
            if let Some(offset) = code.find(start_of_tests) {
                code.truncate(offset);
            }
        }
        modules.insert(module, code);
    }
}

/// The part that a module is in. Empty for a wing's own `mod.rs`.
fn part_of(module: &ModulePath) -> &str {
    module.get(1).map_or("", String::as_str)
}

/// The names of the modules whose code matches `pattern`, such as `system::setup`.
fn modules_matching(pattern: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let matching = MODULES.iter().filter(|(_, code)| pattern.is_match(code));
    matching.map(|(module, _)| module.join("::")).collect()
}

/// Fails if a module under `prefix` matches `pattern`.
fn assert_absent_from(prefix: &str, pattern: &str) {
    let mut offenders = modules_matching(pattern);
    offenders.retain(|name| name.starts_with(prefix));
    assert!(offenders.is_empty(), "{offenders:?} may not have {pattern}");
}

/// Every wing and part, in the order of the table in `docs/architecture.md`. After each wing's listed parts
/// comes the wing with an empty part, which stands for all the rest of it.
fn documented_order() -> Vec<(&'static str, &'static str)> {
    let row = Regex::new(r"(?m)^\| `(\w+)/` \|([^|]*)\|").unwrap();
    let quoted_name = Regex::new(r"`(\w+)`").unwrap();

    let mut order = Vec::new();
    for cells in row.captures_iter(include_str!("../../docs/architecture.md")) {
        let (_, [wing, parts]) = cells.extract();
        for part in quoted_name.captures_iter(parts) {
            order.push((wing, part.get(1).unwrap().as_str()));
        }
        order.push((wing, ""));
    }
    order
}

#[test]
fn each_part_imports_only_those_before_it_in_the_architecture() {
    let order = documented_order();
    let rank = |wing: &str, part: &str| {
        let listed = order.iter().position(|known| *known == (wing, part));
        let rest_of_wing = order.iter().position(|known| *known == (wing, ""));
        listed.or(rest_of_wing).unwrap_or_else(|| panic!("{wing} has no row"))
    };

    // This matches both `crate::wing::part` and `crate::wing::{part, part}`.
    let import = Regex::new(r"crate::(\w+)::(?:\{([^}]*)\}|(\w+))").unwrap();
    for (module, code) in MODULES.iter() {
        let own_rank = rank(&module[0], part_of(module));
        for found in import.captures_iter(code) {
            let (text, [wing, parts]) = found.extract();
            let is_earlier = parts.split(',').all(|part| rank(wing, part.trim()) <= own_rank);
            assert!(is_earlier, "{module:?} imports {text}");
        }
    }
    assert_absent_from("window", "crate::cli");
}

#[test]
fn only_the_code_that_draws_imports_egui() {
    for name in modules_matching("egui::") {
        assert!(name.starts_with("window") && !name.starts_with("window::state"), "{name} imports egui");
    }
}

/// The absolute paths that a module names in declarations that start with `keyword`: `use` or `pub use`.
fn declared_paths(module: &ModulePath, keyword: &str) -> Vec<ModulePath> {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(pub use|use) ([\w:]+?)(?:::\{([^;]*)\})?;").unwrap());

    let mut paths = Vec::new();
    for found in DECLARATION.captures_iter(&MODULES[module]) {
        if &found[1] != keyword {
            continue;
        }
        let items = found.get(3).map_or("self", |in_braces| in_braces.as_str());
        for item in items.split(',') {
            // Of `Name as Other`, only the first word is a part of the path.
            if let Some(name) = item.split_whitespace().next() {
                paths.push(absolute_path(module, &format!("{}::{name}", &found[2])));
            }
        }
    }
    paths
}

fn absolute_path(module: &ModulePath, relative: &str) -> ModulePath {
    let mut path = module.clone();
    for segment in relative.split("::") {
        match segment {
            "crate" => path.clear(),
            "super" => path.truncate(path.len() - 1),
            "self" => {}
            name => path.push(name.to_owned()),
        }
    }
    path
}

/// The module that defines the item at `path`, following any re-exports.
fn defining_module(path: &[String]) -> Option<ModulePath> {
    let length = (1..=path.len()).rev().find(|&length| MODULES.contains_key(&path[..length]))?;
    let module = path[..length].to_vec();
    let item = path.get(length);

    let re_export = declared_paths(&module, "pub use")
        .into_iter()
        .find(|other| other.last() == item);
    match re_export {
        Some(original) => defining_module(&original),
        None => Some(module),
    }
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let mut imports_of: BTreeMap<ModulePath, BTreeSet<ModulePath>> = BTreeMap::new();
    for module in MODULES.keys() {
        let paths = declared_paths(module, "use");
        let mut imported: BTreeSet<_> = paths.iter().filter_map(|path| defining_module(path)).collect();
        imported.remove(module);
        imports_of.insert(module.clone(), imported);
    }
    let import_count: usize = imports_of.values().map(BTreeSet::len).sum();
    assert!(import_count > 2000, "only {import_count} imports were found");

    // A file is on no cycle if it imports none of those that are left, or if none of them imports it. Such
    // files are taken away until only cycles remain.
    loop {
        let remaining: BTreeSet<_> = imports_of.keys().cloned().collect();
        let still_imported: BTreeSet<_> = imports_of.values().flatten().cloned().collect();
        imports_of
            .retain(|module, imported| still_imported.contains(module) && !imported.is_disjoint(&remaining));
        if imports_of.len() == remaining.len() {
            break;
        }
    }
    let on_cycles: Vec<_> = imports_of.keys().map(|module| module.join("::")).collect();
    assert!(on_cycles.is_empty(), "these import each other: {on_cycles:?}");
}

#[test]
fn no_view_holds_the_application_or_touches_the_outside() {
    for prefix in ["window::views", "window::widgets"] {
        assert_absent_from(prefix, r"\bApp\b");
        assert_absent_from(prefix, r"std::(fs|process|net|env)|\brfd\b");
        assert_absent_from(prefix, r"\b(files|git|journal|save)::(open|read|update|write|baseline)");
    }
}

#[test]
fn a_view_shows_text_only_through_the_widgets_which_mask_it() {
    assert_absent_from("window::views", r"RichText::new|Label::new|ui\.label\((&|format!)");
}

/// Neither `Rules` nor `Release` has a default, so code can assume a release only by naming it.
#[test]
fn no_engine_assumes_a_release() {
    // In these, no release is known, or the releases don't differ, or they are defined.
    let allowed = [
        "catalog::check::checked",
        "cli",
        "system::installation::search",
        "system::setup::local",
        "tools::explain::facts::settle",
        "tools::explain::wording::json",
        "upstream::eigent::rules",
    ];
    assert_eq!(modules_matching(r"Rules::newest|Release::(Newest|BeforeCatalogs|V\d)"), allowed);
}

#[test]
fn text_is_decoded_and_patterns_are_compiled_in_one_place() {
    for name in modules_matching(r"encoding_rs|Regex::new|RegexBuilder") {
        assert!(name.starts_with("base::text"), "{name} should call base::text");
    }
}

#[test]
fn every_length_in_the_window_is_a_theme_token() {
    // Comments and strings are taken out, and so is a count that multiplies or divides one of the theme's lengths.
    let harmless = Regex::new(r#"//.*|"(\\(?s:.)|[^"\\])*"|[A-Z_]{4,} \* \d\.0|\d\.0 \*|[*/] 2\.0"#).unwrap();
    // A number up to 1.0 may be a share or a hairline. Anything larger is taken for a length.
    let float_length = Regex::new(r"\b([2-9]|[1-9]\d+)\.\d|\b1\.[1-9]").unwrap();
    let integer_length =
        Regex::new(r"(margin|radius|Margin::\w+)\([1-9]|(left|right|top|bottom): [1-9]").unwrap();

    for (module, code) in MODULES.iter() {
        if module[0] != "window" || matches!(part_of(module), "theme" | "state") {
            continue;
        }
        for line in harmless.replace_all(code, "").lines() {
            assert!(!float_length.is_match(line) && !integer_length.is_match(line), "{module:?} has {line}");
        }
    }
}

#[test]
fn only_the_setup_gathers_what_a_plan_rests_on() {
    let gathering = modules_matching(r"Deployed::new|Journals::(new|of_machine)|read_inventories\(\)");
    assert_eq!(gathering, ["system::setup", "system::setup::journals"]);
}
