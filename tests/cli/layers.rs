//! Keeps what `docs/architecture.md` says of the code true.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

type Module = Vec<String>;

/// Each module of the library by its path, without its tests.
fn modules() -> BTreeMap<Module, String> {
    fn walk(path: &Path, mut module: Module, found: &mut BTreeMap<Module, String>) {
        match path.file_stem().unwrap().to_str().unwrap() {
            "tests" | "bin" | "lib" | "compat" => return,
            "mod" | "src" => {}
            name => module.push(name.to_owned()),
        }
        if let Ok(files) = std::fs::read_dir(path) {
            return files.flatten().for_each(|file| walk(&file.path(), module.clone(), found));
        }
        let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let code = text
            .split("#[cfg(test)]\n#[test]")
            .next()
            .unwrap()
            .split("mod tests {")
            .next()
            .unwrap();
        found.insert(module, code.to_owned());
    }
    let mut found = BTreeMap::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut found);
    found
}

#[test]
fn each_part_imports_only_those_before_it_in_the_architecture() {
    // A row of the table is a wing, with its parts in order.
    let rows = include_str!("../../docs/architecture.md")
        .lines()
        .filter(|line| line.starts_with("| `"));
    let name = Regex::new(r"`([a-z_]+)`").unwrap();
    let mut order = Vec::new();
    for cells in rows
        .map(|row| row.split('|').collect::<Vec<_>>())
        .filter(|cells| cells[1].ends_with("/` "))
    {
        let wing = cells[1].trim_matches([' ', '`', '/']);
        order.extend(name.captures_iter(cells[2]).map(|part| (wing, part.get(1).unwrap().as_str())));
        order.push((wing, ""));
    }
    let rank = |wing: &str, part: &str| {
        let at = |part| order.iter().position(|known| *known == (wing, part));
        at(part).or_else(|| at("")).unwrap_or_else(|| panic!("{wing} has no row"))
    };
    let import = Regex::new(r"crate::(\w+)::(?:\{([^}]*)\}|(\w+))").unwrap();
    for (module, text) in modules() {
        let own = rank(&module[0], module.get(1).map_or("", String::as_str));
        for found in import.captures_iter(&text) {
            let parts = found.get(2).or(found.get(3)).unwrap().as_str().split(',');
            let is_allowed = parts.map(str::trim).all(|part| rank(&found[1], part) <= own);
            assert!(
                is_allowed && (&found[1] != "cli" || module[0] == "cli"),
                "{module:?} imports {}",
                &found[0]
            );
        }
        let draws = module[0] == "window" && module.get(1).is_none_or(|part| part != "state");
        assert!(draws || !text.contains("egui::"), "{module:?} imports egui");
    }
}

