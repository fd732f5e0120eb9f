#include "support_scenes/random_story.hpp"

#include <array>
#include <utility>

#include "cueline/outline.hpp"
#include "support_scenes/bundle.hpp"
#include "support_scenes/random_clips.hpp"

namespace cueline::test {
namespace {

class StoryWriter {
 public:
  explicit StoryWriter(std::uint64_t seed) : dice_(seed), is_wild_(is_wild_story(seed)) {}

  Story story() {
    file({});
    std::vector<StoryStep>& tracks = story_.files[0].tracks;
    for (std::size_t left = dice_.below(5); left > 0; --left) tracks.push_back(anchored_clip());
    return std::move(story_);
  }

 private:
  using Form = StoryStep::Form;
  using Length = StoryStep::Length;

  /// What may stand at some place in a story.
  struct Room {
    std::size_t file = 0;
    int depth = 0;
    bool may_wait = true;  ///< Or speak.
    bool may_choose = true;
  };

  Time eighths(std::int64_t low, std::int64_t high) { return std::chrono::milliseconds(125 * dice_.whole(low, high)); }
  std::string whole(std::int64_t low, std::int64_t high) { return std::to_string(dice_.whole(low, high)); }
  std::string point() { return join({"[", whole(-200, 200), ", ", whole(-200, 200), "]"}); }
  std::string phrase() { return std::string(story_phrases()[dice_.below(story_phrases().size())].english); }
  std::string actor(const Room& room) {
    return room.file == 0 ? dice_.pick({"hero", "hero", "mira", "ball"}) : dice_.pick({"hero", "walker"});
  }

  std::size_t file(Room room) {
    room.file = story_.files.size();
    story_.files.emplace_back();
    std::vector<StoryStep> sequence = steps(room, room.file == 0 ? 4 + dice_.below(6) : 1 + dice_.below(3));
    sequence.push_back({.form = Form::pause, .name = "finale", .delay = eighths(1, 3)});
    story_.files[room.file].sequence = std::move(sequence);
    if (room.file > 0) story_.files[room.file].header = "dialogue: {linger: 0.5}\n";
    return room.file;
  }

  StoryCondition condition(const std::string& answer) {
    StoryCondition when(dice_.one_in(4) ? 2 : 1);
    for (std::vector<StoryTest>& all : when) {
      const std::size_t kind = dice_.below(answer.empty() ? 3 : 6);
      if (kind == 0 || kind == 2) all.push_back({"gold", dice_.pick({">=", "<", "!=", ">"}), dice_.pick({"20", "50"})});
      if (kind == 1 || kind == 2) all.push_back({"met", "", dice_.pick({"true", "false"})});
      if (kind > 2) all.push_back({answer, dice_.pick({"", "!="}), dice_.pick({"a", "b"})});
    }
    return when;
  }

  std::vector<StoryStep> steps(const Room& room, std::size_t count) {
    std::vector<StoryStep> all;
    while (all.size() < count) all.push_back(step(room));
    return all;
  }

  StoryStep step(Room room) {
    StoryStep made{.name = "s" + std::to_string(++count_)};
    if (room.file == 0) names_.push_back(made.name);
    if (dice_.one_in(5)) made.when = condition(story_.files[room.file].answer);
    if (dice_.one_in(4)) made.delay = eighths(-3, 3);
    const std::size_t kind = dice_.below(++room.depth > 3 ? 14 : 20);
    if (kind == 0) {
      made.form = Form::pause;
      made.delay = eighths(0, 4);
    } else if (kind < 3) {
      signal(made, room);
    } else if (kind == 3) {
      sound(made);
    } else if (kind < 7 && room.may_wait) {
      line(made, room);
    } else if (kind == 7 && is_wild_) {
      ambience(made, room);
    } else if (kind < 14) {
      motion(made, room);
    } else if (kind < 16 && room.may_choose) {
      choice(made, room);
    } else if (kind < 19) {
      group(made, room);
    } else {
      nested(made, room);
    }
    return made;
  }

