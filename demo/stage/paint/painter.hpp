#pragma once

#include <SDL_render.h>

#include <memory>

#include "stage/paint/assets.hpp"
#include "stage/scene/frame.hpp"

namespace cueline::stage {

/// Draws frames with an SDL_Renderer: as meshes where that is accelerated, and else with the rasteriser that `render`
/// uses. Destroy it before its renderer. Its textures go when the Assets forget their images.
class Painter {
 public:
  explicit Painter(SDL_Renderer* renderer);
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter();

  /// Stretches the stage over `area`, and draws nothing outside that or the renderer's clip rectangle. `area` is in
  /// the renderer's coordinates; any SDL_RenderSetScale is allowed for, so the picture is sharp. `alpha` fades it all.
  /// It does not wait for a large SVG to be drawn at a new size: see `Assets::sharpening`.
  void draw(const Frame& frame, Assets& assets, const Box& area, float alpha = 1);

 private:
  struct BackEnds;
  std::unique_ptr<BackEnds> back_ends_;
};

}  // namespace cueline::stage
