# The pinned tools that scripts/setup installs into .tools/.
channels:
  - conda-forge
dependencies:
  - dotnet-sdk=10.0.401
  - gradle=9.3.1
  - maven=3.9.16
  - powershell=7.6.6
  - openjdk=25
  - icu=78.3
  - shellcheck=0.11.0
