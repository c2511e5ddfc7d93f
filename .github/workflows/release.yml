# A tag such as v0.2.0 publishes the page and the binaries as a release, and the site on GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default stable
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: file-page
          path: target/web/spellodds.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web/site

  # In the repository's settings, Pages must deploy from Actions, and the github-pages environment must allow tags.
  site:
    needs: page
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup default stable && rustup target add "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root built
      - name: Pack it with the examples, the manual, its pictures and the licences
        run: |
          mkdir -p spellodds/reports/gallery packed
          cp -r built/bin/* scenarios docs README.md LICENSE-* NOTICES.txt spellodds
          cp reports/gallery/*.{png,pdf} spellodds/reports/gallery
          cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" spellodds/NOTICES-rust.html
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/spellodds-$TARGET.zip" spellodds
          else
            tar czf "packed/spellodds-$TARGET.tar.gz" spellodds
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: file-${{ matrix.target }}
          path: packed/*

  publish:
    needs: [page, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          pattern: file-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
