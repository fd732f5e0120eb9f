#include "engine/cache/random_crowd.hpp"

#include "support_scenes/random_clips.hpp"

namespace cueline::test {
namespace {

class CrowdTrack {
 public:
  CrowdTrack(Dice& dice, std::string type, std::size_t width) : dice_(&dice), type_(std::move(type)), width_(width) {}

  std::string text(std::size_t actor, bool lowest) {
    std::string text = join({"- {type: ", type_, ", actor: a_", std::to_string(actor), options(lowest), ", clips: ["});
    const std::size_t manner = dice_->below(8);
    for (std::size_t clip = 0; clip < 6; ++clip) {
      if (manner < 3) {
        text += move();
      } else if (manner < 6) {
        text += crossfade(clip == 0);
      } else {
        text += manner == 6 ? wave(clip == 5) : anything();
      }
    }
    return text + "]}\n";
  }

 private:
  std::string options(bool lowest) {
    std::string text = dice_->maybe(8, ", weight: 0.5");
    if (type_ == "color") return text;
    text += lowest ? dice_->maybe(6, ", mix: add") : dice_->pick({", mix: add", ", mix: add", ""});
    if (type_ != "position" || (!lowest && !dice_->one_in(8))) return text;
    return text + dice_->pick({"", ", animator: true", ", animator: true", ", animator: {vertical: V, speed: S}"});
  }

  /// Large numbers that cancel bring a double's last bits up to where a float shows them.
  std::string number() {
    if (type_ == "opacity") return std::to_string(dice_->whole(-2, 12)) + "e-1";
    return dice_->one_in(8) ? dice_->pick({"-0.0", "0", "0", "3e38", "-3e38", "1e-40", "1e12", "-1e12"})
                            : std::to_string(dice_->whole(-9999, 9999)) + "e-2";
  }

  std::string value() {
    if (type_ == "color") return RandomClips(*dice_, type_).value();
    if (type_ != "position") return number();
    if (width_ == 1) return join({"{x: ", number(), "}"});
    return join({"[", number(), ", ", number(), width_ == 3 ? ", " + number() : "", "]"});
  }

  std::string ends() {
    return join(
        {type_ == "color" || !dice_->one_in(4) ? "to: " : "by: ", value(), dice_->maybe(3, ", from: " + value())});
  }

  std::string ease() {
    return dice_->pick(
        {"linear", "smoothstep", "sine_in_out", "quint_out", "back_in", "back_out", "back_in_out", "bounce_out"});
  }

  std::string oddities(std::size_t rarity) {
    const std::string loops = join({", loops: 3, loop_mode: ", dice_->pick({"restart", "ping_pong", "accumulate"}),
                                    dice_->maybe(2, ", loop_delay: 0.25")});
    return join({dice_->maybe(rarity, ", reverse: true"), dice_->maybe(rarity, loops),
                 dice_->maybe(rarity, ", weight: " + dice_->pick({"0.5", "2"})),
                 dice_->maybe(rarity, ", blend_in: 0.1"), dice_->maybe(rarity, ", blend_out: 0.2"),
                 dice_->maybe(rarity, ", after: release")});
  }

  std::string move() {
    return join({"{duration: ", dice_->pick({"0.05", "0.25", "0.5", "0.7", "1"}), ", ",
                 dice_->one_in(5) ? "set: " + value() : ends(), ", ease: ", ease(), dice_->maybe(6, ", delay: 0.25"),
                 oddities(10), "}, "});
  }

  std::string crossfade(bool is_first) {
    if (fade_ease_.empty() || dice_->one_in(10)) fade_ease_ = ease();
    return join({"{duration: ", dice_->pick({"0.6", "0.75", "1"}), ", ", ends(), ", ease: ", ease(),
                 is_first ? "" : ", delay: " + dice_->pick({"-0.25", "-0.25", "-0.4"}), ", blend_ease: ", fade_ease_,
                 oddities(25), "}, "});
  }

  std::string wave(bool is_last) {
    return join({"{duration: ", is_last ? "forever" : "1", ", ", ends(),
                 ", wave: {shape: ", dice_->pick({"sine", "sine", "sine", "saw", "square", "noise", "flicker"}),
                 ", period: ", dice_->pick({"0.05", "0.25", "0.7", "3"}),
                 dice_->maybe(2, ", phase: " + dice_->pick({"0.25", "-0.3", "0.9999999999"})),
                 dice_->maybe(8, ", rest: 0.2"), dice_->maybe(8, ", clamp: [-0.5, 0.8]"), "}",
                 is_last ? "" : oddities(20), "}, "});
  }

  std::string anything() { return join({"{", RandomClips(*dice_, type_).clip(false), "}, "}); }

  Dice* dice_;
  std::string type_;
  std::size_t width_;
  std::string fade_ease_;
};

}  // namespace

std::string random_crowd(Dice& dice, std::size_t actors) {
  std::string text = "curves: {dash: [[0, 0], [0.2, 0.8], [1, 1]]}\nactors: {a: {count: " + std::to_string(actors) +
                     ", position: [-0.0, 2, 3], opacity: 0.75}}\ntracks:\n";
  for (std::size_t actor = 1; actor <= actors; ++actor) {
    const std::string type = dice.pick({"position", "position", "position", "rotation", "opacity", "color"});
    const std::size_t layers = dice.one_in(2) ? 1 : 2 + dice.below(2);
    const std::size_t width = dice.one_in(4) ? 3 : 2;
    for (std::size_t layer = 0; layer < layers; ++layer)
      text += CrowdTrack(dice, type, dice.one_in(6) ? 1 : width).text(actor, layer == 0);
  }
  return text;
}

}  // namespace cueline::test
