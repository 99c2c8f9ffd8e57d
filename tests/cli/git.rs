//! `modelcap diff --against REVISION`, which takes its baseline from real git. Most tests bump the catalog's
//! top-level revision, so a `diff` that sees the bump has found the right old file.

use crate::{Ran, Scratch, TEAM};

/// The team's catalog with another top-level revision.
fn bumped() -> String {
    TEAM.replacen("\"revision\": \"", "\"revision\": \"next-", 1)
}

/// A repository whose `main` has the team's catalog as `models.json`, and the bumped one as `bumped.json`.
fn repository() -> Scratch {
    let scratch = Scratch(tempfile::tempdir().unwrap());
    scratch.write("models.json", TEAM);
    scratch.write("bumped.json", bumped());
    scratch.into_repository()
}

fn commit_bump(repository: &Scratch) {
    repository.write("models.json", bumped());
    repository.git().commit();
}

/// Clones the repository into its own subfolder `clone`.
fn clone_with(repository: &Scratch, option: &str) {
    repository.git().run("config uploadpack.allowFilter true");
    repository.git().run(&format!("clone --no-local {option} . clone"));
}

fn diff_against(repository: &Scratch, revision: &str, file: &str) -> Ran {
    repository.run_as_json(&format!("diff --against {revision} {file}"))
}

#[track_caller]
fn assert_no_change(repository: &Scratch, revision: &str, file: &str) {
    diff_against(repository, revision, file).assert_status(0);
}

#[track_caller]
fn assert_sees_the_bump(repository: &Scratch, revision: &str, file: &str) {
    let answer = diff_against(repository, revision, file).assert_status(1).json();
    assert_eq!(answer["entries"][0]["causes"][0], "catalog_revision", "{file}");
}

/// Asserts that `diff` cannot run, and has `token` in its error.
#[track_caller]
fn assert_cannot_read(repository: &Scratch, revision: &str, file: &str, token: &str) {
    diff_against(repository, revision, file).assert_status(2).assert_err_has(token);
}

