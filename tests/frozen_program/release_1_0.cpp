// Frozen: a program written against release 1.0, which every later release must build and pass unchanged.

#include <cueline/builder.hpp>
#include <cueline/compile.hpp>
#include <cueline/cueline.hpp>
#include <cueline/curve.hpp>
#include <cueline/draft/arguments.hpp>
#include <cueline/draft/clip.hpp>
#include <cueline/draft/part.hpp>
#include <cueline/draft/scene.hpp>
#include <cueline/draft/sources.hpp>
#include <cueline/draft/track.hpp>
#include <cueline/ease.hpp>
#include <cueline/events.hpp>
#include <cueline/explain.hpp>
#include <cueline/handles.hpp>
#include <cueline/kinds.hpp>
#include <cueline/layer.hpp>
#include <cueline/lowering.hpp>
#include <cueline/node.hpp>
#include <cueline/outline.hpp>
#include <cueline/player.hpp>
#include <cueline/player_group.hpp>
#include <cueline/property.hpp>
#include <cueline/result.hpp>
#include <cueline/script.hpp>
#include <cueline/script/coroutine.hpp>
#include <cueline/script/player_waits.hpp>
#include <cueline/script/scheduler.hpp>
#include <cueline/script/waits.hpp>
#include <cueline/shape.hpp>
#include <cueline/source.hpp>
#include <cueline/stage.hpp>
#include <cueline/time.hpp>
#include <cueline/timeline.hpp>
#include <cueline/track_kind.hpp>
#include <cueline/tween.hpp>
#include <cueline/values.hpp>
#include <cueline/wave.hpp>
#include <cueline/yaml.hpp>
#include <cueline/yaml_document.hpp>
#include <iostream>
#include <map>
#include <source_location>

using namespace std::chrono_literals;

namespace {

using cueline::Ease;
using cueline::Player;
using cueline::State;
using cueline::Vec2;

int failures = 0;

void check(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  std::cerr << where.file_name() << ':' << where.line() << ": this no longer holds\n";
  ++failures;
}

constexpr std::string_view errand = R"(name: Errand
markers: {arrive: 2}
stage: {size: [320, 200], camera: eye}
actors:
  eye: {}
  hero: {look: {shape: circle, size: [8, 8]}}
tracks:
  - {type: position, name: walk, actor: hero, animator: true, clips: [{name: go, end: arrive, to: [100, 0]}]}
  - {type: signal, clips: [{start: 1, emit: give, data: {gold: 5}}, {start: 1.5, wait: door}]}
  - {type: audio, clips: [{duration: 2, file: steps.ogg, volume: 0.5}]}
)";

void use_plain_functions() {
  check(*cueline::parse_time("36f", *cueline::parse_frame_rate("24")) == 1500ms);
  check(cueline::format_time(cueline::to_time(0.25s)) == "0.25" && cueline::to_seconds(2s) == 2);
  check(cueline::FrameRate{30}.frame_at(cueline::FrameRate{30}.time_of(7)) == 7);
  check(Ease(Ease::quad_in)(0.5) == 0.25 && Ease::steps(2)(0.6) == 0.5 && Ease::cubic_bezier(0, 0, 1, 1)(1) == 1);
  check(cueline::parse_ease("easeOutCubic")->name() == "cubic_out" && cueline::ease_names().front() == "linear");
  check(cueline::Curve({{0s, 0}, {2s, 4, Ease::linear}})(500ms) == 1);
  check(cueline::Wave{.shape = cueline::WaveShape::saw, .period = 2s}(500ms) == 0.25);
  check(cueline::lerp(Vec2{0, 0}, Vec2{8, 4}, 0.5) == Vec2{4, 2});
  check(cueline::lerp(cueline::Vec3{}, cueline::Vec3{0, 0, 2}, 0.5).z == 1);
  check(cueline::lerp(cueline::Quat{}, cueline::Quat{0, 0, 1, 0}, 1).z == 1);
  check(cueline::lerp(cueline::Color{}, *cueline::parse_color("red"), 1, cueline::ColorSpace::oklab).g == 0);

  const cueline::Node node(cueline::Node::Map{{"list", cueline::Node::List{1, "two", true}}});
  check(node["list"].items()[1].text() == "two" && !node["missing"] && node.entries().size() == 1);
  const cueline::Result<int> failed = cueline::failure("no");
  check(!failed && failed.value_or(3) == 3 && failed.error().front().severity == cueline::Severity::error);
}

