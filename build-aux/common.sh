# shellcheck shell=bash
# What the set-up commands and CI share. Sourcing it leaves the working directory as it is.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

# list_packages PURPOSE...
list_packages() {
  local purpose
  for purpose; do
    awk -v purpose="$purpose" '$1 == purpose { print $2 }' "$root/build-aux/packages"
  done
}

is_installed() {
  dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# install_packages PURPOSE...
install_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)

  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages:" >&2
    list_packages "$@" | xargs | fold -s >&2
    return
  fi

  for package in $(list_packages "$@"); do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  # One unreachable source fails the update, although the packages may come from another.
  "${apt[@]}" update || true
  "${apt[@]}" -o DPkg::Lock::Timeout=120 install --yes --no-install-recommends "${missing[@]}"
}

# configure FOLDER [OPTION...]: the options apply when the build folder is first made.
configure() {
  [[ -f $root/$1/build.ninja ]] || meson setup "${@:2}" "$root/$1" "$root"
}

# The project's files that match the patterns, with those not yet added, relative to its root.
list_files() {
  comm -23 <(git -C "$root" ls-files --cached --others --exclude-standard -- "$@" | sort -u) \
    <(git -C "$root" ls-files --deleted | sort)
}
