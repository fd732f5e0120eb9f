// Workloads beyond the crowd, each beside a plain loop in the baseline's manner that does the same work.
#include <cmath>
#include <numbers>
#include <random>

#include "bench/comparison.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;
using baseline::Point;

struct Object {
  Point position{};
  cueline::Color color;
  float opacity = 1, speed = 0, horizontal = 0, vertical = 0;
};

void check_objects(std::span<const Object> ours, std::span<const Object> theirs) {
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const auto numbers = [](const Object& object) {
      return std::array{object.position.x, object.position.y, object.color.r, object.color.g,    object.color.b,
                        object.color.a,    object.opacity,    object.speed,   object.horizontal, object.vertical};
    };
    for (std::size_t k = 0; k < numbers(ours[i]).size(); ++k)
      expect_same(numbers(ours[i])[k], numbers(theirs[i])[k], "scene");
  }
}

const baseline::Clip& clip_at(const baseline::Track& track, double seconds) {
  return *std::prev(std::ranges::upper_bound(track, seconds, {}, &baseline::Clip::start));
}

float eased_at(const baseline::Clip& clip, double seconds) {
  return baseline::ease(clip.ease, std::min(static_cast<float>((seconds - clip.start) / clip.duration), 1.0F));
}

Point mixed(Point from, Point to, float share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

Point point_at(const baseline::Clip& clip, double seconds) {
  return mixed(clip.from, clip.to, eased_at(clip, seconds));
}

// A point in 0..1000 also stands for a colour and for an opacity.
cueline::Color color_of(Point point) { return {point.x / 1000, point.y / 1000, 0.5F, 0.5F + (point.x / 2000)}; }
float opacity_of(Point point) { return point.x / 1000; }

cueline::Color color_at(const baseline::Track& track, double seconds) {
  const baseline::Clip& clip = clip_at(track, seconds);
  const cueline::Color from = color_of(clip.from);
  const cueline::Color to = color_of(clip.to);
  const float share = eased_at(clip, seconds);
  const float alpha = from.a + ((to.a - from.a) * share);
  const auto part = [&](float first, float last) {
    return ((first * from.a) + (((last * to.a) - (first * from.a)) * share)) / alpha;
  };
  return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), alpha};
}

void add_color_track(cueline::Builder& scene, const std::string& actor, const baseline::Track& clips) {
  auto track = scene.color(actor);
  for (const baseline::Clip& clip : clips)
    track.to(color_of(clip.to), ticks_of(clip.duration)).from(color_of(clip.from)).ease(ease_of(clip));
}

/// One timeline of a position that is relative to the base, a colour and an opacity; and many players of it.
template <bool Grouped>
struct ManyPlayers {
  static constexpr std::size_t count = 10'000;

  ManyPlayers() {
    cueline::Builder scene;
    scene.duration(30s);
    auto position = scene.position("hero");
    auto opacity = scene.opacity("hero");
    for (const baseline::Clip& clip : tracks[0])
      position.by({clip.to.x - clip.from.x, clip.to.y - clip.from.y}, ticks_of(clip.duration)).ease(ease_of(clip));
    for (const baseline::Clip& clip : tracks[1])
      opacity.to(opacity_of(clip.to), ticks_of(clip.duration)).from(opacity_of(clip.from)).ease(ease_of(clip));
    add_color_track(scene, "hero", tracks[2]);
    const cueline::Timeline timeline = *scene.build();

    std::mt19937 random(3);
    for (Object& object : ours) {
      object.position =
          bases.emplace_back(Point{static_cast<float>(random() % 100), static_cast<float>(random() % 100)});
      starts.push_back(std::uniform_real_distribution(0.0, 2.0)(random));
      cueline::Player& player = *players.emplace_back(group.find(group.add(cueline::Player(timeline))));
      player.bind("hero.position", &object.position).value();
      player.bind("hero.opacity", &object.opacity).value();
      player.bind("hero.color", &object.color).value();
      player.play();
    }
  }

  void play(int length = frames) {
    for (std::size_t i = 0; i < count; ++i) players[i]->seek(std::chrono::duration<double>(starts[i]));
    for (int frame = 1; frame < length; ++frame) {
      if (Grouped) {
        group.advance(frame_step);
      } else {
        for (cueline::Player* player : players) player->advance(frame_step);
      }
    }
  }

  void loop(int length = frames) {
    const Point first = tracks[0].front().from;
    for (int frame = 0; frame < length; ++frame) {
      for (std::size_t i = 0; i < count; ++i) {
        const double seconds = starts[i] + (frame / 60.0);
        const Point point = point_at(clip_at(tracks[0], seconds), seconds);
        theirs[i].position = {point.x - first.x + bases[i].x, point.y - first.y + bases[i].y};
        theirs[i].opacity = opacity_of(point_at(clip_at(tracks[1], seconds), seconds));
        theirs[i].color = color_at(tracks[2], seconds);
      }
    }
  }

