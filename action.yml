name: proofcheck
description: Check the structure and arithmetic of a library of written proofs
branding:
  icon: check-square
  color: green

inputs:
  path:
    description: The library's root
    default: .
  baseline:
    description: A baseline file; its findings do not fail the check
    default: ""
  since:
    description: A Git revision; report only on what changed since, and on what that breaks
    default: ""
  sarif:
    description: Also write the findings to this SARIF file
    default: ""
  args:
    description: Further flags for `proofcheck check`, separated by spaces
    default: ""

runs:
  using: composite
  steps:
    # `hashFiles` cannot see outside the workspace, and a branch name does not identify the source.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock src -type f -print0 | sort -z | xargs -0 cat | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/proofcheck
        key: proofcheck-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/proofcheck"
    # Saved now, since a job that finds errors would skip a save at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/proofcheck
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      env:
        LIBRARY: ${{ inputs.path }}
        BASELINE: ${{ inputs.baseline }}
        SINCE: ${{ inputs.since }}
        SARIF: ${{ inputs.sarif }}
        ARGS: ${{ inputs.args }}
      run: |
        echo "$RUNNER_TEMP/proofcheck/bin" >> "$GITHUB_PATH"
        set -f
        check=("$RUNNER_TEMP/proofcheck/bin/proofcheck" check $ARGS)
        if [ -n "$BASELINE" ]; then check+=("--baseline=$BASELINE"); fi
        if [ -n "$SINCE" ]; then check+=("--since=$SINCE"); fi
        if [ -n "$SARIF" ]; then "${check[@]}" --format sarif -- "$LIBRARY" > "$SARIF" || [ $? -eq 1 ]; fi
        "${check[@]}" --format github -- "$LIBRARY"
