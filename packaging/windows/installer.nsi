; A per-user installer. packaging/build gives the names in ${...}. Silent mode: setup.exe /S [/D=folder]
Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 64

!include MUI2.nsh
!include LogicLib.nsh
!include FileFunc.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\RimeCluster"
!define PROJECT_KEY "Software\Classes\RimeCluster.Project"

Name "RimeCluster"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\RimeCluster"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
BrandingText "RimeCluster ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\rimegui.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Running ${LANG_ENGLISH} "RimeCluster is running. Close it, then press Retry."
LangString Running ${LANG_SIMPCHINESE} "RimeCluster 正在运行。请先关闭，然后按“重试”。"
LangString Project ${LANG_ENGLISH} "RimeCluster project"
LangString Project ${LANG_SIMPCHINESE} "RimeCluster 项目"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "RimeCluster"
VIAddVersionKey /LANG=0 FileDescription "RimeCluster installer"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The RimeCluster maintainers, MIT licence"

; A running program cannot be opened for writing.
!macro WaitUntilClosed program
    ${Do}
        ${IfNot} ${FileExists} "$INSTDIR\${program}"
            ${Break}
        ${EndIf}
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

!macro TellExplorer
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
    !insertmacro WaitUntilClosed rimegui.exe
    !insertmacro WaitUntilClosed rimecluster.exe
    ; An older version's libraries must not linger among the new ones.
    ${If} ${FileExists} "$INSTDIR\rimegui.exe"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$LOCALAPPDATA\RimeCluster\Cache"
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${FILES}"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\RimeCluster.lnk" "$INSTDIR\rimegui.exe"

    WriteRegStr HKCU "Software\Classes\.rime" "" "RimeCluster.Project"
    WriteRegStr HKCU "${PROJECT_KEY}" "" "$(Project)"
    WriteRegStr HKCU "${PROJECT_KEY}\DefaultIcon" "" "$INSTDIR\rimegui.exe,0"
    WriteRegStr HKCU "${PROJECT_KEY}\shell\open\command" "" '"$INSTDIR\rimegui.exe" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "RimeCluster"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\rimegui.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The RimeCluster maintainers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed rimegui.exe
    !insertmacro WaitUntilClosed rimecluster.exe
    !include "${REMOVE}"
    RMDir /r "$LOCALAPPDATA\RimeCluster\Cache"
    Delete "$SMPROGRAMS\RimeCluster.lnk"
    ReadRegStr $0 HKCU "Software\Classes\.rime" ""
    ${If} $0 == "RimeCluster.Project"
        DeleteRegKey HKCU "Software\Classes\.rime"
    ${EndIf}
    DeleteRegKey HKCU "${PROJECT_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro TellExplorer
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
