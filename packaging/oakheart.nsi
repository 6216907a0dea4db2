; The Windows installer. `makensis oakheart.nsi` packs what build.py has frozen into dist/.
; Campaigns live in the user's data folder, which neither installing nor removing touches.
; /S installs or removes in silence, and /DESKTOP adds the desktop icon.

; Only some builds of NSIS can make a 64-bit installer, and 64-bit wine runs no other.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
!ifdef QUICK
  SetCompressor zlib
!else
  SetCompressor /SOLID lzma
  SetCompressorDictSize 32
!endif

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!searchparse /file ../engine/version.py `__version__ = "` VERSION `"`
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Oakheart"
!define PROGRAM "$INSTDIR\Oakheart.exe"
; Windows 10, version 1809, is the oldest that Qt runs on.
!define OLDEST_BUILD 17763

Name Oakheart
BrandingText "Oakheart ${VERSION}"
OutFile "../dist/oakheart-${VERSION}-windows-amd64-setup.exe"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\Oakheart"
InstallDirRegKey HKCU "${KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Oakheart
VIAddVersionKey FileDescription "Oakheart Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON ../build/oakheart.ico
!define MUI_UNICON ../build/oakheart.ico
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Oakheart will be removed. Your campaigns and backups are kept."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Oakheart is running. Close it first." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only from a folder that holds Oakheart, since the user may pick any.
!macro RemoveLibraries
  ${If} ${FileExists} "${PROGRAM}"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
!macroend

Section Oakheart
  SectionIn RO
  !insertmacro WaitUntilClosed
  ; An older version's libraries must not mix with the new ones.
  !insertmacro RemoveLibraries
  SetOutPath "$INSTDIR"
  File /r ..\dist\Oakheart\*
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Oakheart.lnk" "${PROGRAM}"
  WriteRegStr HKCU "${KEY}" DisplayName Oakheart
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${KEY}" EstimatedSize $0
SectionEnd

Section /o "An icon on the desktop" DESKTOP_ICON
  CreateShortcut "$DESKTOP\Oakheart.lnk" "${PROGRAM}"
SectionEnd

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} ${OLDEST_BUILD}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Oakheart needs 64-bit Windows 10 (version 1809) or newer." /SD IDOK
    SetErrorLevel 3
    Quit
  ${EndIf}
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /DESKTOP $1
  ${IfNot} ${Errors}
  ${OrIf} ${FileExists} "$DESKTOP\Oakheart.lnk"
    !insertmacro SelectSection ${DESKTOP_ICON}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  !insertmacro RemoveLibraries
  Delete "${PROGRAM}"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Oakheart.lnk"
  Delete "$DESKTOP\Oakheart.lnk"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