  void signal(StoryStep& step, const Room& room) {
    step.type = "signal";
    step.signal = "at_" + step.name;
    step.waits = room.may_wait && dice_.one_in(4);
    step.fields = step.waits ? "" : dice_.pick({"", "", ", data: {gold: $gold}", ", cosmetic: true"});
    if (dice_.one_in(3)) step.actors = {"hero"};
    if (step.waits && dice_.one_in(3)) written(step);
  }

  void written(StoryStep& step) {
    step.length = Length::written;
    step.pass = eighths(1, 8);
  }

  void sound(StoryStep& step) {
    const std::string path = dice_.pick({"short.ogg", "long.ogg"});
    const Time clip_in = eighths(0, 1);
    step.type = "audio";
    step.fields = ", file: " + path + ", clip_in: " + exact_time(clip_in);
    step.length = dice_.one_in(2) ? Length::open : Length::sound;
    step.background = dice_.one_in(4);
    step.pass = story_sound_length(path) - clip_in;
  }

  void line(StoryStep& step, const Room& room) {
    step.type = "dialogue";
    step.words = phrase();
    step.waits = !dice_.one_in(3);
    step.length = Length::words;
    step.delay = std::max(step.delay, Time{});
    if (!dice_.one_in(4)) step.actors = {dice_.one_in(2) || room.file > 0 ? "hero" : "mira"};
    if (dice_.one_in(4)) step.voice = room.file == 0 ? dice_.pick({"long.ogg", "$language.ogg"}) : "short.ogg";
    if (dice_.one_in(6)) written(step);
  }

  void choice(StoryStep& step, const Room& room) {
    line(step, room);
    step.form = Form::choice;
    step.waits = true;
    if (dice_.one_in(6)) step.words.clear();
    const std::string answer = story_.files[room.file].answer = room.file == 0 ? "answer" : "reply";
    const std::size_t count = 2 + dice_.below(2);
    const std::size_t sure = dice_.below(count);
    for (std::size_t i = 0; i < count; ++i) {
      StoryStep option{.form = Form::option, .name = std::string(1, "abc"[i]), .words = phrase()};
      if (i != sure && dice_.one_in(3)) option.when = condition(answer);
      option.again = i != sure && dice_.one_in(2);
      option.once = i != sure && dice_.one_in(3);
      option.steps = steps(room, dice_.below(4));
      step.steps.push_back(std::move(option));
    }
  }

  void group(StoryStep& step, Room room) {
    step.form = dice_.one_in(3) ? Form::sequence : Form::together;
    step.background = dice_.one_in(5);
    room.may_wait = room.may_wait && !step.background;
    room.may_choose = room.may_choose && !step.background && step.form == Form::sequence;
    for (std::size_t left = 1 + dice_.below(3); left > 0; --left) {
      step.steps.push_back(this->step(room));
      room.may_wait = room.may_wait && step.form == Form::sequence;
    }
  }

  void nested(StoryStep& step, Room room) {
    step.type = "timeline";
    step.length = Length::nested;
    step.background = dice_.one_in(5);
    step.delay = std::max(step.delay, Time{});
    step.fields = room.file == 0 ? dice_.maybe(2, ", cast: {walker: mira}") : "";
    step.with_gold = dice_.pick({"", "", "50", "$pace"});
    const bool is_bent = is_wild_ && dice_.one_in(2);
    if (is_bent) step.fields += dice_.pick({", speed: 2", ", speed: 0.7", ", duration: 1", ", loops: 2"});
    room.may_wait = room.may_wait && !step.background;
    room.may_choose = room.may_choose && !step.background && (!is_bent || step.fields.ends_with("speed: 2"));
    step.file = file(room);
  }

