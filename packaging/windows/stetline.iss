; The Windows installer. After bundle/build.py: iscc /DVersion=0.1.0 packaging\windows\stetline.iss

[Setup]
AppId={{6F0B7C1E-52D4-4B8A-9C37-8E1A5D20F4B6}
AppName=Stetline
AppVersion={#Version}
DefaultDirName={autopf}\Stetline
DisableProgramGroupPage=yes
; A lawyer can install it alone, and a firm can for everyone, with /ALLUSERS.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=commandline dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
SourceDir=..\..
LicenseFile=LICENSE
SetupIconFile=build\bundle\stetline.ico
UninstallDisplayIcon={app}\stetline-window.exe
OutputDir=dist
OutputBaseFilename=stetline-{#Version}-windows-setup
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktop; Description: "Put Stetline on the desktop"; Flags: unchecked

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\stetline\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Stetline"; Filename: "{app}\stetline-window.exe"
Name: "{autodesktop}\Stetline"; Filename: "{app}\stetline-window.exe"; Tasks: desktop

[Run]
Filename: "{app}\stetline-window.exe"; Description: "Open Stetline"; Flags: postinstall nowait skipifsilent