void use_the_loader() {
  const std::map<std::string, std::string> archive{
      {"outer.yaml", "tracks: [{type: timeline, clips: [{file: in.yaml}]}]"}, {"in.yaml", std::string(errand)}};
  cueline::LoadOptions options;
  options.read = [&](const std::string& path, std::size_t) -> cueline::Result<std::string> { return archive.at(path); };
  check(cueline::load_file("outer.yaml", options)->duration() == 2s);
  check(cueline::compile(*cueline::file_describer(options)("in.yaml"), cueline::builtin_kinds())->name() == "Errand");
  options.limits.clips = 1;
  check(!cueline::load_string(errand, options) && !cueline::read_file("", 1));
  check(cueline::to_string(cueline::load_string("trcks: []", {}, "x.yaml").error()).starts_with("x.yaml:1:1: error: "));

  const cueline::YamlDocument document = *cueline::YamlDocument::parse("a: 1 # kept");
  const cueline::YamlNode value = document.root().entries().front().value;
  check(cueline::splice_text(document.text(), value.begin(), value.end(), "2") == "a: 2 # kept");
}

void use_a_player(const cueline::Timeline& timeline) {
  struct {
    double x = 20, y = 0;
  } hero;
  float speed = 0;
  double gold = 0;
  Player player(timeline);
  player.bind("hero.position", &hero).value();
  const cueline::Scoped binding =
      *player.bind_scoped("hero.parameters.Speed", [&] { return speed; }, [&](float value) { speed = value; });
  const cueline::HandlerId handler =
      player.on_signal([&](const cueline::Signal& signal) { gold += signal.data["gold"].number(); });
  std::optional<cueline::Ending> ending;
  const cueline::Scoped listening = player.scoped(player.on_end([&](cueline::Ending how) { ending = how; }));

  player.play();
  player.advance(10s);
  check(player.state() == State::waiting && player.time() == 1500ms && hero.x == 80 && speed == 1 && gold == 5);
  const cueline::Sound sound = player.sounds().front();
  check(sound.file == "steps.ogg" && sound.offset == 1500ms && sound.gain == 0.5F);
  player.proceed();
  player.skip();
  check(ending == cueline::Ending::finished && hero.x == 100);

  player.remove_handler(handler);
  player.restart();
  player.skip_to_wait();
  player.pause();
  check(player.set_base("hero.position", Vec2{0, 0}) && player.reload(timeline) && gold == 5);
  const cueline::Handle<Vec2> position = *player.handle<Vec2>("hero.position");
  check(player.value(position).x == 75 && player.value_at(position, 1s).x == 50);
  player.set_weight(0.5);
  check(player.set_track_weight("walk", 0.5) && player.set_solo("walk", true) && player.set_mute("walk", false));
  player.set_speed(-1);
  player.seek(*timeline.time_of("go.end"));
  check(player.value<Vec2>("hero.position")->x == 25 && player.weight() == 0.5 && player.speed() == -1);
  player.unbind("hero.position");
  player.stop();
  check(ending == cueline::Ending::stopped && player.pass() == 0 && player.timeline().warnings().empty());
}

void use_the_tools(const cueline::Timeline& timeline) {
  const cueline::Outline outline = cueline::outline_of(timeline);
  check(outline.tracks[0].clips[0].name == "go" && outline.markers[0].time == 2s && outline.cues[1].waits);
  const cueline::Stage stage = cueline::stage_of(outline);
  check(stage.size == Vec2{320, 200} && stage.camera == 0U && stage.looks[1].form == cueline::Look::Form::circle);
  Player player(timeline);
  player.seek(500ms);
  check(cueline::explain(player, "hero.position")->layers[0].inputs[0].progress == 0.25);
  check(std::get<cueline::Vec3>(cueline::ends_of(player, 0, 0)->to).x == 100);
}

void use_the_builder() {
  cueline::Builder step;
  step.position("walker").by(cueline::Axes{.y = 8}, 1s);
  cueline::Builder scene;
  scene.name("Built").fps({24}).marker("arrive", 1s).loops(1).after(cueline::After::hold).embed("step", step);
  scene.stage().size({320, 200}).background("black");
  scene.actor("door").position({40, 0}).look({.form = cueline::Look::Form::rect}).parameter("Open", false);
  scene.position("hero").animator().to(cueline::actor_at("door", {8, 0})).end("arrive").ease(Ease::quad_in);
  scene.rotation("hero").keys({{0s, 0}, {1s, 90, Ease::linear}}).to(0, 1s).turn(cueline::Turn::shortest);
  scene.scale({"hero", "door"}).mix(cueline::Mix::multiply).stagger(100ms).to(2, 1s).wave({}, {.phase_step = 0.5});
  scene.orientation("door").to(cueline::axis_angle({0, 1, 0}, 90), 1s).to(cueline::euler(0, 0, 0), 1s);
  scene.color("hero").space(cueline::ColorSpace::linear).to("red", 1s).loops(2, cueline::LoopMode::ping_pong);
  scene.parameter("door", "Open").set(true).start({"arrive", 250ms});
  scene.text("line").set("Hello", 2s).typing(10);
  scene.signal().emit("give").data({{"items", cueline::Data::list({"key", 2})}});
  scene.timeline().play("step").cast("walker", "hero").start("arrive");
  Player player(*scene.build());
  player.seek(1500ms);
  check(*player.value<Vec2>("hero.position") == Vec2{48, 4} && *player.value<float>("hero.rotation") == 45);
  check(*player.value<bool>("door.parameters.Open") && *player.value<std::string>("line.text") == "Hello");
  check(scene.description().root["name"].text() == "Built");
}

