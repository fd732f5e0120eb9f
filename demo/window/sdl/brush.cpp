#include "window/sdl/brush.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cueline::window {
namespace {

/// Figures are placed to this fraction of a pixel, so that the same shape in another place is the same texture.
constexpr float steps_per_pixel = 8;

float on_grid(float pixels) {
  constexpr float far = 1e6F;
  return std::isnan(pixels) ? far : std::round(std::clamp(pixels, -far, far) * steps_per_pixel) / steps_per_pixel;
}

SDL_Rect pixels_around(std::span<const ScreenPoint> points, float margin) {
  const auto [left, right] = std::ranges::minmax(points, {}, &ScreenPoint::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &ScreenPoint::y);
  const auto x = static_cast<int>(std::floor(left.x - margin));
  const auto y = static_cast<int>(std::floor(top.y - margin));
  return {x, y, static_cast<int>(std::ceil(right.x + margin)) - x, static_cast<int>(std::ceil(bottom.y + margin)) - y};
}

template <class T>
void append_bytes(std::string& key, std::span<const T> values) {
  key.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

void color_in(std::span<const std::uint8_t> coverage, Rgba color, Uint32* pixels) {
  const Uint32 rgb = (Uint32{color.r} << 16U) | (Uint32{color.g} << 8U) | color.b;
  std::ranges::transform(coverage, pixels,
                         [rgb, alpha = color.a](Uint32 share) { return (((share * alpha + 255) >> 8U) << 24U) | rgb; });
}

CoverageMask mask_of(std::span<const ScreenPoint> points, float width, bool dotted, SDL_Rect area) {
  CoverageMask mask(area.w, area.h);
  if (dotted) {
    for (const ScreenPoint& point : points) mask.stroke({&point, 1}, width);
  } else if (width > 0) {
    mask.stroke(points, width);
  } else {
    mask.fill(points);
  }
  return mask;
}

}  // namespace

int Brush::pixels_of(float points) const { return static_cast<int>(std::floor(points * scale_ + 0.5F)); }

SDL_Rect Brush::pixels_of(Rect rect) const {
  const int x = pixels_of(rect.x);
  const int y = pixels_of(rect.y);
  return {x, y, std::max(1, pixels_of(rect.right()) - x), std::max(1, pixels_of(rect.bottom()) - y)};
}

/// A long curve leaves most of its box empty, so only the part of each strip that it touches is kept.
Brush::Stencil Brush::stencil_of(const CoverageMask& mask, Rgba color) const {
  constexpr int strip_height = 16;
  Stencil stencil;
  int width = 1;
  for (int top = 0; top < mask.height(); top += strip_height) {
    const int height = std::min(strip_height, mask.height() - top);
    const auto [begin, end] = mask.touched(top, height);
    if (begin < end) stencil.pieces.push_back({{0, top, end - begin, height}, {begin, top}});
    width = std::max(width, end - begin);
  }
  std::vector<Uint32> pixels(static_cast<std::size_t>(width) * mask.height());
  for (const auto& [part, at] : stencil.pieces) {
    for (std::ptrdiff_t y = part.y; y < part.y + part.h; ++y)
      color_in(mask.coverage().subspan(y * mask.width() + at.x, part.w), color, &pixels[y * width]);
  }
  stencil.texture = texture_of(pixels, width, mask.height());
  return stencil;
}

SdlOwned<SDL_Texture> Brush::texture_of(std::span<const Uint32> pixels, int width, int height) const {
  SdlOwned<SDL_Texture> texture(
      SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, width, height));
  SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), width * static_cast<int>(sizeof(Uint32)));
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  return texture;
}

void Brush::draw(const Stamp& stamp) const {
  if (stamp.stencil == nullptr || !stamp.stencil->texture) return;
  SDL_SetTextureAlphaMod(stamp.stencil->texture.get(), stamp.alpha);
  for (const auto& [part, at] : stamp.stencil->pieces) {
    const SDL_Rect place{stamp.at.x + at.x, stamp.at.y + at.y, part.w, part.h};
    SDL_RenderCopy(renderer_, stamp.stencil->texture.get(), &part, &place);
  }
}

