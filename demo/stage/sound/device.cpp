#include "stage/sound/device.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include <cstring>

#include "cueline/yaml.hpp"
#include "stage/owned.hpp"

namespace cueline::stage {
namespace {

bool open_mixer() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
  constexpr int buffer_samples = 512;
  if (Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, buffer_samples, nullptr, 0) == 0) return true;
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return false;
}

bool open_speakers() {
#ifdef __linux__
  // With no sound card, ALSA prints a screenful of errors of its own.
  const int kept = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (kept >= 0) dup2(nowhere, STDERR_FILENO);
  const bool opened = open_mixer();
  dup2(kept, STDERR_FILENO);
  close(kept);
  close(nowhere);
  return opened;
#else
  return open_mixer();
#endif
}

bool open_nowhere() {
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
  const bool opened = open_mixer();
  SDL_ResetHint(SDL_HINT_AUDIODRIVER);
  return opened;
}

}  // namespace

Device::Device(bool speakers) : open_((speakers && open_speakers()) || open_nowhere()) {}

Device::~Device() {
  if (!open_) return;
  Mix_CloseAudio();
  Mix_Quit();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

Result<Recording> Device::decode(const std::string& path) const {
  if (!open_) return failure("SDL's audio cannot be started");
  const Result<std::string> bytes = read_file(path, std::size_t{512} << 20U);
  if (!bytes) return bytes.error();
  const auto stream = [&bytes] { return SDL_RWFromConstMem(bytes->data(), static_cast<int>(bytes->size())); };

  // A small file can hold hours of sound. Opened as music, it gives its length without being decoded.
  constexpr double longest_seconds = 30 * 60;
  if (const Owned<Mix_Music> music(Mix_LoadMUS_RW(stream(), 1), Mix_FreeMusic);
      music && Mix_MusicDuration(music.get()) > longest_seconds) {
    return failure("it is more than 30 minutes long");
  }
  const Owned<Mix_Chunk> chunk(Mix_LoadWAV_RW(stream(), 1), Mix_FreeChunk);
  if (!chunk) return failure(std::string("it cannot be read as WAV, Ogg, MP3 or FLAC (") + SDL_GetError() + ")");
  std::vector<std::int16_t> interleaved(chunk->alen / sizeof(std::int16_t));
  if (!interleaved.empty()) std::memcpy(interleaved.data(), chunk->abuf, interleaved.size() * sizeof(std::int16_t));
  return Recording(std::move(interleaved));
}

}  // namespace cueline::stage
