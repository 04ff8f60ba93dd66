# shellcheck shell=bash disable=SC2034
# Sourced by every script: strict mode, the checkout as working folder, and where the pinned tools are.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
tools=$root/.tools/env
dotnet=$tools/lib/dotnet/dotnet
sdk=$tools/lib/dotnet/sdk/10.0.401
dotnet_runtime=$tools/lib/dotnet/shared/Microsoft.NETCore.App/10.0.12
icu4j_version=78.3
icu4j=$root/.tools/icu4j-$icu4j_version.jar
target=${CARGO_TARGET_DIR:-$root/target}

export DOTNET_CLI_TELEMETRY_OPTOUT=1

fail() {
  echo "error: $*" >&2
  exit 1
}

step() {
  echo "==> $*" >&2
}

gradle() {
  "$tools/bin/gradle" --no-daemon --console=plain "$@"
}

maven() {
  "$tools/bin/mvn" --batch-mode --quiet "$@"
}
