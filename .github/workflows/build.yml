name: build

on:
  push:
    branches: [main]
    # A matrix may name an environment file in any other folder.
    paths-ignore: ['**.md', 'benchmarks/**', 'tests/**']
  workflow_dispatch:

permissions:
  contents: read

env:
  GPU_RECIPES_CACHE: ${{ github.workspace }}/.cache
  # Set this repository variable to your channel's URL, and what it has is not built again.
  HAVE: ${{ vars.GPU_RECIPES_CHANNEL }}

defaults:
  run:
    shell: bash

jobs:
  plan:
    # Anyone who can read a repository can download its artifacts, which NVIDIA's EULA does not allow.
    if: github.event.repository.private
    runs-on: ubuntu-latest
    outputs:
      first: ${{ steps.list.outputs.first }}
      second: ${{ steps.list.outputs.second }}
      install: ${{ steps.list.outputs.install }}
      channel: ${{ steps.list.outputs.channel }}
      environments: ${{ steps.list.outputs.environments }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: '3.11'
      - id: list
        run: |
          first=$(scripts/gpu-recipes list --matrix --channel "$HAVE" --stage first)
          second=$(scripts/gpu-recipes list --matrix --channel "$HAVE" --stage second)
          install=$(scripts/gpu-recipes list --matrix --channel "$HAVE" --stage install)
          channel=$(scripts/gpu-recipes list --matrix --channel "$HAVE" --stage channel)
          environments=$(scripts/gpu-recipes list --matrix --stage environments)
          printf '%s\n' "first=$first" "second=$second" "install=$install" "channel=$channel" \
            "environments=$environments" >> "$GITHUB_OUTPUT"

  first:
    needs: plan
    if: fromJSON(needs.plan.outputs.first).include[0]
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.first) }}
    uses: ./.github/workflows/package.yml
    with:
      job: ${{ toJSON(matrix) }}

  second:
    needs: [plan, first]
    if: ${{ !cancelled() && needs.plan.result == 'success' && fromJSON(needs.plan.outputs.second).include[0] }}
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.second) }}
    uses: ./.github/workflows/package.yml
    with:
      job: ${{ toJSON(matrix) }}

  install:
    needs: [plan, first, second]
    if: ${{ !cancelled() && needs.plan.result == 'success' && fromJSON(needs.plan.outputs.install).include[0] }}
    name: install ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.install) }}
    runs-on: ${{ matrix.install_on }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: '3.11'
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - uses: actions/download-artifact@v8
        with:
          pattern: packages-${{ matrix.installs }}
          path: parts
      - run: |
          python scripts/gpu-recipes merge parts --channel channel
          micromamba create -y -p ./env --override-channels -c ./channel -c conda-forge '${{ matrix.spec }}'
          python scripts/gpu-recipes verify env

  channel:
    needs: [plan, first, second, install]
    if: >-
      ${{ !cancelled() && needs.plan.result == 'success' && !contains(needs.*.result, 'failure')
      && fromJSON(needs.plan.outputs.channel).include[0] }}
    # Several, if one runner cannot hold all the packages.
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.channel) }}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: '3.11'
      - uses: actions/download-artifact@v8
        with:
          pattern: packages-${{ matrix.pattern }}
          path: parts
      - run: scripts/gpu-recipes merge parts --channel channel
      # Set this secret to an ssh private key with no passphrase, and the artifact is signed.
      - env:
          KEY: ${{ secrets.GPU_RECIPES_SIGNING_KEY }}
        run: |
          if [ -n "$KEY" ]; then
            folder=$(mktemp -d)
            trap 'rm -r "$folder"' EXIT
            (umask 077 && printf '%s\n' "$KEY" | tr -d '\r' > "$folder/key")
            env -u KEY scripts/gpu-recipes sign --key "$folder/key" --channel channel
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: channel
          compression-level: 0
          # Each run's artifacts count against the repository's storage until they expire.
          retention-days: 7
      - uses: actions/upload-artifact@v7
        with:
          name: index-${{ matrix.name }}
          path: |
            channel/*/repodata.json
            channel/channel.yaml
          retention-days: 1

  # Publish only after these. They need the indexes alone, so the channel's size does not matter.
  environments:
    needs: [plan, first, second, install, channel]
    if: >-
      ${{ !cancelled() && needs.plan.result == 'success' && !contains(needs.*.result, 'failure')
      && fromJSON(needs.plan.outputs.environments).include[0] }}
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.environments) }}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: '3.11'
      - uses: actions/download-artifact@v8
        with:
          pattern: index-*
          path: indexes
      - env:
          FILE: ${{ matrix.file }}
        run: |
          # Several artifacts each get a folder in indexes. A single one is unpacked there directly.
          shopt -s globstar nullglob
          parts=(indexes/**/noarch)
          parts=("${parts[@]%/noarch}")
          scripts/gpu-recipes doctor channel --for="$FILE" ${{ matrix.arguments }} "${parts[@]/#/--channel=}" --channel="$HAVE"

  # The same for each environment that your published channel records.
  recorded:
    needs: [plan, first, second, install, channel]
    if: >-
      ${{ !cancelled() && needs.plan.result == 'success' && !contains(needs.*.result, 'failure')
      && vars.GPU_RECIPES_CHANNEL }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: '3.11'
      - uses: actions/download-artifact@v8
        with:
          pattern: index-*
          path: indexes
      - run: |
          shopt -s globstar nullglob
          parts=(indexes/**/noarch)
          parts=("${parts[@]%/noarch}")
          scripts/gpu-recipes doctor channel "${parts[@]/#/--channel=}" --channel="$HAVE"
