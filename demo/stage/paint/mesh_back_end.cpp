#include "stage/paint/mesh_back_end.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "stage/paint/pixel_math.hpp"

namespace cueline::stage {
namespace {

SDL_BlendMode premultiplied_blend() {
  return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                    SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

/// A corner of an outline on the unit square: where the fringe begins, and where it has faded out.
struct FringeCorner {
  Vec2 inner, outer;
};

/// `(u, v)` is from the centre, and `(out_u, out_v)` is half a pixel outward. The inner edge stops at the centre.
FringeCorner fringe_corner(double u, double v, double out_u, double out_v) {
  const auto inside = [](double at, double out) { return std::abs(out) < std::abs(at) ? at - out : 0; };
  return {{static_cast<float>(0.5 + inside(u, out_u)), static_cast<float>(0.5 + inside(v, out_v))},
          {static_cast<float>(0.5 + u + out_u), static_cast<float>(0.5 + v + out_v)}};
}

std::vector<FringeCorner> fringe_of(const Patch& patch, const Coverage& coverage) {
  std::vector<FringeCorner> corners;
  if (patch.shape == Patch::Shape::square) {
    for (const auto& [u, v] : {std::pair(-0.5, -0.5), {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}) {
      corners.push_back(fringe_corner(u, v, u * coverage.pixel_u(), v * coverage.pixel_v()));
    }
    return corners;
  }
  // Enough sides to stay within a tenth of a pixel of the curve.
  const Vec2 size = patch.place.stretch();
  const int sides = static_cast<int>(std::clamp(6 * std::sqrt(std::max(size.x, size.y)), 12.0F, 512.0F));
  const Transform& unit = coverage.to_unit();
  for (int side = 0; side < sides; ++side) {
    const double u = std::cos(2 * std::numbers::pi * side / sides) / 2;
    const double v = std::sin(2 * std::numbers::pi * side / sides) / 2;
    const double x = u * unit.xx + v * unit.yx;
    const double y = u * unit.xy + v * unit.yy;
    const double length = 2 * std::hypot(x, y);
    corners.push_back(fringe_corner(u, v, (unit.xx * x + unit.xy * y) / length, (unit.yx * x + unit.yy * y) / length));
  }
  return corners;
}

/// Hard-edged texels are had by enlarging the image to about its size on screen, and then sampling it smoothly.
/// `pixel` is the share of the `texels` that one pixel covers.
int enlargement(int texels, double pixel) {
  const double most = std::min(64.0, 4000.0 / texels);
  int factor = 1;
  while (factor * 1.2 * pixel * texels < 1 && factor + 1 <= most) factor += std::max(1, factor / 4);
  return factor;
}

}  // namespace

bool MeshBackEnd::suits(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  if (SDL_GetRendererInfo(renderer, &info) != 0 || (info.flags & SDL_RENDERER_SOFTWARE) != 0) return false;
  const Owned<SDL_Texture> probe(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 1, 1),
                                 SDL_DestroyTexture);
  return probe && SDL_SetTextureBlendMode(probe.get(), premultiplied_blend()) == 0;
}

MeshBackEnd::MeshBackEnd(SDL_Renderer* renderer) : renderer_(renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  longest_side_ = std::max(std::min(info.max_texture_width, info.max_texture_height), 2048);
}

void MeshBackEnd::draw(std::span<const Patch> patches) {
  std::erase_if(textures_, [](const auto& entry) { return entry.second.source.expired(); });
  SDL_BlendMode before = SDL_BLENDMODE_NONE;
  SDL_GetRenderDrawBlendMode(renderer_, &before);
  SDL_SetRenderDrawBlendMode(renderer_, premultiplied_blend());

  const Texture plain;
  const Texture* bound = &plain;
  for (const Patch& patch : patches) {
    const std::optional<Coverage> coverage = Coverage::of(patch);
    if (!coverage) continue;
    const Texture* wanted = patch.image ? &texture_for(patch, *coverage) : &plain;
    if (wanted != bound) flush(bound->texture.get());
    bound = wanted;
    add(patch, *coverage, bound->from_unit);
  }
  flush(bound->texture.get());
  SDL_SetRenderDrawBlendMode(renderer_, before);
}

const MeshBackEnd::Texture& MeshBackEnd::texture_for(const Patch& patch, const Coverage& coverage) {
  const int across = patch.nearest ? enlargement(patch.image->width(), coverage.pixel_u()) : 1;
  const int down = patch.nearest ? enlargement(patch.image->height(), coverage.pixel_v()) : 1;
  const auto [entry, added] = textures_.try_emplace({patch.image.get(), across, down});
  if (added) {
    entry->second.source = patch.image;
    if (across * down == 1) {
      upload(*patch.image, entry->second);
    } else {
      upload(enlarged(*patch.image, across, down), entry->second);
    }
  }
  return entry->second;
}

void MeshBackEnd::upload(const Bitmap& image, Texture& into) const {
  const int width = std::min(image.width(), longest_side_ - 2);
  const int height = std::min(image.height(), longest_side_ - 2);
  const PixelRect bordered{-1, -1, width + 2, height + 2};
  const bool fits = width == image.width() && height == image.height();
  const Bitmap texels = fits ? cropped(image, bordered) : cropped(shrunk(image, width, height), bordered);
  into.from_unit = Transform::scaling(1.0 / bordered.width, 1.0 / bordered.height) * Transform::translation(1, 1) *
                   Transform::scaling(width, height);
  into.texture.reset(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, bordered.width,
                                       bordered.height));
  SDL_UpdateTexture(into.texture.get(), nullptr, texels.row(0), bordered.width * static_cast<int>(sizeof(Pixel)));
  SDL_SetTextureBlendMode(into.texture.get(), premultiplied_blend());
  SDL_SetTextureScaleMode(into.texture.get(), SDL_ScaleModeLinear);
}

void MeshBackEnd::add(const Patch& patch, const Coverage& coverage, const Transform& to_texture) {
  // What is thinner than a pixel grows fainter instead.
  const double strength = 1 / (std::max(coverage.pixel_u(), 1.0) * std::max(coverage.pixel_v(), 1.0));
  const auto add_vertex = [&](Vec2 unit, Pixel ink) {
    const Vec2 at = patch.place(unit);
    const Vec2 texel = to_texture(unit);
    const auto byte = [ink](unsigned channel) { return static_cast<Uint8>(byte_of(ink, channel)); };
    vertices_.push_back({{at.x, at.y},
                         {byte(2), byte(1), byte(0), byte(3)},
                         {std::clamp(texel.x, 0.0F, 1.0F), std::clamp(texel.y, 0.0F, 1.0F)}});
  };
  const Pixel ink = faded(ink_of(patch), to_byte(strength));
  const std::vector<FringeCorner> corners = fringe_of(patch, coverage);
  const int first = static_cast<int>(vertices_.size());
  const int count = static_cast<int>(corners.size());
  for (int corner = 0; corner < count; ++corner) {
    add_vertex(corners[corner].inner, ink);
    add_vertex(corners[corner].outer, 0);
    const int here = first + 2 * corner;
    const int next = first + 2 * ((corner + 1) % count);
    indices_.insert(indices_.end(), {here, here + 1, next + 1, here, next + 1, next});
    if (here != first && next != first) indices_.insert(indices_.end(), {first, here, next});
  }
}

void MeshBackEnd::flush(SDL_Texture* texture) {
  if (indices_.empty()) return;
  SDL_RenderGeometry(renderer_, texture, vertices_.data(), static_cast<int>(vertices_.size()), indices_.data(),
                     static_cast<int>(indices_.size()));
  vertices_.clear();
  indices_.clear();
}

}  // namespace cueline::stage
