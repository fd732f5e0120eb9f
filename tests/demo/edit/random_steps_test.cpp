#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <vector>

#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/step_edits.hpp"
#include "random_edits.hpp"

namespace cueline::edit {
namespace {

/// A step as plain data, for the test to edit by itself.
struct ModelStep {
  std::string does;
  std::string delay{};
  bool is_group = false, is_gone = false;
  std::vector<ModelStep> steps{};

  std::vector<ModelStep>& list_with(const StepRef& place) {
    ModelStep* outer = this;
    for (const std::size_t index : place.parent().place) outer = &outer->steps.at(index);
    return outer->steps;
  }
  ModelStep& at(const StepRef& place) { return list_with(place).at(place.place.back()); }
  void insert(const StepRef& place, ModelStep step) {
    list_with(place).insert(list_with(place).begin() + std::ptrdiff_t(place.place.back()), std::move(step));
  }
  ModelStep take(const StepRef& place) {
    ModelStep step = at(place);
    list_with(place).erase(list_with(place).begin() + std::ptrdiff_t(place.place.back()));
    return step;
  }
  /// Takes away the step that is marked as gone, and each group that this leaves empty.
  void sweep() {
    const bool had_steps = !steps.empty();
    for (ModelStep& step : steps) step.sweep();
    std::erase_if(steps, [](const ModelStep& step) { return step.is_gone; });
    is_gone = is_gone || (is_group && had_steps && steps.empty());
  }
  [[nodiscard]] std::string text() const {
    std::string all = '(' + does + '+' + delay;
    for (const ModelStep& step : steps) all += step.text();
    return all + ')';
  }
};

ModelStep model_of(const Editor& editor) {
  const Screenplay screenplay(editor.scene());
  ModelStep root;
  for (const Screenplay::Row& row : screenplay.rows()) {
    std::string does = row.form == Screenplay::Row::Form::together ? "together" : "";
    for (const char* key : {"type", "actor", "say", "text", "emit", "speed", "duration"}) does += row.text(key);
    root.insert(row.step, {does, row.text("delay"), row.is_group()});
  }
  return root;
}

/// The text before the value of `sequence`, and from the next key of the file on.
std::string around_the_sequence(const std::string& bytes) {
  const YamlDocument document = YamlDocument::parse(bytes).value();
  const std::string text(document.text());
  const std::vector<YamlNode> parts = document.root().children();
  const auto key = std::ranges::find(parts, "sequence", &YamlNode::text);
  return text.substr(0, key->end()) + (key + 2 == parts.end() ? "" : text.substr(key[2].begin()));
}

class RandomWriter {
 public:
  explicit RandomWriter(RandomEdits& test) : test_(test) {}

  void next() {
    screenplay_ = Screenplay(test_.editor.scene());
    model_ = model_of(test_.editor);
    words_ = std::to_string(turn_) + std::array{", she said", ": #1 {so}", " \"it's\"\nso", " ü"}[test_.below(4)];
    SCOPED_TRACE(turn_);
    switch (screenplay_.rows().size() < 3 ? 0 : turn_ % 9) {
      case 0: add(); break;
      case 1: add_option(); break;
      case 2: group(); break;
      case 3: repeat(); break;
      case 4: type_words(); break;
      case 5: remove(); break;
      default: move(); break;
    }
    ++turn_;
  }

 private:
  using Row = Screenplay::Row;

  template <class Test>
  const Row* some_row(const Test& fits) {
    std::vector<const Row*> rows;
    for (const Row& row : screenplay_.rows()) {
      if (std::invoke(fits, row)) rows.push_back(&row);
    }
    return rows.empty() ? nullptr : rows[test_.below(rows.size())];
  }
  const Row& any_row() { return screenplay_.rows()[test_.below(screenplay_.rows().size())]; }

  StepRef some_gap() {
    const Row* holder = test_.below(2) == 0 ? some_row(&Row::holds_steps) : nullptr;
    if (holder != nullptr) return holder->step.child(test_.below(holder->children + 1));
    return {{test_.below(screenplay_.end().place[0] + 1)}};
  }

  /// An edit may be refused for what the steps would then mean, but never for text that it has broken.
  template <class Function, class... Arguments>
  bool wrote(Function edit, const Arguments&... arguments) {
    const Result<void> done = test_.editor.apply([&](const Cutscene& scene) { return edit(scene, arguments...); });
    const std::string reason = done ? "" : done.error().at(0).message;
    const auto is_given = [&](const char* cause) { return reason.find(cause) != std::string::npos; };
    EXPECT_TRUE(done || std::ranges::any_of(std::array{"choice", "inside itself", "circle", "wait", "overlap",
                                                       "negative", "unknown variable", "at once", "comment"},
                                            is_given))
        << reason;
    return test_.took(done);
  }

