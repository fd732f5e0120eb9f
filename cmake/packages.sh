# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that `run` and `.ci/run` need, and how they get them.

program_packages=(
  g++ cmake ninja-build libyaml-cpp-dev libsdl2-dev libsdl2-image-dev
  libpango1.0-dev librsvg2-dev libpng-dev libsndfile1-dev libopenmpt-dev libfluidsynth-dev libtinygltf-dev pkgconf
  libcli11-dev libjemalloc-dev libfmt-dev nlohmann-json3-dev fonts-dejavu-core libegl1 libgl1-mesa-dri
)
test_packages=(
  libgtest-dev libgmock-dev libbenchmark-dev xvfb xauth xdotool ffmpeg imagemagick
  python3-jsonschema python3-yaml unicode-data gettext librsvg2-bin
  fonts-noto-core fonts-noto-color-emoji fonts-motoya-l-cedar
)
clang_packages=(clang-19 libclang-rt-19-dev lld-19 llvm-19)
ffi_packages=(luajit mono-mcs)
ci_packages=(clang-format-19 clang-tidy-19 mypy python3-typeshed shellcheck git dpkg-dev file)
# The same libraries and tools under conda-forge's names. The last line is what the others need to be found.
newest_conda_packages=(
  gxx cmake ninja pkg-config yaml-cpp sdl2 sdl2_image pango cairo librsvg libsndfile fluidsynth
  cli11 fmt nlohmann_json gtest gmock
  glib expat zlib libxml2-devel libavif
)

say() { printf '%s\n' "$*" >&2; }

# Installs those of the given packages that are missing. Fails if it cannot, and does nothing on other systems.
install_packages() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  say "Installing with apt-get: ${missing[*]}"
  "${apt[@]}" update >&2 || say "The package lists could not be updated; trying with those there are."
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}
