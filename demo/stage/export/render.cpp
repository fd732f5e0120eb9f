#include "stage/export/render.hpp"

#include <algorithm>
#include <cmath>

#include "stage/export/contact_sheet.hpp"
#include "stage/export/staging.hpp"
#include "stage/export/video.hpp"
#include "stage/paint/surface.hpp"

namespace cueline::stage {
namespace {

constexpr std::string_view staged_output = "output";

Result<PixelRect> picture_size(const Stage& stage, const Plan& plan) {
  // These formats keep colour for each 2 by 2 pixels.
  const double multiple = plan.kind == Plan::Kind::mp4 || plan.kind == Plan::Kind::webm ? 2 : 1;
  const auto pixels = [&](float length) {
    return std::max(std::round(length * plan.scale / multiple), 1.0) * multiple;
  };
  const double width = pixels(stage.size.x);
  const double height = pixels(stage.size.y);
  if (const Result<void> fits = check_bitmap_size("the render", width, height); !fits) {
    return failure(fits.error().front().message + "; lower --scale");
  }
  return PixelRect{0, 0, static_cast<int>(width), static_cast<int>(height)};
}

Result<void> stage_png(Result<Bitmap> picture, const Staging& staging, std::string_view name) {
  if (!picture) return picture.error();
  const Result<std::string> bytes = encode_png(std::move(*picture));
  if (!bytes) return bytes.error();
  return staging.write(name, *bytes);
}

Result<void> render_numbered(Studio& studio, const Plan& plan, const PixelRect& size, const Staging& staging) {
  std::vector<std::string> names;
  for (std::int64_t frame = plan.first_frame; frame < plan.first_frame + plan.frames; ++frame) {
    names.push_back(plan.numbering.name(frame));
    Result<void> going =
        stage_png(studio.shoot(plan.rate.time_of(frame), size.width, size.height), staging, names.back());
    if (going) going = studio.progress(std::ssize(names), plan.frames);
    if (!going) return going;
  }
  return staging.publish_all(names);
}

}  // namespace

Result<void> render(Studio& studio, const Plan& plan) {
  const bool sheet = plan.kind == Plan::Kind::contact_sheet;
  const Result<PixelRect> size = sheet ? PixelRect{} : picture_size(studio.scene.stage(), plan);
  if (!size) return size.error();
  Staging staging;
  if (Result<void> opened = staging.open(plan.output); !opened) return opened;
  studio.assets.preload(studio.scene.stage());
  if (plan.kind == Plan::Kind::numbered) return render_numbered(studio, plan, *size, staging);

  Result<void> made;
  if (sheet) {
    made = stage_png(draw_contact_sheet(studio, plan), staging, staged_output);
  } else if (plan.kind == Plan::Kind::still) {
    made = stage_png(studio.shoot(plan.from, size->width, size->height), staging, staged_output);
  } else {
    made = encode_video(studio, plan, size->width, size->height, staging, staged_output);
  }
  if (made) made = studio.progress(1, 1);
  return made ? staging.publish(staged_output) : made;
}

}  // namespace cueline::stage
