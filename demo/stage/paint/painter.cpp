#include "stage/paint/painter.hpp"

#include <SDL.h>

#include <utility>

#include "stage/paint/raster.hpp"

namespace cueline::stage {
namespace {

Painter::Picture picture_of(std::vector<Patch> patches, SDL_Rect visible) {
  for (Patch& patch : patches) patch.place = Transform::translation(-visible.x, -visible.y) * patch.place;
  Bitmap canvas(visible.w, visible.h);
  rasterise(patches, canvas);
  const bool opaque = is_opaque(canvas);
  if (!opaque) straighten(canvas);
  return {std::move(canvas), opaque};
}

void copy_to_renderer(SDL_Renderer* renderer, const Painter::Picture& picture, const SDL_Rect& visible) {
  const auto& [canvas, opaque] = picture;
  const Owned<SDL_Texture> texture(
      SDL_CreateTexture(renderer, opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
                        SDL_TEXTUREACCESS_STREAMING, visible.w, visible.h),
      SDL_DestroyTexture);
  SDL_UpdateTexture(texture.get(), nullptr, canvas.row(0), visible.w * static_cast<int>(sizeof(Pixel)));
  SDL_SetTextureBlendMode(texture.get(), opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  SDL_RenderCopy(renderer, texture.get(), nullptr, &visible);
}

}  // namespace

Painter::Painter(SDL_Renderer* renderer) : renderer_(renderer) {
  if (MeshBackEnd::suits(renderer)) meshes_.emplace(renderer);
}

Painter::Begun Painter::begin(const Frame& frame, Assets& assets, const SDL_Rect& area) {
  SDL_Rect limit{};
  (SDL_RenderIsClipEnabled(renderer_) == SDL_TRUE ? SDL_RenderGetClipRect : SDL_RenderGetViewport)(renderer_, &limit);
  Begun begun;
  if (SDL_IntersectRect(&area, &limit, &begun.visible) == SDL_FALSE) return {};
  std::vector<Patch> patches = assets.patches(frame, {area.x, area.y, area.w, area.h}, Patience::make_do);
  if (meshes_) {
    begun.patches = std::move(patches);
  } else {
    begun.picture = std::async(picture_of, std::move(patches), begun.visible);
  }
  return begun;
}

void Painter::finish(const Begun& begun) {
  if (SDL_RectEmpty(&begun.visible) == SDL_TRUE) return;
  const bool clipped = SDL_RenderIsClipEnabled(renderer_) == SDL_TRUE;
  SDL_Rect limit{};
  SDL_RenderGetClipRect(renderer_, &limit);
  SDL_RenderSetClipRect(renderer_, &begun.visible);
  if (meshes_) {
    meshes_->draw(begun.patches);
  } else {
    // The software renderer does its work when it is flushed, which need not wait for the picture.
    SDL_RenderFlush(renderer_);
    copy_to_renderer(renderer_, begun.picture.get(), begun.visible);
  }
  SDL_RenderSetClipRect(renderer_, clipped ? &limit : nullptr);
}

}  // namespace cueline::stage
