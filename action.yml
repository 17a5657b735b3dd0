name: etcd-admission
description: Checks the change to your etcd manifests as the admission webhook would.
inputs:
  since:
    description: The ref that the change starts from. The default is the pull request's base, or else the commit before the push.
    default: ""
  args:
    description: More arguments for etcd-admission check, separated by spaces or lines.
    default: --forms all
runs:
  using: composite
  steps:
    # The inputs arrive as variables, so that no branch's name can become shell code.
    - shell: bash
      env:
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        if [ -z "$SINCE" ] && [ -z "${GITHUB_BASE_REF:-}" ] && git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then
          SINCE=$BEFORE
        fi
        read -r -d '' -a args <<<"$ARGS" || true
        JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME:-}} "$GITHUB_ACTION_PATH/bin/etcd-admission" check \
          --since "${SINCE:-origin/${GITHUB_BASE_REF:-$DEFAULT_BRANCH}}" -o github "${args[@]}"
