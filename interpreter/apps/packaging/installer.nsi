; The Windows installer. It installs for one user, and so needs no administrator.
; `pack` defines VERSION, FOLDER (the files to install), REMOVAL (the commands that delete them) and OUTPUT.

Target amd64-unicode
Name "simrun ${VERSION}"
OutFile "${OUTPUT}"
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\simrun"
InstallDir "$LOCALAPPDATA\Programs\simrun"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWorkbench
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; It follows the language of Windows.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian
!insertmacro MUI_LANGUAGE Ukrainian
!insertmacro MUI_LANGUAGE Spanish

Function OpenWorkbench
    ExecShell open "$INSTDIR\simrun.html"
FunctionEnd

; Puts ENDING in place of this folder's entry in the user's PATH, at the end of it.
; NSIS cannot hold a long PATH, and reads it as empty. To write that back would destroy it, so such a one is left alone.
!macro ChangePath ENDING
    System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1)'
    StrLen $2 "$INSTDIR"
    IntOp $1 $1 / 2
    IntOp $1 $1 + $2
    IntOp $1 $1 + 4
    ${If} $1 < ${NSIS_MAX_STRLEN}
        ReadRegStr $0 HKCU Environment Path
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1
        StrCpy $0 "$0${ENDING}" "" 1
        StrCpy $1 $0 1
        ${If} $1 == ";"
            StrCpy $0 $0 "" 1
        ${EndIf}
        WriteRegExpandStr HKCU Environment Path $0
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
    ${ElseIf} "${ENDING}" != ""
        MessageBox MB_OK "Your PATH is too long for this installer. To type simrun in any folder, add $INSTDIR to it." /SD IDOK
    ${EndIf}
!macroend

; Students work on the examples where they find them. The number is the upper half of the date that `pack` gives them.
!macro DeleteIfUnchanged FILE
    GetFileTime "${FILE}" $0 $1
    ${If} $0 = 30785590
        Delete "${FILE}"
    ${EndIf}
!macroend

Section
    ; The folder may be one of the user's own, so every file is listed, and no other is ever deleted.
    !include "${REMOVAL}"
    SetOutPath "$INSTDIR"
    File /r /x examples "${FOLDER}/*"
    SetOverwrite off
    SetOutPath "$INSTDIR\examples"
    File /r "${FOLDER}/examples/*"
    SetOverwrite on
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\simrun.lnk" "$INSTDIR\simrun.html"
    !insertmacro ChangePath ";$INSTDIR"

    WriteRegStr HKCU "${ENTRY}" DisplayName simrun
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro ChangePath ""
    Delete "$SMPROGRAMS\simrun.lnk"
    Delete "$INSTDIR\uninstall.exe"
    !include "${REMOVAL}"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
