//! `diff --against`, through real git.

use crate::{Ran, Scratch, TEAM};

/// A repository whose `main` has `TEAM` in `models.json`, and `bumped.json` with another revision.
struct Repository(Scratch);

impl Repository {
    fn new() -> Self {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        scratch.write("models.json", TEAM);
        scratch.write("bumped.json", bumped());
        Self(scratch.into_repository())
    }

    fn diff(&self, arguments: &str) -> Ran {
        self.0.run(&format!("diff --against {arguments}"))
    }

    #[track_caller]
    fn sees_the_bump(&self, arguments: &str) {
        let ran = self.diff(&format!("{arguments} --format json"));
        assert_eq!(ran.status, 1, "{}{}", ran.out, ran.err);
        assert_eq!(ran.json()["entries"][0]["causes"][0], "catalog_revision");
    }

    #[track_caller]
    fn cannot_read(&self, arguments: &str, words: &str) {
        let ran = self.diff(arguments);
        assert!(ran.status == 2 && ran.err.contains(words), "{}: {}{}", ran.status, ran.out, ran.err);
    }

    fn clone_with(&self, option: &str) {
        self.0.git().run("config uploadpack.allowFilter true");
        self.0.git().run(&format!("clone --no-local {option} . clone"));
    }
}

fn bumped() -> String {
    TEAM.replacen("\"revision\": \"", "\"revision\": \"next-", 1)
}

