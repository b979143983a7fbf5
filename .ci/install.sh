# Installs the programs that the tests need and the machine lacks. Sourced, since it extends the PATH.
# `npm test` installs code-server itself.

has() { command -v "$1" >/dev/null; }
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Each is program:package.
missing=()
for pair in bwrap:bubblewrap chromium:chromium redis-server:redis-server git:git gcc:gcc g++:g++ make:make cmake:cmake openssl:openssl \
  curl:curl javac:default-jdk-headless mvn:maven podman:podman runc:runc newuidmap:uidmap mmdebstrap:mmdebstrap; do
  has "${pair%%:*}" || missing+=("${pair##*:}")
done
[[ -e /usr/include/gtest/gtest.h ]] || missing+=(libgtest-dev)
if ((${#missing[@]})); then
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" fonts-dejavu-core >/dev/null
fi

python3 -m pytest --version >/dev/null 2>&1 || python3 -m pip install --quiet pytest

# The tests start Python thousands of times, and a version manager's shim would double the cost of each.
PATH="$(python3 -c 'import os, sys; print(os.path.dirname(sys.executable))'):$PATH"

for pair in dart:dart-sdk gradle:gradle; do
  program=${pair%%:*}
  has "$program" && continue
  prefix="$HOME/.cache/casewright/tools/$program"
  [[ -x "$prefix/bin/$program" ]] || micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "${pair##*:}"
  export PATH="$PATH:$prefix/bin"
done

for program in node go cargo python3 dart javac mvn gradle bwrap chromium redis-server; do
  has "$program" || { echo "The tests need $program, which is not on the PATH." >&2; exit 1; }
done