void use_a_group() {
  float opacity = 1;
  cueline::PlayerGroup group;
  const cueline::PlayerId kept = group.add(Player(cueline::Timeline()));
  {
    const cueline::ScopedPlayer fade = group.scoped(group.launch(*cueline::tween(&opacity, 0, 1s, Ease::quad_in)));
    group.advance(500ms);
    check(fade.get()->time() == 500ms && group.size() == 2);
  }
  group.advance(500ms);
  group.for_each([&](cueline::PlayerId id, Player&) { check(id == kept); });
  group.remove(kept);
  check(opacity == 0.75F && group.empty() && group.find(kept) == nullptr);
}

cueline::Script run_errand(Player& player, double& progress, double& gold) {
  const auto note = [&](double t) { progress = t; };
  co_await cueline::when_all(cueline::lerp(1s, note).ease(Ease::quad_in).unscaled(), cueline::delay(1s));
  co_await cueline::when_any(cueline::real_delay(1h), cueline::next_frame());
  co_await cueline::next_fixed_step();
  co_await cueline::end_of_frame();
  player.play();
  const cueline::SignalResult given = co_await cueline::next_signal(player, "give");
  gold = given.data["gold"].number();
  co_await cueline::wait_until([&] { return player.state() == State::waiting; });
  player.proceed();
  co_await cueline::end_of(player);
}

void use_scripts(const cueline::Timeline& timeline) {
  double progress = 0;
  double gold = 0;
  Player player(timeline);
  cueline::Scheduler scheduler;
  scheduler.set_time_scale(2);
  const cueline::ScopedScript script = scheduler.start(run_errand(player, progress, gold));
  for (int frame = 0; frame < 20; ++frame) {
    scheduler.fixed_update();
    player.advance(250ms);
    scheduler.update(250ms);
    scheduler.end_frame();
  }
  check(script.state() == cueline::ScriptState::finished && progress == 1 && gold == 5 && scheduler.time() == 10s);
}

class Squared final : public cueline::Source {
 public:
  [[nodiscard]] cueline::Value value(const cueline::Sample& sample) const override {
    return cueline::Blend{}.between(sample.from, sample.to, sample.eased * sample.eased);
  }
  [[nodiscard]] std::string describe() const override { return "squared"; }
};

cueline::Value doubled(std::span<const cueline::Value> values) { return {2 * values[0][0]}; }

void lower_heat(cueline::TrackLowering& track) {
  cueline::Layer layer = track.layer({.channel = track.channel("heat")});
  for (const cueline::ClipView& clip : track.clips()) {
    const cueline::Partial level = track.read(clip.fields["level"], cueline::ValueType::number);
    if (level.value[0] == 0) track.error(clip.fields["level"], "too cold");
    const cueline::Operand to = track.compute(doubled, {track.constant(level.value)});
    layer.feed(clip, layer.start_value(clip), to, std::make_shared<Squared>());
    track.cue(clip, {.name = "lit"});
  }
}

void use_an_own_kind() {
  cueline::Registry kinds = cueline::builtin_kinds();
  const cueline::Property heat{.name = "heat", .type = cueline::ValueType::number};
  const cueline::Field level{.name = "level", .shape = cueline::Shape::number(0, 10), .required = true};
  kinds.add({.name = "heat", .properties = {heat}, .clip_fields = cueline::with_timing({level}), .lower = lower_heat})
      .value();
  check(cueline::shapes_of(kinds).tracks.back().name == "heat");

  cueline::Builder scene;
  const auto clip = scene.track("heat", "stove").clip(1s).field("level", 4);
  Player player(*scene.build({.kinds = &kinds}));
  player.seek(500ms);
  check(*player.value<float>("stove.heat") == 2);
  clip.field("level", 0);
  check(scene.build({.kinds = &kinds}).error().front().message == "too cold");
}

}  // namespace

int main() {
  const cueline::Timeline timeline = *cueline::load_string(errand);
  use_plain_functions();
  use_the_loader();
  use_a_player(timeline);
  use_the_tools(timeline);
  use_the_builder();
  use_a_group();
  use_scripts(timeline);
  use_an_own_kind();
  return failures == 0 ? 0 : 1;
}