#[cfg(unix)]
#[test]
fn links_are_followed_as_they_were_at_the_revision() {
    let repository = Repository::new();
    repository.0.git().shell(
        "mkdir v1 v2 deep; cp models.json v1/m.json; cp bumped.json v2/m.json; cp models.json plain.json
         ln -s models.json link.json; ln -s v1 current; ln -s \"$PWD/models.json\" absolute.json
         ln -s ../current/./m.json deep/chain.json; ln -s models.json was-link.json",
    );
    repository.0.git().commit();
    let files =
        ["link.json", "current/m.json", "plain.json", "absolute.json", "deep/chain.json", "was-link.json"];
    for file in files {
        assert_eq!(repository.diff(&format!("HEAD {file}")).status, 0, "{file}");
    }
    repository.0.git().shell(
        "for name in link plain absolute; do ln -sf bumped.json $name.json; done
         rm current was-link.json; ln -s v2 current; cp bumped.json was-link.json",
    );
    for file in files {
        repository.sees_the_bump(&format!("HEAD {file}"));
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_git_does_not_know_leads_to_its_targets_past() {
    let (repository, other) = (Repository::new(), Repository::new());
    let outside = tempfile::tempdir().unwrap();
    let (top, outside) = (repository.0.path(""), outside.path().display());
    repository.0.git().shell(&format!(
        "ln -s models.json new.json; ln -s {} {outside}/in; cp bumped.json models.json",
        top.display()
    ));
    repository.sees_the_bump("HEAD new.json");
    repository.sees_the_bump(&format!("HEAD {outside}/in/models.json"));
    other.0.git().shell(&format!("ln -s {}/models.json theirs.json", top.display()));
    other.0.git().commit();
    other.sees_the_bump("HEAD theirs.json");
}

#[cfg(unix)]
#[test]
fn a_link_whose_past_target_git_lacks_is_no_baseline() {
    let repository = Repository::new();
    let outside = tempfile::tempdir().unwrap();
    let outside = outside.path().display();
    repository.0.git().shell(&format!("cp models.json {outside}; ln -s {outside}/models.json out.json; ln -s gone broken.json; ln -s loop.json loop.json"));
    repository.0.git().commit();
    repository.cannot_read("HEAD out.json", "which git doesn't have");
    repository
        .0
        .git()
        .shell("for name in out broken loop; do rm $name.json; cp bumped.json $name.json; done");
    repository.cannot_read("HEAD out.json", "which git doesn't have");
    repository.cannot_read("HEAD broken.json", "led to no file");
    repository.cannot_read("HEAD loop.json", "led to no file");
}

#[cfg(unix)]
#[test]
fn a_filtered_file_is_compared_as_it_is_checked_out() {
    let repository = Repository::new();
    repository.0.git().shell(
        "for way in clean smudge; do git config filter.rot.$way 'tr a-z n-za-m'; done
         echo 'models.json filter=rot' > .gitattributes; git add --renormalize .",
    );
    repository.0.git().commit();
    assert_eq!(repository.diff("HEAD models.json").status, 0);
    repository.0.write("models.json", bumped());
    repository.sees_the_bump("HEAD models.json");
    repository.sees_the_bump("HEAD~ models.json");
    repository.0.git().run("config filter.rot.smudge false");
    repository.cannot_read("HEAD models.json", "filter \"rot\"");
    repository.0.git().run("config --remove-section filter.rot");
    repository.cannot_read("HEAD models.json", "filter \"rot\"");
}

#[cfg(unix)]
#[test]
fn a_hook_in_a_linked_worktree_finds_a_file_in_a_folder() {
    let repository = Repository::new();
    repository.0.git().shell("mkdir config; cp models.json config");
    repository.0.git().commit();
    let program = env!("CARGO_BIN_EXE_modelcap");
    let hook = format!(
        "#!/bin/sh\n'{program}' diff --against HEAD config/models.json; echo $? > ../statuses
         cd config; '{program}' diff --against HEAD models.json; echo $? >> ../../statuses"
    );
    repository.0.write("hook", hook);
    repository.0.git().shell(
        "mkdir -p .git/hooks; install hook .git/hooks/pre-commit; git worktree add -q linked; cd linked
         cp bumped.json config/models.json; git commit -qam Bump > /dev/null 2>&1",
    );
    assert_eq!(repository.0.read("statuses"), "1\n1\n");
}

#[test]
fn a_shallow_clone_says_that_it_lacks_the_history() {
    let repository = Repository::new();
    let first = repository.0.git().run("rev-parse HEAD");
    repository.0.write("models.json", bumped());
    repository.0.git().commit();
    repository.clone_with("--depth=1");
    assert_eq!(repository.diff("HEAD clone/models.json").status, 0);
    for revision in [&first, "HEAD~", &format!("{first}...")] {
        repository.cannot_read(&format!("{revision} clone/models.json"), "shallow");
    }
    repository.cannot_read(&format!("{} models.json", "1".repeat(40)), "no such revision");
}

#[test]
fn a_partial_clone_says_what_it_has_not_downloaded_and_downloads_nothing() {
    for filter in ["blob:none", "tree:0"] {
        let repository = Repository::new();
        repository.0.write("models.json", bumped());
        repository.0.git().commit();
        repository.clone_with(&format!("--filter={filter}"));
        for _ in 0..2 {
            repository.cannot_read("HEAD~ clone/models.json", "hasn't downloaded");
        }
        repository.0.git().run("-C clone diff HEAD~");
        repository.sees_the_bump("HEAD~ clone/models.json");
    }
}

#[test]
fn three_dots_compare_with_the_merge_base() {
    let repository = Repository::new();
    repository.0.git().run("branch behind");
    repository.0.write("models.json", bumped());
    repository.0.git().commit();
    repository.0.git().run("checkout behind");
    repository.sees_the_bump("main models.json");
    assert_eq!(repository.diff("main... models.json").status, 0);
    repository.0.git().run("checkout --orphan apart");
    repository.0.git().run("commit -m Apart");
    repository.cannot_read("main... models.json", "no commit in common");
}

#[test]
fn a_renamed_file_is_followed_whether_or_not_git_sees_it() {
    let repository = Repository::new();
    std::fs::create_dir(repository.0.path("new")).unwrap();
    std::fs::remove_file(repository.0.path("models.json")).unwrap();
    repository.0.write("new/name.json", bumped());
    repository.sees_the_bump("HEAD new/name.json");
    repository.0.git().commit();
    repository.sees_the_bump("HEAD~ new/name.json");
    repository.0.write("new/name.json", bumped().replace(['\n', ' '], ""));
    repository.sees_the_bump("HEAD~ new/name.json");
}

#[test]
fn a_new_file_has_no_past_even_beside_a_deleted_one_of_another_kind() {
    let repository = Repository::new();
    repository.0.write("tsconfig.json", r#"{"compilerOptions": {}}"#);
    repository.0.git().commit();
    repository.0.git().run("rm tsconfig.json");
    repository.0.write("new.json", bumped());
    let ran = repository.diff("HEAD new.json --format json");
    assert!(ran.status == 1 && ran.out.contains("Compared with the built-in catalog"), "{}", ran.out);
    repository.cannot_read("HEAD mistyped.json", "no such file");
}

#[cfg(unix)]
#[test]
fn a_link_into_a_submodule_is_read_at_the_commit_that_was_recorded() {
    let (repository, inner) = (Repository::new(), Repository::new());
    repository
        .0
        .git()
        .run(&format!("-c protocol.file.allow=always submodule add {} inner", inner.0.path("").display()));
    repository.0.git().shell("ln -s inner/models.json link.json");
    repository.0.git().commit();
    repository
        .0
        .git()
        .shell("cd inner; cp bumped.json models.json; git commit -qam Bump");
    repository.sees_the_bump("HEAD link.json");
    assert_eq!(repository.diff("HEAD inner/models.json").status, 0);
}
