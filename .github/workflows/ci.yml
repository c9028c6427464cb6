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
          key: shoptalk-${{ hashFiles('src/main/models/runner/release.ts', 'test/support/real-model.ts') }}
      - name: Allow user namespaces, for Electron's sandbox and the offline test
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci --ignore-scripts && npx install-electron
      - run: .ci/run

  sql-server:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    services:
      server:
        image: mcr.microsoft.com/mssql/server:2022-latest
        env:
          ACCEPT_EULA: Y
          MSSQL_SA_PASSWORD: Tall-kettle-41
        ports: ['1433:1433']
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts
      - name: Create the database once the server is up
        run: |
          sqlcmd=(docker exec ${{ job.services.server.id }} /opt/mssql-tools18/bin/sqlcmd -C -b -U sa -P Tall-kettle-41)
          until "${sqlcmd[@]}" -Q 'CREATE DATABASE store'; do sleep 3; done
      - run: npx vitest run test/sources/engines/sql-server.test.ts
        env:
          SHOPTALK_TEST_SQLSERVER_URL: sqlserver://sa:Tall-kettle-41@127.0.0.1:1433/store
