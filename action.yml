name: etcd-admission
description: Checks the change to your etcd manifests as the admission webhook would.
inputs:
  since:
    description: The ref that the change starts from. The default is the pull request's base, or else the commit before the push.
    default: ""
  args:
    description: More arguments for etcd-admission check, separated by spaces or lines.
    default: ""
runs:
  using: composite
  steps:
    # The inputs arrive as variables, so that no branch's name can become shell code.
    - shell: bash
      env:
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        fail() {
          echo "::error title=etcd-admission::$1"
          exit 2
        }
        is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
        has() { git rev-parse --verify --quiet --end-of-options "$1^{commit}" >/dev/null; }
        fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@"; }

        # Finding where two branches part takes their history, which actions/checkout leaves out by default.
        since_fork_from() {
          local options=() branches=()
          if is_shallow; then options=(--unshallow); fi
          if [[ $1 == origin/* ]] && ! has "$1"; then branches=("+refs/heads/${1#origin/}:refs/remotes/$1"); fi
          if is_shallow || [ ${#branches[@]} != 0 ]; then
            fetch "${options[@]}" origin "$(git rev-parse HEAD)" "${branches[@]}" ||
              fail "the history of this change cannot be fetched; set fetch-depth: 0 on actions/checkout"
          fi
          change=(--since "$1")
        }

        # A force push replaces that very commit, and not the one that the two histories share.
        since_commit() {
          local options=()
          if is_shallow; then options=(--depth=1); fi
          has "$1" || fetch "${options[@]}" origin "$1" ||
            fail "the commit before this change cannot be fetched; set fetch-depth: 0 and persist-credentials: true on actions/checkout, or set the input since"
          change=(--since "$1" --no-merge-base)
        }

        event=${GITHUB_EVENT_NAME:-}
        # After a push, the pushed branch is the checkout itself.
        if [ "$event" = push ] && [ "${SINCE#origin/}" = "$GITHUB_REF_NAME" ]; then SINCE=; fi

        if [ -n "$SINCE" ]; then
          since_fork_from "$SINCE"
        elif [ -n "${GITHUB_BASE_REF:-}" ]; then
          since_fork_from "origin/$GITHUB_BASE_REF"
        elif [[ $BEFORE == *[1-9a-f]* ]]; then
          since_commit "$BEFORE"
        elif [ "$event" = push ] && [ "$GITHUB_REF" = "refs/heads/$DEFAULT_BRANCH" ]; then
          # Everything in a repository's first push is new.
          change=(--since "$(git hash-object -t tree /dev/null)" --no-merge-base)
        else
          since_fork_from "origin/$DEFAULT_BRANCH"
        fi
        if [ "$event" = pull_request_target ] && ! git merge-base --is-ancestor "$PULL_HEAD" HEAD 2>/dev/null; then
          fail "the checkout does not have the pull request's files; run this job on: pull_request"
        fi

        read -r -d '' -a args <<<"$ARGS" || true
        JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME:-}} "$GITHUB_ACTION_PATH/bin/etcd-admission" check \
          "${change[@]}" -o github "${args[@]}"
