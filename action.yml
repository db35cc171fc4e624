name: uxgauge
description: Audits the base and the head of a change, and fails if the UI got worse.
branding:
  icon: eye
  color: blue

inputs:
  target:
    description: A config, or HTML files, folders or URLs, one a line.
    default: uxgauge.toml
  build:
    description: Bash commands that install and build the app. They run in the base's checkout and in the head's.
    default: ""
  working-directory:
    description: The app's folder within the repository.
    default: "."
  args:
    description: Further flags of `uxgauge audit`, such as `--offline --fail-on broken`.
    default: ""
  base:
    description: The commit, branch or tag to compare with, or `none`. By default, what the change is made on.
    default: ""
  base-target:
    description: The base's target, where it differs from the head's, as a deployed site does from its preview.
    default: ""
  name:
    description: Names the artifact, the comment and the SARIF category. Each use in one workflow needs its own.
    default: uxgauge
  comment:
    description: Whether to keep a comment on the pull request. It needs the permission pull-requests write.
    default: "true"
  sarif:
    description: >-
      Whether to upload SARIF to code scanning. It needs the permission security-events write, and in a private
      repository also actions read.
    default: "true"
  token:
    description: The token for the comment. The gate needs none.
    default: ${{ github.token }}

outputs:
  exit-code:
    description: That of `uxgauge audit`. 0 passed, 1 a gate failed, 2 bad input, 3 could not measure.
    value: ${{ steps.audit.outputs.exit-code }}
  verdict:
    description: better, worse or unchanged. Empty if nothing was compared.
    value: ${{ steps.audit.outputs.verdict }}
  reward:
    description: The head's reward. Empty if it has none.
    value: ${{ steps.audit.outputs.reward }}
  folder:
    description: The folder that holds summary.md, uxgauge.sarif and the run folders base and head.
    value: ${{ steps.audit.outputs.folder }}

# Every value reaches a script through the environment, and never as part of its text.
# The job's own Python is left as it is. Ours then finds its library only by LD_LIBRARY_PATH wherever the tool cache
# has another path than on GitHub's own runners, as in a container.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install uxgauge
      shell: bash
      env:
        UXGAUGE_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${UXGAUGE_PYTHON%/bin/*}/lib"
        "$UXGAUGE_PYTHON" -I -m venv "$RUNNER_TEMP/uxgauge-env"
        "$RUNNER_TEMP/uxgauge-env/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"

    - id: audit
      name: Audit the base and the head
      shell: bash
      env:
        UXGAUGE_INPUTS_TARGET: ${{ inputs.target }}
        UXGAUGE_INPUTS_BUILD: ${{ inputs.build }}
        UXGAUGE_INPUTS_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        UXGAUGE_INPUTS_ARGS: ${{ inputs.args }}
        UXGAUGE_INPUTS_BASE: ${{ inputs.base }}
        UXGAUGE_INPUTS_BASE_TARGET: ${{ inputs.base-target }}
        UXGAUGE_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${UXGAUGE_PYTHON%/bin/*}/lib"
        "$RUNNER_TEMP/uxgauge-env/bin/python" -I -m uxgauge.action audit

    - id: report
      name: Upload the report
      if: steps.audit.outputs.report != ''
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.audit.outputs.report }}

    - name: Write the summary and the comment
      continue-on-error: true
      shell: bash
      env:
        UXGAUGE_INPUTS_FOLDER: ${{ steps.audit.outputs.folder }}
        UXGAUGE_INPUTS_REPORT_URL: ${{ steps.report.outputs.artifact-url }}
        UXGAUGE_INPUTS_NAME: ${{ inputs.name }}
        UXGAUGE_INPUTS_COMMENT: ${{ inputs.comment }}
        UXGAUGE_INPUTS_TOKEN: ${{ inputs.token }}
        UXGAUGE_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${UXGAUGE_PYTHON%/bin/*}/lib"
        "$RUNNER_TEMP/uxgauge-env/bin/python" -I -m uxgauge.action publish

    - name: Upload SARIF
      if: inputs.sarif == 'true' && steps.audit.outputs.sarif != ''
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.audit.outputs.sarif }}
        category: ${{ inputs.name }}

    - name: Apply the gate
      shell: bash
      env:
        EXIT_CODE: ${{ steps.audit.outputs.exit-code }}
      run: |
        exit "$EXIT_CODE"
