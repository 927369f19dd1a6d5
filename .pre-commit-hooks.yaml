- id: fairlint-fmt
  name: fairlint fmt
  description: Rewrite policy files in the canonical layout.
  language: golang
  entry: fairlint fmt
  files: (?i)\.fair\.hcl$

# A policy is a whole folder, and may call modules, so the other hooks take no file names.
- id: fairlint-validate
  name: fairlint validate
  description: Check every policy for mistakes, reading no data.
  language: golang
  entry: fairlint validate --recursive
  files: (?i)\.hcl$
  pass_filenames: false

# It always runs, since a commit that only deletes a policy matches no file.
- id: fairlint-diff
  name: fairlint diff
  description: Stop a commit that loosens a policy.
  language: golang
  entry: fairlint diff --recursive --git-ref HEAD
  always_run: true
  pass_filenames: false

- id: fairlint-check
  name: fairlint check
  description: Judge every rule on its data.
  language: golang
  entry: fairlint check --recursive
  always_run: true
  pass_filenames: false
  stages: [pre-push, manual]
  minimum_pre_commit_version: 3.2.0
