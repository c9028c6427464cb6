name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - uses: actions/cache@v4
        with:
          path: ~/.cache/shoptalk
          key: shoptalk-${{ hashFiles('resources/ollama*', 'test/support/**') }}
      - name: Allow user namespaces, for Electron's sandbox and the offline test
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci --ignore-scripts && npx install-electron
      - run: .ci/run
