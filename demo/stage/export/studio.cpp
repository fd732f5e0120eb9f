#include "stage/export/studio.hpp"

#include "stage/paint/raster.hpp"

namespace cueline::stage {

Bitmap Studio::shoot(Time time, int width, int height) {
  player.seek(time);
  Bitmap canvas(width, height);
  rasterise(assets.patches(scene.frame(player), {0, 0, width, height}), canvas);
  return canvas;
}

Diagnostics Studio::problems() const {
  Diagnostics all = assets.problems();
  all.insert(all.end(), audio.problems().begin(), audio.problems().end());
  return all;
}

}  // namespace cueline::stage
