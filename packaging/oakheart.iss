; Inno Setup 6.3 or newer. windows.py defines Version, Application, Icon and Level.
; Campaigns live in the user's data folder, which neither installing nor uninstalling touches.

[Setup]
AppId={{26097008-8358-4653-BE8A-8C81135CFEF0}
AppName=Oakheart
AppVersion={#Version}
VersionInfoVersion={#Version}
DefaultDirName={autopf}\Oakheart
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\Oakheart.exe
Compression=lzma2/{#Level}
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An older version's libraries must not mix with the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Application}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Oakheart"; Filename: "{app}\Oakheart.exe"
Name: "{autodesktop}\Oakheart"; Filename: "{app}\Oakheart.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\Oakheart.exe"; Description: "{cm:LaunchProgram,Oakheart}"; Flags: nowait postinstall skipifsilent
