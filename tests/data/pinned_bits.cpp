#include "pinned_bits.hpp"

#include <bit>
#include <chrono>
#include <filesystem>

#include "readings.hpp"

namespace cueline::testing {
namespace {

using namespace std::chrono_literals;

/// FNV-1a over the bits of every driven value and line, at times that fall on no usual period.
std::uint64_t hash_of_samples(Player player) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto mix_in = [&](std::uint32_t word) { hash = (hash ^ word) * 0x100000001B3; };
  for (Time time{}; time <= player.timeline().duration(); time += 137ms) {
    player.seek(time);
    for (const auto& [path, reading] : read_driven(player)) {
      for (const float number : reading.numbers) mix_in(std::bit_cast<std::uint32_t>(number));
      for (const char byte : reading.text) mix_in(static_cast<unsigned char>(byte));
    }
    if (const Line* line = player.line()) {
      for (const char byte : line->shown) mix_in(static_cast<unsigned char>(byte));
    }
  }
  return hash;
}

}  // namespace

GalleryHashes gallery_hashes() {
  GalleryHashes hashes;
  for (const std::filesystem::path& path : cutscenes_in("data/gallery")) {
    hashes[path.stem().string()] = hash_of_samples(Player(load_from_tree(path)));
  }
  hashes["frozen/sequences, declared"] = hash_of_samples(frozen_sequences(FrozenInputs::declared));
  hashes["frozen/sequences, other"] = hash_of_samples(frozen_sequences(FrozenInputs::other));
  hashes["frozen/staging"] = hash_of_samples(Player(load_from_tree("tests/data/frozen/staging.yaml")));
  return hashes;
}

// Change a hash only along with its file. If the file is as it was, the engine's arithmetic has changed.
GalleryHashes pinned_gallery_hashes() {
  return {
      {"action", 5561289446460839698U},
      {"cards", 10031350129820711398U},
      {"eases", 15358499337817128827U},
      {"families", 6565747297334942914U},
      {"life", 16623824118647104308U},
      {"waves", 575252311295542184U},
      {"frozen/sequences, declared", 8907691180277384333U},
      {"frozen/sequences, other", 6563174859345490567U},
      {"frozen/staging", 132684987192180411U},
  };
}

}  // namespace cueline::testing
