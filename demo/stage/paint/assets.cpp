#include "stage/paint/assets.hpp"

#include <algorithm>
#include <tuple>

#include "stage/paint/coverage.hpp"
#include "stage/paint/fonts.hpp"
#include "stage/paint/images.hpp"

namespace cueline::stage {
namespace {

/// An item's text, laid out and put in its place.
struct Caption {
  TextBlock block;
  Box box;  ///< In the actor's own space.
  Color color;
};

Color readable_on(const Color& color) {
  const bool light = 0.299F * color.r + 0.587F * color.g + 0.114F * color.b > 0.55F;
  return light ? Color{0.06F, 0.07F, 0.09F, color.a} : Color{1, 1, 1, color.a};
}

/// The chequerboard that games show for a missing texture.
std::shared_ptr<const Bitmap> chequerboard() {
  Bitmap board(4, 4);
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 4; ++x) board.row(y)[x] = (x + y) % 2 == 0 ? 0xFFE040C8 : 0xFF281828;
  }
  return std::make_shared<const Bitmap>(std::move(board));
}

bool overlaps(const Transform& place, const PixelRect& area) {
  const PixelRect extent = extent_of(place, area);
  return extent.width > 0 && extent.height > 0;
}

}  // namespace

struct Assets::Stores {
  /// Where an item's patches go.
  struct Target {
    Transform to_pixels;  ///< From the item's own space.
    PixelRect area;       ///< The stage, in pixels.
    Patience patience;
    std::vector<Patch>& patches;
  };

  Diagnostics problems;
  Images images{problems};
  std::unique_ptr<Fonts> fonts = std::make_unique<Fonts>(problems);
  std::shared_ptr<const Bitmap> placeholder = chequerboard();

  Box picture_box(const Item& item) {
    const Look& look = *item.look;
    if (look.size || look.form != Look::Form::sprite) return box_around(look.size.value_or(Vec2{}), look.pivot);
    return box_around(images.frame_size(look, item.sprite_frame).value_or(look.frame_size.value_or(placeholder_size)),
                      look.pivot);
  }

  /// Text alone is placed by the pivot. With a shape it is a label inside, if it fits; else it stands above the
  /// picture.
  Caption caption(const Frame& frame, const Item& item) {
    const Look& look = *item.look;
    const float em = look.font_size;
    const FontMetrics metrics = fonts->metrics(frame.font);
    const auto set = [&](std::optional<float> width, Vec2 pivot, Vec2 anchor, const Color& color) {
      TextBlock block = lay_out(item.text, metrics, width ? std::optional(*width / em) : width, look.text_align);
      const Box box = box_around({block.size.x * em, block.size.y * em}, pivot);
      return Caption{std::move(block), {box.x + anchor.x, box.y + anchor.y, box.width, box.height}, color};
    };
    if (look.form == Look::Form::none) return set(look.text_width, look.pivot, {}, item.tint);

    const Box picture = picture_box(item);
    const float middle = picture.x + picture.width / 2;
    if (look.form != Look::Form::sprite) {
      const float room = look.text_width.value_or(picture.width - std::min(em, picture.width / 5));
      Caption label = set(room, {0.5F, 0.5F}, {middle, picture.y + picture.height / 2}, readable_on(item.tint));
      if (room <= picture.width && label.box.height <= picture.height && !label.block.splits_word) return label;
    }
    return set(look.text_width, {0.5F, 1}, {middle, picture.y - em / 4}, item.tint);
  }

  void add_picture(const Frame& frame, const Item& item, const Target& target) {
    const Look& look = *item.look;
    Patch patch{target.to_pixels * Transform::onto(picture_box(item)),
                look.form == Look::Form::circle ? Patch::Shape::disc : Patch::Shape::square, item.tint, look.additive};
    if (!overlaps(patch.place, target.area)) return;
    if (look.form == Look::Form::sprite) {
      patch.image = images.picture(look, item.sprite_frame, patch.place.stretch(), target.patience);
      patch.nearest = frame.nearest;
      if (!patch.image) patch = {patch.place, patch.shape, {1, 1, 1, item.tint.a}, false, placeholder, true};
    }
    target.patches.push_back(std::move(patch));
  }

  void add_text(const Frame& frame, const Item& item, const Target& target) {
    const float em = item.look->font_size;
    Caption text = caption(frame, item);
    text.color.a *= item.text_opacity;
    const Transform block = target.to_pixels * Transform::onto({text.box.x, text.box.y, em, em});
    const Vec2 pixels = block.stretch();
    // The share was rounded to a float, perhaps to just under a whole number of characters.
    const double shown = static_cast<double>(text.block.characters) * item.text_reveal * (1 + 1e-6);
    for (const TextBlock::Letter& letter : text.block.letters) {
      if (static_cast<double>(letter.index + 1) > shown) break;
      const Transform pen = block * Transform::translation(letter.pen.x, letter.pen.y);
      if (!overlaps(pen * Transform::onto({-2, -2, 6, 4}), target.area)) continue;
      Glyph glyph = fonts->glyph(frame.font, letter.code, std::max(pixels.x, pixels.y));
      if (!glyph.image) continue;
      target.patches.push_back({pen * Transform::onto(glyph.box), Patch::Shape::square, text.color, item.look->additive,
                                std::move(glyph.image)});
    }
  }
};

Assets::Assets() : stores_(std::make_unique<Stores>()) {}

Assets::~Assets() = default;

void Assets::preload(const Stage& stage) {
  if (!stage.font.empty()) std::ignore = stores_->fonts->metrics(stage.font);
  for (const Look& look : stage.looks) {
    if (look.form != Look::Form::sprite) continue;
    std::uint32_t last = 0;
    for (const SpriteAnimation& animation : look.animations) last = std::max(last, std::ranges::max(animation.frames));
    std::ignore = stores_->images.frame_size(look, last);
  }
}

void Assets::clear() {
  stores_->problems.clear();
  stores_->images.refresh();
  stores_->fonts = std::make_unique<Fonts>(stores_->problems);
}

bool Assets::sharpening() const { return stores_->images.made_do(); }

const Diagnostics& Assets::problems() const { return stores_->problems; }

Box Assets::bounds(const Frame& frame, const Item& item) {
  if (item.text.empty()) return stores_->picture_box(item);
  const Box text = stores_->caption(frame, item).box;
  return item.look->form == Look::Form::none ? text : enclosing(text, stores_->picture_box(item));
}

std::vector<Patch> Assets::patches(const Frame& frame, const PixelRect& area, float alpha, Patience patience) {
  stores_->images.begin_frame();
  const Transform whole = Transform::translation(area.x, area.y) * Transform::scaling(area.width, area.height);
  const Transform view = whole * Transform::scaling(1.0 / frame.size.x, 1.0 / frame.size.y);
  std::vector<Patch> patches;
  if (frame.background.a > 0) patches.push_back({whole, Patch::Shape::square, frame.background});
  for (const Item& item : frame.items) {
    const Stores::Target target{view * frame.to_stage(item), area, patience, patches};
    if (!target.to_pixels.inverse()) continue;
    if (item.look->form != Look::Form::none) stores_->add_picture(frame, item, target);
    if (!item.text.empty() && item.text_opacity > 0 && item.look->font_size > 0) stores_->add_text(frame, item, target);
  }
  for (Patch& patch : patches) patch.tint.a *= alpha;
  return patches;
}

}  // namespace cueline::stage