  std::vector<baseline::Track> tracks = baseline::make_crowd(3);
  std::vector<Object> ours{count}, theirs{count};
  std::vector<Point> bases;
  std::vector<double> starts;
  cueline::PlayerGroup group;
  std::vector<cueline::Player*> players;
};

/// Each actor walks by moves that crossfade, with an animator; bobs on an added sine wave; and changes colour.
struct MixedScene {
  static constexpr std::size_t count = 1'000;
  static constexpr double overlap = 0.1, bob_period = 0.7;
  static constexpr float bob_height = 4;

  MixedScene() {
    cueline::Builder scene;
    scene.duration(30s);
    for (std::size_t i = 0; i < count; ++i) {
      scene.actor(actor_name(i));
      auto walk = scene.position(actor_name(i)).animator();
      for (baseline::Clip& clip : walks[i]) {
        if (&clip != &walks[i].back()) clip.duration += overlap;
        walk.to({clip.to.x, clip.to.y}, ticks_of(clip.duration))
            .from({clip.from.x, clip.from.y})
            .start(ticks_of(clip.start))
            .ease(ease_of(clip));
      }
      scene.position(actor_name(i))
          .mix(cueline::Mix::add)
          .by({0, bob_height}, cueline::forever)
          .wave(cueline::Wave{.period = ticks_of(bob_period)});
      add_color_track(scene, actor_name(i), colors[i]);
    }
    player = cueline::Player(*scene.build());
    for (std::size_t i = 0; i < count; ++i) {
      player.bind(actor_name(i) + ".position", &ours[i].position).value();
      player.bind(actor_name(i) + ".color", &ours[i].color).value();
      player.bind(actor_name(i) + ".parameters.Speed", &ours[i].speed).value();
      player.bind(actor_name(i) + ".parameters.Horizontal", &ours[i].horizontal).value();
      player.bind(actor_name(i) + ".parameters.Vertical", &ours[i].vertical).value();
    }
    player.play();
  }

  static Point unit(Point way) {
    const float length = std::sqrt((way.x * way.x) + (way.y * way.y));
    return {way.x / length, way.y / length};
  }
  static Point heading(const baseline::Clip& clip) { return unit({clip.to.x - clip.from.x, clip.to.y - clip.from.y}); }

  void evaluate(std::size_t actor, double seconds) {
    const baseline::Clip& clip = clip_at(walks[actor], seconds);
    Point position = point_at(clip, seconds);
    Point facing = heading(clip);
    if (&clip != walks[actor].data() && seconds < clip.start + overlap) {
      const float weight = baseline::ease(3, static_cast<float>((seconds - clip.start) / overlap));
      position = mixed(point_at(*std::prev(&clip), seconds), position, weight);
      facing = unit(mixed(heading(*std::prev(&clip)), facing, weight));
    }
    const double cycles = seconds / bob_period;
    position.y +=
        bob_height * std::sin(2 * std::numbers::pi_v<float> * static_cast<float>(cycles - std::floor(cycles)));
    theirs[actor] = {position, color_at(colors[actor], seconds),
                     1,        seconds < clip.start + clip.duration ? 1.0F : 0.0F,
                     facing.x, facing.y};
  }

  void play(int length = frames) {
    player.seek(0s);
    for (int frame = 1; frame < length; ++frame) player.advance(frame_step);
  }

  void loop(int length = frames) {
    for (int frame = 0; frame < length; ++frame) {
      for (std::size_t i = 0; i < count; ++i) evaluate(i, frame / 60.0);
    }
  }

  std::vector<baseline::Track> walks = baseline::make_crowd(count), colors = baseline::make_crowd(count, 2);
  std::vector<Object> ours{count}, theirs{count};
  cueline::Player player{cueline::Timeline()};
};

template <class Scene>
Contest contest_of() {
  const auto scene = std::make_shared<Scene>();
  for (const int length : {20, 47, 101, frames}) {
    scene->play(length);
    scene->loop(length);
    check_objects(scene->ours, scene->theirs);
  }
  return {[scene] { scene->play(); }, [scene] { scene->loop(); }, static_cast<double>(Scene::count * frames)};
}

double bytes_per_player() {
  using Scene = ManyPlayers<true>;
  const auto scene = std::make_unique<Scene>();
  const std::size_t with_players = live_bytes();
  scene->group.clear();
  return static_cast<double>(with_players - live_bytes()) / Scene::count;
}

}  // namespace

void add_scene_rows(Suite& suite) {
  suite.comparisons.insert(
      suite.comparisons.end(),
      {
          {"10,000 players of one 3-track timeline, in a PlayerGroup", "a plain loop", Goal::cheaper, 2,
           contest_of<ManyPlayers<true>>},
          {"the same players, each advanced by the game", "a plain loop", Goal::cheaper, 2,
           contest_of<ManyPlayers<false>>},
          {"a mixed scene of 1,000 actors", "a plain loop", Goal::cheaper, 1, contest_of<MixedScene>},
      });
  suite.measurements.push_back({"one of the 10,000 players, with its three bindings", "bytes", {}, bytes_per_player});
}

}  // namespace bench
