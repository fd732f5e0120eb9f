#include "stage/sound/audio.hpp"

#include <SDL_mixer.h>

#include <map>
#include <mutex>
#include <string>
#include <tuple>

#include "stage/problems.hpp"
#include "stage/sound/device.hpp"
#include "stage/sound/mixer.hpp"

namespace cueline::stage {

using namespace std::chrono_literals;

struct Audio::Parts {
  explicit Parts(Output output) : device(output == Output::speakers) {}

  /// Called by SDL on a thread of its own.
  static void fill(void* context, Uint8* stream, int bytes) {
    auto& self = *static_cast<Parts*>(context);
    const std::scoped_lock lock(self.mutex);
    self.mixer.mix({reinterpret_cast<std::int16_t*>(stream), bytes / sizeof(std::int16_t)});
  }

  Device device;
  std::map<std::string, std::shared_ptr<const Recording>, std::less<>> recordings;
  Diagnostics problems;
  std::mutex mutex;  ///< Guards the mixer.
  /// A ramp lasts about a frame. The slack covers a slow frame and the device's buffer.
  Mixer mixer{12ms, 120ms};
};

Audio::Audio(Output output) : parts_(std::make_unique<Parts>(output)) {
  if (output == Output::speakers) Mix_HookMusic(Parts::fill, parts_.get());
}

Audio::~Audio() { Mix_HookMusic(nullptr, nullptr); }

void Audio::preload(const Outline& outline) {
  for (const Outline::Audio& clip : outline.audio) std::ignore = recording(clip.file);
}

void Audio::clear() {
  parts_->recordings.clear();
  parts_->problems.clear();
}

std::shared_ptr<const Recording> Audio::recording(std::string_view file) {
  if (const auto known = parts_->recordings.find(file); known != parts_->recordings.end()) return known->second;
  std::shared_ptr<const Recording>& entry = parts_->recordings[std::string(file)];
  if (Result<Recording> decoded = parts_->device.decode(std::string(file))) {
    entry = std::make_shared<const Recording>(std::move(*decoded));
  } else {
    warn_once(parts_->problems, file, "leaving out this sound: " + cause_of(decoded.error()));
  }
  return entry;
}

const Diagnostics& Audio::problems() const { return parts_->problems; }

void Audio::follow(const Player& player, bool silenced) {
  const State state = player.state();
  const double speed = player.speed();
  std::vector<Cue> cues;
  for (Sound sound : player.sounds()) {
    const bool runs = state == State::playing || (state == State::waiting && sound.free_run);
    // A silenced voice runs on, so that it is still in step when it is heard again.
    if (silenced) sound.gain = 0;
    if (auto decoded = recording(sound.file)) cues.push_back({sound, std::move(decoded), speed, !runs || speed == 0});
  }
  const std::scoped_lock lock(parts_->mutex);
  parts_->mixer.follow(cues);
}

}  // namespace cueline::stage
