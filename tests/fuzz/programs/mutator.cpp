// Most changes to bytes break the YAML. These keep it whole, so that the search reaches the compiler and the mixer.
#include <algorithm>

#include "support_scenes/dice.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

void change_a_number(std::string& text, cueline::test::Dice& dice) {
  const std::size_t first = text.find_first_of("0123456789", dice.below(text.size()));
  if (first == std::string::npos) return;
  text.replace(first, text.find_first_not_of("0123456789.ems", first) - first,
               dice.pick({"0", "0", "1", "2", "0.25", "0.001", "0.0000000014", "1e-30", "1e-45", "0.999999999", "1000",
                          "999999", "3599990", "1e15", "3e38", "forever"}));
}

void copy_a_line(std::string& text, cueline::test::Dice& dice) {
  const std::size_t from = text.find('\n', dice.below(text.size()));
  const std::size_t to = text.find('\n', dice.below(text.size()));
  if (from != std::string::npos && to != std::string::npos)
    text.insert(to, text.substr(from, text.find('\n', from + 1) - from));
}

void change_an_actor(std::string& text, cueline::test::Dice& dice) {
  const std::string name = " " + dice.pick({"boat", "hero", "mira", "ball"});
  const std::size_t at = text.find(name, dice.below(text.size()));
  if (at != std::string::npos) text.replace(at + 1, name.size() - 1, dice.pick({"boat", "hero", "mira", "ball"}));
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  cueline::test::Dice dice(seed);
  if (size == 0 || dice.one_in(3)) return LLVMFuzzerMutate(data, size, max_size);
  std::string text(data, data + size);
  if (dice.one_in(5)) {
    dice.one_in(2) ? copy_a_line(text, dice) : change_an_actor(text, dice);
  } else {
    change_a_number(text, dice);
  }
  text.resize(std::min(text.size(), max_size));
  std::ranges::copy(text, data);
  return text.size();
}
