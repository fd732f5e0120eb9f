#include <gmock/gmock.h>

#include <string>

#include "edit/cutscene/clipboard.hpp"
#include "edit/cutscene/step_edits.hpp"
#include "edited_file.hpp"

namespace cueline::edit {
namespace {

using ::testing::HasSubstr;

class ReadAnswers : public EditedFile {
 protected:
  static std::string fork(const std::string& choice, const std::string& option) {
    return "sequence:\n  - choose: " + choice + "\n    options: [{name: pay, text: Pay}, {name: " + option +
           ", text: Run}]\n  - {say: run, when: {" + choice + ": " + option + "}}\n  - {say: \"$" + choice +
           ", $$answer\", when: [{" + choice + ": \"!= " + option + "\"}, {" + choice + ": pay}]}\n";
  }

  /// As the line and the cause.
  std::string refusal_of_deleting(const StepRef& step) {
    const Diagnostic cause =
        editor.apply([&](const Cutscene& scene) { return without_step(scene, step); }).error().at(0);
    return std::to_string(cause.line) + ": " + cause.message;
  }
};

TEST_F(ReadAnswers, FollowARenamedChoiceOrOption) {
  open(fork("answer", "run"));
  ASSERT_TRUE(editor.set_field(StepRef{{0, 1}}, "name", "flee"));
  EXPECT_EQ(saved(), fork("answer", "flee"));
  ASSERT_TRUE(editor.set_field(ClipRef{}, "choose", "reply"));
  EXPECT_EQ(saved(), fork("reply", "flee"));
}

TEST_F(ReadAnswers, StayWhileAnotherChoiceHasTheName) {
  const std::string other = "  - {choose: answer, options: [{name: pay, text: Yes}, {name: run, text: No}]}\n";
  open(fork("answer", "run") + other);
  ASSERT_TRUE(editor.set_field(StepRef{{0, 1}}, "name", "flee"));
  ASSERT_TRUE(editor.set_field(ClipRef{}, "choose", "reply"));
  const std::string before = fork("answer", "run") + other;
  EXPECT_THAT(saved(), HasSubstr(before.substr(before.find("  - {say: run"))));
}

TEST_F(ReadAnswers, AreNotHandedToAnotherChoice) {
  open(fork("answer", "run") + "  - {choose: reply, options: [{name: pay, text: Yes}, {name: run, text: No}]}\n");
  EXPECT_THAT(editor.set_field(ClipRef{}, "choose", "reply").error().at(0).message,
              HasSubstr(R"(a choice "reply" already)"));
}

TEST_F(ReadAnswers, FollowAnOptionThatTwoChoicesShare) {
  open(R"(sequence:
  - {choose: one, options: &both [{name: agree, text: Yes}]}
  - {choose: two, options: *both}
  - {say: Good, when: {one: agree, two: agree}}
)");
  ASSERT_TRUE(editor.set_field(StepRef{{0, 0}}, "name", "nod"));
  EXPECT_THAT(saved(), HasSubstr("{one: nod, two: nod}"));
}

TEST_F(ReadAnswers, FollowInTranslationsAndIntoANestedFile) {
  folder.write("inner.yaml", "variables: {answer: none}\nsequence: [{say: $answer}]\n");
  folder.write("fr.po", "msgid \"So, $answer\"\nmsgstr \"Donc, $answer\"\n");
  folder.write("shared.yaml", "translations: {fr: fr.po}\n");
  open(R"(include: shared.yaml
sequence:
  - {choose: answer, options: [{name: pay, text: Pay}]}
  - {say: "So, $answer"}
  - {type: timeline, file: inner.yaml}
)");
  const auto nested_line = [this] { return editor.outline().tracks.back().clips.at(0).label; };
  ASSERT_EQ(nested_line(), "pay");
  ASSERT_TRUE(editor.set_field(ClipRef{}, "choose", "reply"));
  EXPECT_EQ(nested_line(), "pay");
  EXPECT_EQ(saved("fr.po"), "msgid \"So, $reply\"\nmsgstr \"Donc, $reply\"\n");
}

TEST_F(ReadAnswers, ADollarSignReadsTheSameAfterTheFirstChoiceAndTheLast) {
  const std::string plain = "sequence:\n  - say: Pay $$ or $cash?\n";
  open(plain);
  ASSERT_TRUE(editor.apply([](const Cutscene& scene) { return with_option(scene, {{0, 0}}, "Yes"); }));
  EXPECT_EQ(editor.scene().clip({}).label, "Pay $$ or $cash?");
  ASSERT_TRUE(editor.apply([](const Cutscene& scene) { return without_step(scene, {{0, 0}}); }));
  EXPECT_EQ(saved(), plain);
  const char* choice = "- {choose: way, options: [{name: left, text: Left}]}";
  ASSERT_TRUE(editor.apply([&](const Cutscene& scene) { return with_pasted(scene, choice, {.step = StepRef{{1}}}); }));
  EXPECT_EQ(editor.scene().clip({}).label, "Pay $$ or $cash?");
}

TEST_F(ReadAnswers, KeepTheirChoiceAndOptionFromBeingDeleted) {
  open(fork("answer", "run"));
  EXPECT_THAT(refusal_of_deleting({{0}}), HasSubstr(R"(4: the answer to "answer" is still read)"));
  EXPECT_THAT(refusal_of_deleting({{0, 1}}), HasSubstr(R"(4: the option "run" is still read)"));
  open("sequence:\n  - {choose: way, options: [{name: left, text: Left}]}\n  - {say: Hm}\n  - {say: $way}\n");
  EXPECT_THAT(refusal_of_deleting({{0}}), HasSubstr(R"(4: the answer to "way" is still read)"));
  folder.write("inner.yaml", "variables: {way: none}\nsequence: [{say: $way}]\n");
  open("sequence:\n  - {choose: way, options: [{name: left, text: Left}]}\n  - {type: timeline, file: inner.yaml}\n");
  EXPECT_THAT(refusal_of_deleting({{0}}), HasSubstr(R"(3: the answer to "way" is still read)"));
}

}  // namespace
}  // namespace cueline::edit
