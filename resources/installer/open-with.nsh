; Offers Shoptalk under "Open with", and leaves each type's default program as it is.

!macro forEachExtension ACTION
  !insertmacro ${ACTION} sqlite
  !insertmacro ${ACTION} sqlite3
  !insertmacro ${ACTION} db
  !insertmacro ${ACTION} duckdb
  !insertmacro ${ACTION} csv
  !insertmacro ${ACTION} tsv
  !insertmacro ${ACTION} xlsx
!macroend

!macro offer EXTENSION
  WriteRegStr SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "Shoptalk.Data" ""
!macroend

!macro withdraw EXTENSION
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.${EXTENSION}\OpenWithProgids" "Shoptalk.Data"
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\Shoptalk.Data\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  !insertmacro forEachExtension offer
!macroend

!macro customUnInstall
  DeleteRegKey SHELL_CONTEXT "Software\Classes\Shoptalk.Data"
  !insertmacro forEachExtension withdraw
!macroend