void Brush::draw_corners(SDL_Rect rect, int radius, int border, Rgba color) {
  const SdlOwned<SDL_Texture>& ring = corners_.get(std::to_string(radius) + ' ' + std::to_string(border), [&] {
    CoverageMask mask(2 * radius, 2 * radius);
    mask.ring(static_cast<float>(border));
    return stencil_of(mask, {255, 255, 255, 255}).texture;
  });
  if (!ring) return;
  SDL_SetTextureColorMod(ring.get(), color.r, color.g, color.b);
  SDL_SetTextureAlphaMod(ring.get(), color.a);
  for (const int column : {0, 1}) {
    for (const int row : {0, 1}) {
      const SDL_Rect part{column * radius, row * radius, radius, radius};
      const SDL_Rect place{rect.x + column * (rect.w - radius), rect.y + row * (rect.h - radius), radius, radius};
      SDL_RenderCopy(renderer_, ring.get(), &part, &place);
    }
  }
}

void Brush::draw(const RoundedRect& box) {
  const auto [x, y, w, h] = pixels_of(box.rect);
  const int radius = std::min({pixels_of(box.radius), w / 2, h / 2});
  const bool filled = box.border == 0;
  const int border = filled ? radius : std::max(1, pixels_of(box.border));
  const int inset = std::max(radius, border);
  const std::array<SDL_Rect, 4> parts{{{x + radius, y, w - 2 * radius, border},
                                       {x + radius, y + h - border, w - 2 * radius, border},
                                       {x, y + inset, filled ? w : border, h - 2 * inset},
                                       {x + w - border, y + inset, filled ? 0 : border, h - 2 * inset}}};
  SDL_SetRenderDrawBlendMode(renderer_, box.color.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(renderer_, box.color.r, box.color.g, box.color.b, box.color.a);
  for (const SDL_Rect& part : parts) {
    if (part.w > 0 && part.h > 0) SDL_RenderFillRect(renderer_, &part);
  }
  if (radius > 0) draw_corners({x, y, w, h}, radius, border, box.color);
}

Brush::Stamp Brush::prepare(const Figure& figure) {
  std::vector<ScreenPoint> points = figure.points;
  for (ScreenPoint& point : points) point = {on_grid(point.x * scale_), on_grid(point.y * scale_)};
  const float width = figure.width * scale_;
  const SDL_Rect whole = pixels_around(points, width / 2 + 0.5F);
  SDL_Rect area;
  if (SDL_IntersectRect(&whole, &scissor_, &area) == SDL_FALSE) return {};
  for (ScreenPoint& point : points) point = point - ScreenPoint{static_cast<float>(area.x), static_cast<float>(area.y)};

  std::string key;
  append_bytes<ScreenPoint>(key, points);
  append_bytes<int>(key, std::array{area.w, area.h, static_cast<int>(width * 64), static_cast<int>(figure.dotted)});
  // SDL's software renderer is several times slower if it has to tint a texture.
  const Rgba color = figure.color;
  append_bytes<std::uint8_t>(key, std::array{color.r, color.g, color.b, color.a});
  const Stencil& stencil =
      figures_.get(key, [&] { return stencil_of(mask_of(points, width, figure.dotted, area), color); });
  return {&stencil, {area.x, area.y}};
}

Brush::Stamp Brush::prepare(const Label& label) {
  // The colour goes into the texture instead of tinting it, so that emoji keep their own.
  const Rgba color = label.color;
  std::string key = label.text + static_cast<char>(label.font);
  append_bytes<std::uint8_t>(key, std::array{color.r, color.g, color.b});
  const Stencil& stencil = labels_.get(key, [&] {
    const stage::Bitmap line = typefaces_.render(label.text, label.font, color);
    return Stencil{texture_of(line.pixels(), line.width(), line.height()), {{{0, 0, line.width(), line.height()}, {}}}};
  });
  return {&stencil, {pixels_of(label.at.x), pixels_of(label.at.y) - (stencil.pieces.front().part.h + 1) / 2}, color.a};
}

void Brush::draw(const Scissor& scissor) {
  scissor_ = pixels_of(scissor.rect);
  SDL_RenderSetClipRect(renderer_, &scissor_);
}

void Brush::end_frame() {
  figures_.sweep();
  labels_.sweep();
  typefaces_.sweep();
}

}  // namespace cueline::window
