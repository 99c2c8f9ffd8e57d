# Set `files` in your own configuration if your catalogs have other names.
- id: modelcap-check
  name: Eigent accepts the model catalog
  description: Fails on a catalog that would make every model fail.
  entry: packaging/pre-commit-hook check
  language: script
  files: &catalogs (^|/)(models|model[_-]capabilities)[^/]*\.json$
  require_serial: true

- id: modelcap-diff
  name: The catalog edit breaks nobody's work
  description: Fails on a change that needs approval, unless it is accepted.
  entry: packaging/pre-commit-hook diff
  args: [--fallback, HEAD]
  language: script
  files: *catalogs
  require_serial: true
