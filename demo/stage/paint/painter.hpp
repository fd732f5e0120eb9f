#pragma once

#include <SDL_render.h>

#include <future>
#include <optional>
#include <vector>

#include "stage/paint/assets.hpp"
#include "stage/paint/mesh_back_end.hpp"

namespace cueline::stage {

/// Draws frames with an SDL_Renderer: as meshes if the renderer is accelerated, and else with the rasteriser that
/// `render` uses. Destroy it before its renderer. Its textures go when the Assets forget their images.
class Painter {
 public:
  struct Picture {
    Bitmap pixels;  ///< With straight alpha.
    bool is_opaque = false;
  };
  /// A frame on its way. In software, other threads are drawing it.
  struct Begun {
    SDL_Rect visible{};
    std::vector<Patch> patches;
    std::shared_future<Picture> picture;
  };

  explicit Painter(SDL_Renderer* renderer);

  /// Stretches the stage over the pixels of `area`, and draws nothing outside that or the renderer's clip rectangle.
  /// It does not wait for a large SVG to be drawn at a new size: see `Assets::sharpening`.
  [[nodiscard]] Begun begin(const Frame& frame, Assets& assets, const SDL_Rect& area);
  /// Hands the frame to the renderer, as often as it is wanted.
  void finish(const Begun& begun);

 private:
  SDL_Renderer* renderer_;
  std::optional<MeshBackEnd> meshes_;
};

}  // namespace cueline::stage