#[cfg(unix)]
#[test]
fn links_are_followed_as_they_were_at_the_revision() {
    let repository = repository();
    repository.git().shell(
        "mkdir v1 v2 deep
         cp models.json v1/m.json
         cp bumped.json v2/m.json
         cp models.json plain.json
         ln -s models.json link.json
         ln -s v1 current
         ln -s \"$PWD/models.json\" absolute.json
         ln -s ../current/./m.json deep/chain.json
         ln -s models.json was-link.json",
    );
    repository.git().commit();
    let files =
        ["link.json", "current/m.json", "plain.json", "absolute.json", "deep/chain.json", "was-link.json"];
    for file in files {
        assert_no_change(&repository, "HEAD", file);
    }

    // After this, each of those paths leads to the bumped catalog.
    repository.git().shell(
        "for name in link plain absolute; do ln -sf bumped.json $name.json; done
         rm current was-link.json
         ln -s v2 current
         cp bumped.json was-link.json",
    );
    for file in files {
        assert_sees_the_bump(&repository, "HEAD", file);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_git_does_not_know_leads_to_its_targets_past() {
    use std::os::unix::fs::symlink;

    let target = repository();
    target.write("models.json", bumped());

    symlink("models.json", target.path("uncommitted.json")).unwrap();
    assert_sees_the_bump(&target, "HEAD", "uncommitted.json");

    let outside = tempfile::tempdir().unwrap();
    let linked_folder = outside.path().join("in");
    symlink(target.root(), &linked_folder).unwrap();
    assert_sees_the_bump(&target, "HEAD", linked_folder.join("models.json").to_str().unwrap());

    let other_repository = repository();
    symlink(target.path("models.json"), other_repository.path("theirs.json")).unwrap();
    other_repository.git().commit();
    assert_sees_the_bump(&other_repository, "HEAD", "theirs.json");
}

#[cfg(unix)]
#[test]
fn a_link_whose_past_target_git_lacks_is_no_baseline() {
    use std::os::unix::fs::symlink;

    let repository = repository();
    let outside = tempfile::tempdir().unwrap();
    let outside_file = outside.path().join("outside.json");
    std::fs::write(&outside_file, TEAM).unwrap();
    symlink(&outside_file, repository.path("out.json")).unwrap();
    symlink("gone", repository.path("broken.json")).unwrap();
    symlink("loop.json", repository.path("loop.json")).unwrap();
    repository.git().commit();

    assert_cannot_read(&repository, "HEAD", "out.json", "outside.json");

    // It doesn't help that the links have become plain files since.
    for name in ["out.json", "broken.json", "loop.json"] {
        repository.delete(name);
        repository.write(name, bumped());
    }
    assert_cannot_read(&repository, "HEAD", "out.json", "outside.json");
    assert_cannot_read(&repository, "HEAD", "broken.json", "no file");
    assert_cannot_read(&repository, "HEAD", "loop.json", "no file");
}

#[cfg(unix)]
#[test]
fn a_filtered_file_is_compared_as_it_is_checked_out() {
    let repository = repository();
    // From this commit on, git stores the catalog in ROT13.
    repository.git().shell(
        "git config filter.rot.clean 'tr a-z n-za-m'
         git config filter.rot.smudge 'tr a-z n-za-m'
         echo 'models.json filter=rot' > .gitattributes
         git add --renormalize .",
    );
    repository.git().commit();
    assert_no_change(&repository, "HEAD", "models.json");

    repository.write("models.json", bumped());
    assert_sees_the_bump(&repository, "HEAD", "models.json");
    assert_sees_the_bump(&repository, "HEAD~", "models.json");

    // A filter that fails or is missing is named.
    repository.git().run("config filter.rot.smudge false");
    assert_cannot_read(&repository, "HEAD", "models.json", "\"rot\"");
    repository.git().run("config --remove-section filter.rot");
    assert_cannot_read(&repository, "HEAD", "models.json", "\"rot\"");
}

#[cfg(unix)]
#[test]
fn a_hook_in_a_linked_worktree_finds_a_file_in_a_folder() {
    let repository = repository();
    repository.write("config/models.json", TEAM);
    repository.git().commit();
    // The hook runs `diff` from the top of the worktree and from the folder, and notes each exit status.
    let modelcap = env!("CARGO_BIN_EXE_modelcap");
    let hook = format!(
        "#!/bin/sh
         '{modelcap}' diff --against HEAD config/models.json
         echo $? > ../statuses
         cd config
         '{modelcap}' diff --against HEAD models.json
         echo $? >> ../../statuses"
    );
    repository.write("hook", hook);

    repository.git().shell(
        "mkdir -p .git/hooks
         install hook .git/hooks/pre-commit
         git worktree add -q linked
         cd linked
         cp bumped.json config/models.json
         git commit -qam Bump > /dev/null 2>&1",
    );

    assert_eq!(repository.read("statuses"), "1\n1\n");
}

#[test]
fn a_shallow_clone_says_that_it_lacks_the_history() {
    let repository = repository();
    let first_commit = repository.git().run("rev-parse HEAD");
    commit_bump(&repository);
    clone_with(&repository, "--depth=1");

    assert_no_change(&repository, "HEAD", "clone/models.json");
    for revision in [&first_commit, "HEAD~", &format!("{first_commit}...")] {
        assert_cannot_read(&repository, revision, "clone/models.json", "--unshallow");
    }

    // A full repository gives another reason for a commit that it lacks.
    let unknown_commit = "1".repeat(40);
    assert_cannot_read(&repository, &unknown_commit, "models.json", "such revision");
}

#[test]
fn a_partial_clone_says_what_it_has_not_downloaded_and_downloads_nothing() {
    for filter in ["blob:none", "tree:0"] {
        let repository = repository();
        commit_bump(&repository);
        clone_with(&repository, &format!("--filter={filter}"));

        // The second try would work if the first had downloaded the file.
        assert_cannot_read(&repository, "HEAD~", "clone/models.json", "partial clone");
        assert_cannot_read(&repository, "HEAD~", "clone/models.json", "partial clone");

        repository.git().run("-C clone diff HEAD~");
        assert_sees_the_bump(&repository, "HEAD~", "clone/models.json");
    }
}

#[test]
fn three_dots_compare_with_the_merge_base() {
    let repository = repository();
    repository.git().run("branch behind");
    commit_bump(&repository);
    repository.git().run("checkout behind");

    assert_sees_the_bump(&repository, "main", "models.json");
    assert_no_change(&repository, "main...", "models.json");

    repository.git().run("checkout --orphan apart");
    repository.git().run("commit -m Apart");
    assert_cannot_read(&repository, "main...", "models.json", "common");
}

#[test]
fn a_renamed_file_is_followed_whether_or_not_git_sees_it() {
    let repository = repository();

    repository.delete("models.json");
    repository.write("new/name.json", bumped());
    assert_sees_the_bump(&repository, "HEAD", "new/name.json");

    repository.git().commit();
    assert_sees_the_bump(&repository, "HEAD~", "new/name.json");

    // On a single line, the file is too different for git to see a renaming.
    repository.write("new/name.json", bumped().replace(['\n', ' '], ""));
    assert_sees_the_bump(&repository, "HEAD~", "new/name.json");
}

#[test]
fn a_new_file_has_no_past_even_beside_a_deleted_one_of_another_kind() {
    let repository = repository();
    repository.write("tsconfig.json", r#"{"compilerOptions": {}}"#);
    repository.git().commit();
    repository.git().run("rm tsconfig.json");
    repository.write("new.json", bumped());

    let ran = diff_against(&repository, "HEAD", "new.json");

    // A file without a past is compared with the built-in catalog.
    ran.assert_status(1)
        .assert_out_has("built-in")
        .assert_out_lacks("tsconfig.json");
    assert_cannot_read(&repository, "HEAD", "mistyped.json", "such file");
}

#[cfg(unix)]
#[test]
fn a_link_into_a_submodule_is_read_at_the_commit_that_was_recorded() {
    let outer = repository();
    let inner = repository();
    let add_submodule = format!("submodule add {} inner", inner.root().display());
    outer.git().run(&format!("-c protocol.file.allow=always {add_submodule}"));
    outer.git().shell("ln -s inner/models.json link.json");
    outer.git().commit();

    outer.git().shell("cd inner; cp bumped.json models.json; git commit -qam Bump");

    assert_sees_the_bump(&outer, "HEAD", "link.json");
    // For the submodule's own file, `HEAD` is the submodule's.
    assert_no_change(&outer, "HEAD", "inner/models.json");
}
