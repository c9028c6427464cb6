name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, app: dist/linux-unpacked/shoptalk, display: xvfb-run -a }
          - { os: windows-latest, app: dist/win-unpacked/Shoptalk.exe }
          - { os: macos-15, app: dist/mac-arm64/Shoptalk.app/Contents/MacOS/Shoptalk }
          - { os: macos-15-intel, app: dist/mac/Shoptalk.app/Contents/MacOS/Shoptalk }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Build, signing and notarizing where the secrets exist
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WINDOWS_CERTIFICATE }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          # A missing secret arrives as an empty string, which electron-builder would take for a path.
          for name in CSC_LINK WIN_CSC_LINK; do [ -n "${!name}" ] || unset "$name"; done
          npm run package -- --repository "$GITHUB_REPOSITORY"
      - name: Start the packaged app and ask it a question
        run: ${{ matrix.display }} npm run smoke -- "${{ matrix.app }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/Shoptalk-*
            dist/latest*.yml

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
