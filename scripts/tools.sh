# Finds the programs that the other scripts need, and installs missing ones into .tools.
# Source it from the repository's root.
# shellcheck shell=bash

tools=$PWD/.tools

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

# Like fail, for something that this machine lacks. scripts/test collects these in the file $needs.
missing() {
  echo "$*" >"${needs:-/dev/null}"
  fail "$@"
}

step() {
  printf '\n==> %s\n' "$*"
}

has() {
  command -v "$1" >/dev/null
}

# conda_install NAME ARGUMENT...: installs packages from conda-forge into .tools/NAME, unless they are there.
conda_install() {
  local name=$1 prefix=$tools/$1
  # The mark is written last, so an interrupted install is made again.
  [[ ! -e $prefix/.installed ]] || return 0
  has micromamba || missing "$name is missing. Install micromamba (https://mamba.readthedocs.io)," \
    "with which this script installs it into .tools."
  echo "Installing $name into .tools" >&2
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" >&2 ||
    missing "could not install $name from conda-forge."
  touch "$prefix/.installed"
}

# tool PROGRAM VERSION [PACKAGE]
# Prints the path of PROGRAM in that version: from PATH, or else installed from conda-forge.
tool() {
  local program=$1 version=$2 package=${3:-$1}
  local pattern="(^|[^0-9.])${version//./\\.}([^0-9]|$)"
  if has "$program" && [[ $("$program" --version 2>/dev/null) =~ $pattern ]]; then
    command -v "$program"
    return
  fi
  conda_install "$package-$version" "$package=$version"
  echo "$tools/$package-$version/bin/$program"
}

need_rust() {
  has cargo || missing "cargo is missing. Install Rust from https://rustup.rs."
}

# Switches to a Rust that has the standard library for macOS and for MSVC, and its source for MinGW.
need_cross_rust() {
  local version=1.96
  need_rust
  conda_install "rust-$version" {rust,rust-src,rust-std-aarch64-apple-darwin,rust-std-x86_64-pc-windows-msvc}="$version"
  CARGO_TARGET_DIR=$(target_folder)/cross
  export CARGO_TARGET_DIR
  PATH=$tools/rust-$version/bin:$PATH
}

need_windows_build() {
  need_system x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
  need_cross_rust
}

need_node() {
  has npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' && return
  local node
  node=$(tool node 22 nodejs)
  PATH=$(dirname "$node"):$PATH
}

# npm_install FOLDER: installs its locked packages, unless they are there.
npm_install() {
  need_node
  if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
    (cd "$1" && npm ci --ignore-scripts --loglevel=error) || missing "could not install the npm packages of $1."
  fi
}

# need_system PROGRAM PACKAGE...: a system package is installed only in CI, as root on Debian.
need_system() {
  local program=$1 packages=("${@:2}")
  has "$program" && return
  if [[ -z ${CI:-} ]] || ! has apt-get || ((EUID != 0)); then
    missing "$program is missing. Install it (on Debian: sudo apt-get install ${packages[*]})."
  fi
  echo "Installing Debian's ${packages[*]}" >&2
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${packages[@]}" >/dev/null
}

# Sets CHROMIUM, unless it already names Chromium or Chrome.
need_chromium() {
  local name
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    if CHROMIUM=$(command -v "$name"); then
      export CHROMIUM
      return
    fi
  done
  need_system chromium chromium fonts-dejavu-core
  CHROMIUM=$(command -v chromium)
  export CHROMIUM
}

# Sets PROBLEMTOOLS_PYTHON. verifyproblem compiles the validator and typesets the statement.
need_problemtools() {
  local version=1.20260907
  local venv=$tools/problemtools-$version
  need_system g++ g++
  need_system python3 python3 python3-venv
  need_system lualatex texlive-latex-extra texlive-fonts-recommended texlive-luatex texlive-plain-generic
  need_system tidy tidy
  if [[ ! -x $venv/bin/verifyproblem ]]; then
    { python3 -m venv "$venv" && "$venv/bin/pip" install --quiet "problemtools==$version"; } ||
      missing "could not install problemtools $version from PyPI. It needs Python 3.11 or later, with venv."
  fi
  export PROBLEMTOOLS_PYTHON=$venv/bin/python
}

target_folder() {
  cargo metadata --format-version 1 --no-deps | sed -E 's/.*"target_directory":"([^"]*)".*/\1/'
}

# need_server [release]
# Sets MAZE_LSP_BINARY to the build that the Rust tests use, or to a release build, unless it already names a binary.
need_server() {
  local folder=${1:-debug}
  if [[ -z ${MAZE_LSP_BINARY:-} ]]; then
    need_rust
    if [[ $folder == release ]]; then
      cargo build --release --locked
    else
      # `cargo build` would turn on other features of the dependencies, and so build everything again.
      cargo test --no-run --locked --test cli
    fi
    MAZE_LSP_BINARY=$(target_folder)/$folder/maze-lsp
  fi
  export MAZE_LSP_BINARY
}

# Packages the extension, and sets what tests/editors/vscode/session.js reads.
need_vscode() {
  need_chromium
  need_server
  CODE_SERVER=$(tool code-server 4.114)
  export CODE_SERVER
  npm_install editors/vscode
  npm_install tests/editors
  (cd editors/vscode && npm run --silent package)
}
