appId: app.shoptalk.desktop
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  buildResources: resources/installer

files:
  - out/{main,preload,renderer}/**
  - '!**/*.{map,ts,cts,mts}'
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node'
  - '!node_modules/@polyglot-sql/sdk/dist/cdn/**'
  # Only Windows has SQL Server's single sign-on.
  - '!node_modules/msnodesqlv8/{cpp,prebuilds/darwin-*,prebuilds/linux-*}/**'
# DuckDB's addon finds its library beside it on the disk.
asarUnpack:
  - '**/*.node'
  - node_modules/@duckdb/node-bindings-*/**
# The addons use Node-API, so they load in Electron as they are.
npmRebuild: false

# scripts/package.ts fills this folder with Ollama, the licences and any model.
extraResources:
  - from: dist/resources
    to: .

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  # Setting fuses breaks Electron's own signature, and Apple silicon runs nothing unsigned.
  resetAdHocDarwinSignature: true

win:
  target: nsis
nsis:
  oneClick: true
  perMachine: false
  # `fileAssociations` would take spreadsheets away from Excel.
  include: resources/installer/open-with.nsh

mac:
  # The updater installs from the zip.
  target: [dmg, zip]
  category: public.app-category.business
  minimumSystemVersion: '14.0'
  fileAssociations:
    - { ext: [sqlite, sqlite3, db, duckdb], name: Database, role: Viewer, rank: Alternate }
    - { ext: [csv, tsv, xlsx], name: Spreadsheet, role: Viewer, rank: Alternate }

linux:
  target: [AppImage, deb]
  category: Office
  maintainer: The Shoptalk contributors
  syncDesktopName: true
  mimeTypes:
    - application/vnd.sqlite3
    - text/csv
    - text/tab-separated-values
    - application/vnd.openxmlformats-officedocument.spreadsheetml.sheet
