#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/detail/editing.hpp"
#include "cueline/player.hpp"
#include "support_scenes/dice.hpp"
#include "support_scenes/story.hpp"

namespace cueline::test {

/// The stories of odd seeds also have what `story.hpp` cannot describe in full: any clip of a random scene, moving
/// targets, blends across choices, and nested timelines that are sped up, cut or looped.
[[nodiscard]] constexpr bool is_wild_story(std::uint64_t seed) { return seed % 2 == 1; }

/// Steps of every kind, with variables, lines, choices, nested files and a translation. A few are refused, such as for
/// two lines at once. All end, and none loops as a whole.
[[nodiscard]] Story random_story(std::uint64_t seed);

/// As `load_bundle`, with `story_sound_length`.
[[nodiscard]] Result<Timeline> load_story(std::string_view text);
/// The same, by `detail::compile_side_by_side`.
[[nodiscard]] Result<detail::Layouts> load_story_side_by_side(std::string_view text,
                                                              const detail::SideBySide& side_by_side,
                                                              const Timeline* before_drag);

/// Calls `visit` with each story that loads, of the first `seeds`. `story_text(random_story(seed))` is its YAML.
void for_random_stories(std::uint64_t seeds, const std::function<void(const Timeline&, std::uint64_t seed)>& visit);

struct StorySetting {
  std::string name;
  Node value;
};

/// A value that every random story accepts, for one of its variables; `language` is among them.
[[nodiscard]] StorySetting random_setting(Dice& dice);
/// Moves some of the actors that every random story has.
void set_random_base(Player& player, Dice& dice);
/// One of the options of a choice that is waiting.
[[nodiscard]] std::string random_answer(const Line& line, Dice& dice);
/// Gives the player answers for all the choices on one route, and returns them.
std::vector<std::string> set_random_answers(Player& player, Dice& dice);

}  // namespace cueline::test
