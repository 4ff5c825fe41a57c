# Both hooks read the whole library, since an edit to one file can break another.
- id: proofcheck
  name: proofcheck
  description: Check the structure and arithmetic of a library of written proofs
  entry: proofcheck check
  language: rust
  pass_filenames: false
  # Deleting an item matches no file pattern.
  always_run: true

- id: proofcheck-renumber
  name: proofcheck renumber
  description: Give steps their right labels and rewrite every reference to them
  entry: proofcheck renumber
  language: rust
  pass_filenames: false
  files: (^|/)items/
