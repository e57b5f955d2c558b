# A tag such as v0.1.0 tests and builds a binary and a .vsix for each platform, and drafts a release.
# Run by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # musl gives a static binary, which runs whatever the system's C library.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: maze-lsp${{ matrix.suffix }}
      MAZE_LSP_BINARY: ${{ github.workspace }}/target/${{ matrix.target }}/release/maze-lsp${{ matrix.suffix }}
      # Spares Windows users the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22

      - name: Build the server
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          cargo +stable build --release --locked --target "$TARGET"

      - name: Test the server
        run: cargo +stable test --locked --target "$TARGET"

      - name: Check that the tag, the server and the extension agree on the version
        if: github.ref_type == 'tag'
        run: |
          test "$("$MAZE_LSP_BINARY" --version)" = "maze-lsp ${GITHUB_REF_NAME#v}"
          test "v$(node -p 'require("./editors/vscode/package.json").version')" = "$GITHUB_REF_NAME"

      - name: Package the extension
        working-directory: editors/vscode
        run: |
          npm ci
          npm run package -- --baseImagesUrl "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/raw/$GITHUB_SHA/editors/vscode"

      - name: Gather the files
        run: |
          mkdir dist stage
          cp "$MAZE_LSP_BINARY" LICENSE README.md stage
          cp editors/vscode/*.vsix dist
          cd stage
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../dist/maze-lsp-$TARGET.zip" "$BINARY" LICENSE README.md
          else
            tar -czf "../dist/maze-lsp-$TARGET.tar.gz" "$BINARY" LICENSE README.md
          fi

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum maze-lsp-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes --verify-tag maze-lsp-* SHA256SUMS
