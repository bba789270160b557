name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: uv run --locked pytest -q

  installer:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # Its C library is older than Debian 12's, so the archive runs on both.
          - { os: ubuntu-22.04, system: linux }
          - { os: windows-2025, system: windows }
          - { os: macos-15, system: macos }
          - { os: macos-15-intel, system: macos }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      PYTHONUTF8: "1"
      SIGNING: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - name: Check that the tag is the version
        run: test "v$(uv version --short)" = "$GITHUB_REF_NAME"
      - if: matrix.system == 'windows'
        run: choco install nsis --no-progress -y
      - name: Import the signing certificate
        if: matrix.system == 'macos' && env.SIGNING == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$PASSWORD" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$PASSWORD" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$PASSWORD" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          rm "$RUNNER_TEMP/certificate.p12"
      - name: Build
        env:
          MACOS_SIGNING_IDENTITY: ${{ matrix.system == 'macos' && secrets.MACOS_SIGNING_IDENTITY || '' }}
          APPLE_ID: ${{ matrix.system == 'macos' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ matrix.system == 'macos' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_APP_PASSWORD: ${{ matrix.system == 'macos' && secrets.APPLE_APP_PASSWORD || '' }}
        run: uv run --no-project python packaging/build ${{ matrix.system }}
      - name: Install it and run the self-test
        run: uv run --no-project python packaging/build ${{ matrix.system }} check
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/RimeCluster-*
          if-no-files-found: error

  release:
    needs: installer
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat ./*.sha256 >SHA256SUMS
          rm ./*.sha256
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes RimeCluster-* SHA256SUMS