/// The full paths that a module's `use` declarations name. `prefix` tells imports from re-exports.
fn used_paths(module: &Module, text: &str, prefix: &str) -> Vec<Module> {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(pub |)use ([\w:]+?)(?:::\{([^;]*)\})?;").unwrap());
    let mut paths = Vec::new();
    for found in DECLARATION.captures_iter(text).filter(|found| &found[1] == prefix) {
        for leaf in found
            .get(3)
            .map_or("self", |leaves| leaves.as_str())
            .split(',')
            .filter(|it| !it.trim().is_empty())
        {
            let mut path = module.clone();
            for segment in found[2].split("::").chain(leaf.split_whitespace().take(1)) {
                match segment {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    name => path.push(name.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The file that defines what a path names, through any re-exports.
fn home(path: &[String], modules: &BTreeMap<Module, String>) -> Option<Module> {
    let (module, text) = (1..=path.len())
        .rev()
        .find_map(|length| modules.get_key_value(&path[..length]))?;
    let passed_on = used_paths(module, text, "pub ")
        .into_iter()
        .find(|other| other.last() == path.get(module.len()));
    passed_on.and_then(|other| home(&other, modules)).or(Some(module.clone()))
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let modules = modules();
    let imports = |(module, text): (&Module, &String)| {
        let homes = used_paths(module, text, "")
            .into_iter()
            .filter_map(|path| home(&path, &modules));
        (module.clone(), homes.filter(|home| home != module).collect::<BTreeSet<_>>())
    };
    let mut left: BTreeMap<_, _> = modules.iter().map(imports).collect();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 500, "the imports were found");
    // A file that imports none of those left, or that none of them imports, is on no cycle.
    while let Some(free) = left.iter().find(|(module, imports)| {
        imports.iter().all(|other| !left.contains_key(other))
            || left.values().all(|others| !others.contains(*module))
    }) {
        left.remove(&free.0.clone());
    }
    assert!(
        left.is_empty(),
        "these import each other: {:?}",
        left.keys().map(|m| m.join("::")).collect::<Vec<_>>()
    );
}

#[test]
fn no_view_holds_the_application_or_touches_the_outside() {
    let forbidden = Regex::new(r"\bApp\b|std::(fs|process|net|env)|\brfd\b|\b(files|git|journal|save)::(open|read|update|write|baseline)").unwrap();
    let is_view = |module: &Module| module.get(1).is_some_and(|part| part == "views" || part == "widgets");
    for (module, text) in modules().iter().filter(|(module, _)| is_view(module)) {
        assert_eq!(forbidden.find(text).map(|found| found.as_str()), None, "{module:?}");
    }
}

#[test]
fn a_view_shows_text_only_through_the_widgets_which_mask_it() {
    let raw = Regex::new(r"RichText::new|Label::new|ui\.label\((&|format!)").unwrap();
    for (module, text) in modules()
        .iter()
        .filter(|(module, _)| module.get(1).is_some_and(|part| part == "views"))
    {
        assert_eq!(raw.find(text).map(|found| found.as_str()), None, "{module:?}");
    }
}

/// Neither `Rules` nor `Release` has a default, so a release can be assumed only by its name.
#[test]
fn no_engine_assumes_a_release() {
    let named = Regex::new(r"Rules::newest|Release::(Newest|BeforeCatalogs|V\d)").unwrap();
    let assuming = modules()
        .into_iter()
        .filter(|(_, text)| named.is_match(text))
        .map(|(module, _)| module.join("::"));
    // Where no release is known, where releases do not differ, and where they are defined.
    let allowed = [
        "catalog::check::checked",
        "cli",
        "system::installation::search",
        "system::setup::local",
        "tools::explain::facts::settle",
        "tools::explain::wording::json",
        "upstream::eigent::rules",
    ];
    assert_eq!(Vec::from_iter(assuming), allowed);
}

#[test]
fn text_is_decoded_and_patterns_are_compiled_in_one_place() {
    let plumbing = Regex::new(r"encoding_rs|Regex::new|RegexBuilder").unwrap();
    for (module, text) in modules()
        .iter()
        .filter(|(module, _)| module.get(1).is_none_or(|part| part != "text"))
    {
        assert_eq!(plumbing.find(text).map(|found| found.as_str()), None, "{module:?}");
    }
}

/// Outside the theme a number may be a share, a hairline, or a count that multiplies or divides a token.
#[test]
fn every_length_in_the_window_is_a_theme_token() {
    let not_code = Regex::new(r#"//.*|"(\\.|[^"\\])*"|[A-Z_]{4,} \* \d\.0|\d\.0 \*|[*/] 2\.0"#).unwrap();
    let length = Regex::new(r"\b([2-9]|[1-9]\d+)\.\d|\b1\.[1-9]|(margin|radius|Margin::\w+)\([1-9]|(left|right|top|bottom): [1-9]").unwrap();
    for (module, text) in modules().iter().filter(|(module, _)| {
        module[0] == "window" && module.get(1).is_some_and(|part| part != "theme" && part != "state")
    }) {
        let code = not_code.replace_all(text, "");
        let literals: Vec<_> = code.lines().filter(|line| length.is_match(line)).collect();
        assert!(literals.is_empty(), "{module:?} has {literals:#?}");
    }
}

#[test]
fn only_the_setup_gathers_what_a_plan_rests_on() {
    let gathering = Regex::new(r"Deployed::new|Journals::(new|of_machine)|read_inventories\(\)").unwrap();
    let gathering = modules().into_iter().filter(|(_, text)| gathering.is_match(text));
    let gathering: Vec<_> = gathering.map(|(module, _)| module.join("::")).collect();
    assert_eq!(gathering, ["system::setup", "system::setup::journals"]);
}