  std::string destination(const std::string& type, const Room& room, const std::string& mover) {
    if (type == "orientation") return ", to: {axis: [0, 1, 1], angle: " + whole(-170, 170) + "}";
    if (type == "opacity") return ", to: " + dice_.pick({"0", "0.5", "1"});
    if (type != "position") return join({dice_.pick({", to: ", ", by: "}), dice_.pick({"0", "45", "-120", "$gold"})});
    const std::size_t kind = dice_.below(room.file == 0 ? 8 : 6);
    if (kind == 0) return join({", path: [", point(), ", ", point(), "]", is_wild_ ? ", smooth: true" : ""});
    if (kind == 1) return dice_.pick({", to: $spot", ", by: $spot", ", by: [0, 0]", ", to: {x: 100}"});
    if (kind < 6) return join({dice_.maybe(6, ", from: " + point()), dice_.pick({", to: ", ", by: "}), point()});
    const std::string target = is_wild_ && mover == "hero" ? dice_.pick({"mira", "ball"}) : "door";
    return join({", to: {actor: ", target, "}", dice_.maybe(2, ", stop_short: " + dice_.pick({"40", "900"}))});
  }

  void motion(StoryStep& step, const Room& room) {
    step.type = room.file > 0 ? dice_.pick({"position", "position", "rotation"})
                              : dice_.pick({"position", "position", "position", "rotation", "orientation", "opacity"});
    step.actors = {actor(room)};
    step.background = dice_.one_in(6);
    if (room.file == 0 && dice_.one_in(5)) {
      step.actors = {"mira", "ball"};
      step.stagger = eighths(-2, 2);
    }
    if (is_wild_ && room.file == 0 && dice_.one_in(3)) {
      if (dice_.one_in(3)) step.type = dice_.pick({"color", "scale", "text", "active", "animation"});
      const std::vector<std::string> targets(step.actors[0] == "hero" ? 1 : 0, "mira");
      step.fields = ", " + RandomClips(dice_, step.type, targets).clip(false);
      return;
    }
    if (step.type != "opacity" && room.file == 0) step.track_fields = dice_.maybe(8, ", mix: add");
    if (step.type == "position" && step.track_fields.empty() && is_wild_)
      step.track_fields = dice_.maybe(3, ", animator: true");
    step.fields = destination(step.type, room, step.actors[0]);
    step.fields += dice_.maybe(3, ", ease: " + dice_.pick({"smoothstep", "back_out"}));
    written(step);
    if (dice_.one_in(5)) step.length = Length::beat;
    if (dice_.one_in(2)) {
      step.length = Length::speed;
      step.speed = step.type == "opacity" ? "1.5" : dice_.pick({"$pace", "300", "470"});
    }
    if (step.length == Length::beat || !dice_.one_in(6)) return;
    step.loops = dice_.whole(2, 3);
    step.loop_delay = eighths(0, 1);
    step.fields += ", loop_mode: " + dice_.pick({"restart", "ping_pong", "accumulate"});
  }

  /// Goes on behind the later steps, and so across their choices.
  void ambience(StoryStep& step, const Room& room) {
    step.background = true;
    step.type = dice_.pick({"position", "rotation", "audio"});
    if (step.type != "audio") step.actors = {room.file == 0 ? dice_.pick({"hero", "camera"}) : "hero"};
    step.fields = dice_.pick({", by: 9, wave: sine", ", set: 5", ", by: 30, duration: 0.4, loops: forever"});
    if (step.type == "position") step.fields = room.file == 0 ? ", follow: mira" : ", set: [1, 2]";
    if (step.type == "audio") step.fields = ", file: music.ogg";
    step.fields += ", end: finale.end";
    step.fields += dice_.maybe(2, ", blend_out: " + dice_.pick({"0.5", "3"}));
  }

