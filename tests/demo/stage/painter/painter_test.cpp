#include "stage/paint/painter.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

#include "demo/stage/pictures.hpp"

namespace cueline::stage {
namespace {

/// A window with no display, and the renderer that the parameter names.
struct Painting : ::testing::TestWithParam<const char*>, HandSetStage {
  void SetUp() override {
    const bool software = std::string_view(GetParam()) == "software";
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, software ? "dummy" : "offscreen", SDL_HINT_OVERRIDE);
    ASSERT_EQ(SDL_VideoInit(nullptr), 0) << SDL_GetError();
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, GetParam());
    window.reset(SDL_CreateWindow("", 0, 0, 400, 200, 0));
    renderer.reset(SDL_CreateRenderer(window.get(), -1, software ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_ACCELERATED));
    if (!renderer && !software) GTEST_SKIP() << "no OpenGL: " << SDL_GetError();
    SDL_SetRenderDrawColor(renderer.get(), 0, 0, 0, 255);
    SDL_RenderClear(renderer.get());
  }

  void TearDown() override {
    renderer.reset();
    window.reset();
    SDL_VideoQuit();
  }

  Bitmap paint(const SDL_Rect& area) {
    Painter painter(renderer.get());
    painter.finish(painter.begin(frame, assets, area));
    Bitmap screen(400, 200);
    SDL_RenderReadPixels(renderer.get(), nullptr, SDL_PIXELFORMAT_ARGB8888, screen.row(0), 400 * sizeof(Pixel));
    return screen;
  }

  Owned<SDL_Window> window{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer{nullptr, SDL_DestroyRenderer};
};

TEST_P(Painting, ShowsWhatARenderDoesAtTwiceTheScale) {
  frame.background = {0.1F, 0.2F, 0.3F, 1};
  frame.nearest = true;
  add({.form = Look::Form::rect, .size = Vec2{50, 30}}, Transform::translation(40.3, 40) * Transform::rotation(25),
      {1, 0.5F, 0, 0.8F});
  add({.form = Look::Form::circle, .size = Vec2{60, 40}, .additive = true}, Transform::translation(60, 50.4),
      {0, 1, 1, 0.6F});
  add(sprite("strip.png", strip_png({red, 0, green, blue})),
      Transform::translation(150.2, 30) * Transform::scaling(9, 20));
  add({}, Transform::translation(140, 75)).text = "Harbour";
  const Bitmap screen = paint({0, 0, 400, 200});
  const Bitmap rendered = draw(2);
  int unlike = 0;
  for (std::size_t index = 0; index < screen.pixels().size(); ++index) {
    unlike += distance(screen.pixels()[index], rendered.pixels()[index]) > 24 ? 1 : 0;
  }
  EXPECT_LT(unlike, 40);
}

TEST_P(Painting, StaysInsideItsAreaAndTheClipAndLeavesBothAsTheyWere) {
  add({.form = Look::Form::rect, .size = Vec2{1000, 1000}}, {});
  const SDL_Rect clip{0, 0, 120, 200};
  SDL_RenderSetClipRect(renderer.get(), &clip);
  const Blot blot = blot_of(paint({20, 40, 200, 100}));
  EXPECT_EQ(std::tuple(blot.left, blot.top, blot.right, blot.bottom), std::tuple(20, 40, 120, 140));
  SDL_Rect after{};
  SDL_RenderGetClipRect(renderer.get(), &after);
  EXPECT_EQ(after.w, 120);
}

TEST_P(Painting, LaysAClearStageOverWhatIsThere) {
  frame.background = {0, 0, 1, 1};
  paint({0, 0, 400, 200});
  frame.background.a = 0;
  add({.form = Look::Form::rect, .size = Vec2{20, 20}}, Transform::translation(100, 50), {1, 0, 0, 0.25F});
  const Bitmap screen = paint({0, 0, 400, 200});
  EXPECT_LE(distance(screen.row(100)[200], 0xFF4000BF), 2);
  EXPECT_LE(distance(screen.row(10)[10], blue), 0);
}

INSTANTIATE_TEST_SUITE_P(Renderers, Painting, ::testing::Values("software", "opengl"));

}  // namespace
}  // namespace cueline::stage
