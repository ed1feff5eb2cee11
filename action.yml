name: mlir-prove
description: Checks what MLIR passes do in the RUN lines of existing lit tests
inputs:
  paths:
    description: Tests or folders of tests, one on each line
    required: true
  tools:
    description: NAME=BIN for each opt tool, one on each line
    default: ""
  require:
    description: The weakest verdict that passes. Start with none, which fails only on wrong code
    default: tested
  arguments:
    description: Further arguments of mlir-prove lit, one on each line
    default: ""
runs:
  using: composite
  steps:
    - name: Install mlir-prove
      shell: bash
      run: |
        python3 -m venv "$RUNNER_TEMP/mlir-prove"
        "$RUNNER_TEMP/mlir-prove/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check the tests
      shell: bash
      # Inputs travel in the environment, so the shell never reads them as code.
      env:
        PATHS: ${{ inputs.paths }}
        TOOLS: ${{ inputs.tools }}
        REQUIRE: ${{ inputs.require }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        words=(--format github)
        add() {
          while IFS= read -r line; do
            if [ -n "$line" ]; then words+=("$1$line"); fi
          done <<< "$2"
        }
        add --tool= "$TOOLS"
        add --require= "$REQUIRE"
        add "" "$ARGUMENTS"
        add "" "$PATHS"
        "$RUNNER_TEMP/mlir-prove/bin/mlir-prove" lit "${words[@]}"