  StoryStep anchored_clip() {
    StoryStep clip{.name = "t" + std::to_string(++count_)};
    for (std::size_t left = dice_.one_in(3) ? 2 : 1; left > 0; --left)
      clip.anchors.push_back(join({names_[dice_.below(names_.size())], dice_.pick({".start", ".end"})}));
    if (dice_.one_in(4)) clip.when = condition({});
    const std::size_t kind = dice_.below(4);
    if (kind == 0) {
      signal(clip, {.may_wait = false});
    } else if (kind == 1) {
      clip.type = "audio";
      clip.anchors = {names_[0] + ".start"};
      clip.length = Length::open;
      clip.fields = join({", file: music.ogg", dice_.maybe(2, ", free_run: true"), is_wild_ ? ", blend_out: 1" : ""});
    } else {
      clip.type = "position";
      clip.track_fields = ", mix: add";
      clip.actors = {"camera"};
      clip.fields = ", by: " + point() + (kind == 2 ? ", wave: {shape: sine, period: 0.3}" : "");
      written(clip);
      if (kind == 3) clip.length = Length::speed;
      clip.speed = "$pace";
      if (is_wild_ && dice_.one_in(2)) {
        clip.track_fields.clear();
        clip.actors = {"boat", "mira"};
        clip.stagger = eighths(0, 3);
        clip.anchors[0] += dice_.pick({" + 0.5", ""});
      }
    }
    return clip;
  }

  Dice dice_;
  bool is_wild_;
  Story story_;
  std::vector<std::string> names_;  ///< Of the outermost file's steps.
  int count_ = 0;
};

}  // namespace

Story random_story(std::uint64_t seed) { return StoryWriter(seed).story(); }

Result<Timeline> load_story(std::string_view text) {
  return load_bundle(
      text, {.sound_length = [](const std::string& path) -> Result<Time> { return story_sound_length(path); }});
}

Result<detail::Layouts> load_story_side_by_side(std::string_view text, const detail::SideBySide& side_by_side,
                                                const Timeline* before_drag) {
  const LoadOptions options{.read = bundle_reader(text)};
  const Describer describe = file_describer(options);
  const Resources resources{[&](const std::string& path) { return options.read(path, text.size()); },
                            [](const std::string& path) -> Result<Time> { return story_sound_length(path); }};
  return detail::compile_side_by_side(side_by_side, describe("scene.yaml").value(), builtin_kinds(), {}, describe,
                                      resources, before_drag);
}

void for_random_stories(std::uint64_t seeds, const std::function<void(const Timeline&, std::uint64_t)>& visit) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    if (const Result<Timeline> timeline = load_story(story_text(random_story(seed)))) visit(*timeline, seed);
  }
}

StorySetting random_setting(Dice& dice) {
  const auto number = [&](std::int64_t low, std::int64_t high, double unit) {
    return Node(static_cast<double>(dice.whole(low, high)) * unit);
  };
  switch (dice.below(8)) {
    case 0: return {"met", Node(dice.one_in(2))};
    case 1: return {"player", Node(dice.pick({"Al", "Bartholomew the Bold", "[b]$gold", "Zo\xC3\xAB", ""}))};
    case 2: return {"pace", number(2, 12, 50)};
    case 3: return {"beat", number(0, 6, 0.25)};
    case 4: return {"spot", Node(Node::List{number(-2, 2, 100), number(0, 3, 100)})};
    case 5: return {"language", Node(dice.pick({"de", "de", "en"}))};
    default: return {"gold", number(0, 7, 10)};
  }
}

void set_random_base(Player& player, Dice& dice) {
  const auto number = [&] { return static_cast<float>(dice.whole(-3000, 3000)) / 7; };
  for (const std::string actor : {"hero", "mira", "ball", "door"}) {
    if (dice.one_in(2)) player.set_base(actor + ".position", Vec2{number(), number()}).value();
    if (dice.one_in(3)) player.set_base(actor + ".rotation", number()).value();
    if (dice.one_in(4)) player.set_base(actor + ".orientation", Quat{0.6F, 0, 0, 0.8F}).value();
  }
}

std::string random_answer(const Line& line, Dice& dice) {
  return std::string(line.options[dice.below(line.options.size())].name);
}

std::vector<std::string> set_random_answers(Player& player, Dice& dice) {
  std::vector<std::string> answers;
  for (;;) {
    const Outline outline = outline_of(player.timeline());
    if (answers.size() >= outline.choices.size()) return answers;
    const Outline::Choice& choice = outline.choices[answers.size()];
    const std::size_t wanted = dice.below(choice.options.size());
    answers.push_back(choice.options[choice.options[wanted].offered ? wanted : choice.taken].name);
    player.set_answers(answers).value();
  }
}

}  // namespace cueline::test