  void expect_model() const { EXPECT_EQ(model_of(test_.reloaded).text(), model_.text()) << test_.after; }

  void expect_only_steps(std::ptrdiff_t more_comments = 0) const {
    expect_model();
    EXPECT_EQ(around_the_sequence(test_.after), around_the_sequence(test_.before));
    EXPECT_EQ(std::ranges::count(test_.after, '#'), std::ranges::count(test_.before, '#') + more_comments);
  }

  void add() {
    const StepRef gap = some_gap();
    const bool is_line = test_.below(3) > 0;
    if (!wrote(with_step, gap, is_line ? line_step("", words_) : Node::Map{{"delay", Node::unquoted("2")}})) return;
    model_.insert(gap, is_line ? ModelStep{words_} : ModelStep{"", "2"});
    screenplay_.rows().empty() ? expect_model() : expect_only_steps(is_line ? std::ranges::count(words_, '#') : 0);
    if (gap.place.size() == 1) {
      EXPECT_TRUE(only_inserts(test_.before, test_.after) || screenplay_.rows().empty()) << test_.after;
    }
  }

  void add_option() {
    const Row* line = some_row(&Row::is_spoken);
    if (line == nullptr) return;
    const StepRef place = line->step.child(test_.below(line->children + 1));
    if (!wrote(with_option, place, words_)) return;
    model_.insert(place, {words_});
    expect_only_steps(std::ranges::count(words_, '#'));
  }

  void type_words() {
    const Row* line = some_row(&Row::is_spoken);
    if (line == nullptr) return;
    ASSERT_TRUE(test_.took(test_.editor.set_field(line->clips.front(), "say", words_)));
    EXPECT_EQ(Screenplay(test_.reloaded.scene()).find(line->step)->text("say"), words_);
    test_.expect_only({"say"}, 3);
  }

  void group() {
    const Row* row = some_row([](const Row& each) { return each.form != Row::Form::option; });
    const std::string key = test_.below(2) == 0 ? "together" : "sequence";
    const std::size_t count = screenplay_.find(row->step.next()) != nullptr ? 1 + test_.below(2) : 1;
    if (!wrote(with_steps_grouped, row->step, count, key)) return;
    const ModelStep ungrouped = model_;
    ModelStep made{.does = key == "together" ? key : "", .is_group = true};
    while (made.steps.size() < count) made.steps.push_back(model_.take(row->step));
    model_.insert(row->step, made);
    expect_only_steps();
    if (test_.below(2) == 0 || !wrote(with_group_dissolved, row->step)) return;
    model_ = ungrouped;
    expect_only_steps();
  }

  void repeat() {
    const Row& row = any_row();
    if (!wrote(with_step_repeated, row.step)) return;
    ModelStep copy = model_.at(row.step);
    if (row.is_group() && screenplay_.is_in_together(row.step)) {
      // It would else play on top of its original.
      copy.delay = test_.reloaded.scene().screenplay()->find(row.step.next())->text("delay");
      EXPECT_GT(parse_time(copy.delay).value(), parse_time(row.text("delay")).value_or({})) << test_.after;
    }
    model_.insert(row.step.next(), copy);
    expect_model();
    EXPECT_TRUE(only_inserts(test_.before, test_.after)) << test_.after;
  }

  void remove() {
    const Row& row = any_row();
    if (!wrote(without_step, row.step)) return;
    model_.at(row.step).is_gone = true;
    model_.sweep();
    expect_model();
  }

  void move() {
    const Row& row = any_row();
    StepRef gap = some_gap();
    if (row.form == Row::Form::option)
      gap = row.step.parent().child(test_.below(screenplay_.find(row.step.parent())->children + 1));
    if (gap == row.step || gap == row.step.next() || row.step.holds(gap)) return;
    const StepRef place = place_after_move(test_.editor.scene(), row.step, gap);
    if (!wrote(with_step_moved, row.step, gap)) return;
    const ModelStep moved = model_.at(row.step);
    const bool leaves_group = model_.list_with(row.step).size() == 1;
    model_.at(row.step).is_gone = true;
    model_.insert(gap, moved);
    model_.sweep();
    // A group that goes takes its comments along.
    leaves_group ? expect_model() : expect_only_steps();
    EXPECT_EQ(model_.at(place).text(), moved.text());
  }

  RandomEdits& test_;
  Screenplay screenplay_;
  ModelStep model_;
  std::string words_;
  int turn_ = 0;
};

TEST_P(RandomEdits, TheScreenplayIsEditedAsAPlainListWouldBe) {
  RandomWriter writer(*this);
  const bool is_small = testing::file_bytes(editor.path()).size() < 2000 && GetParam().find('/') == std::string::npos;
  run(is_small ? 54 : 9, is_small ? 20 : 4, [&] { writer.next(); });
}

}  // namespace
}  // namespace cueline::edit
