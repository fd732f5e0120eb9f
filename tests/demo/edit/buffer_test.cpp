#include "edit/text/buffer.hpp"

#include <gtest/gtest.h>

#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

/// From `a.0.b`.
Path dotted(std::string_view text) {
  Path path;
  for (std::size_t begin = 0, end = 0; end != std::string_view::npos; begin = end + 1) {
    end = text.find('.', begin);
    const std::string step(text.substr(begin, end - begin));
    path = path / (step[0] <= '9' ? Step(std::stoul(step)) : Step(step));
  }
  return path;
}

std::string after_set(std::string yaml, std::string_view path, const std::string& value) {
  YamlBuffer buffer(std::move(yaml));
  buffer.set(dotted(path), value);
  EXPECT_EQ(buffer.text(dotted(path)), value);
  return buffer.bytes();
}

template <class... Arguments, class... Given>
std::string after(void (YamlBuffer::*patch)(const Path&, Arguments...), std::string yaml, std::string_view path,
                  const Given&... arguments) {
  YamlBuffer buffer(std::move(yaml));
  (buffer.*patch)(dotted(path), arguments...);
  EXPECT_TRUE(YamlDocument::parse(buffer.bytes())) << buffer.bytes();
  return buffer.bytes();
}

TEST(YamlBuffer, AScalarKeepsItsQuotesAndItsComment) {
  EXPECT_EQ(after_set("a:   1  # one\nb: 2\n", "a", "35"), "a:   35  # one\nb: 2\n");
  EXPECT_EQ(after_set("A-b: '1'", "a_b", "it's"), "A-b: 'it''s'");
  EXPECT_EQ(after_set("a: \"1\"", "a", "\"\\\n\t"), R"(a: "\"\\\n\u0009")");
  EXPECT_EQ(after_set("a: &x 1\nb: *x", "b", "2"), "a: &x 2\nb: *x");
  EXPECT_EQ(after_set("a: # later\nb: 1", "a", "2"), "a: 2 # later\nb: 1");
  EXPECT_EQ(after_set("a: |- # c\n   x\nb: 1", "a", "p\n\nq"), "a: |- # c\n   p\n\n   q\nb: 1");
  EXPECT_EQ(after_set("a: >-\n  x\n  y\n", "a", "p\nq"), "a: >-\n  p\n\n  q\n");
}

TEST(YamlBuffer, ATagThatMayBeUntrueOfTheNewValueIsDropped) {
  EXPECT_EQ(after_set("a: !!int \"2\" # two\n", "a", "2.5"), "a: 2.5 # two\n");
  EXPECT_EQ(after_set("a: !!float &x 2\nb: *x", "a", "3"), "a: &x 3\nb: *x");
  EXPECT_EQ(after_set("a: !!str 007", "a", "008"), "a: !!str 008");
  EXPECT_EQ(after_set("a: !!seq\n- 1\nb: 2", "a", "x"), "a:\n  x\nb: 2");
}

TEST(YamlBuffer, ANullBecomesAMapWhenAKeyIsSetInIt) {
  for (const std::string null : {"null", "~", "!!null \"\"", "!!null 'null'", "!!null", "!!map"}) {
    EXPECT_EQ(after_set("a: " + null + "\nb: 1", "a.k", "2"), "a: {k: 2}\nb: 1") << null;
  }
}

TEST(YamlBuffer, ExplicitKeysStayWhole) {
  EXPECT_EQ(after_set("? a\n: 1\n", "b", "2"), "? a\n: 1\nb: 2\n");
  EXPECT_EQ(after_set("m:\n  ? a\n  ? b\n", "m.a.k", "2"), "m:\n  ? a\n  : {k: 2}\n  ? b\n");
  EXPECT_EQ(after_set("{? a, b: 1}", "a", "2"), "{? a : 2, b: 1}");
  EXPECT_EQ(after(&YamlBuffer::remove, "? a\n: 1\n? b\n: 2\n", "a"), "? b\n: 2\n");
  EXPECT_EQ(after(&YamlBuffer::remove, "{\n  ? a\n  : 1,\n  ? b\n  : 2,\n}", "b"), "{\n  ? a\n  : 1,\n}");
  EXPECT_EQ(after(&YamlBuffer::duplicate, "- !!map &x {a: 1}\n", "0"), "- !!map &x {a: 1}\n- !!map {a: 1}\n");
}

TEST(YamlBuffer, TextIsQuotedOnlyWhereItMustBe) {
  EXPECT_EQ(after_set("a: x", "a", "Hello, world"), "a: Hello, world");
  EXPECT_EQ(after_set("- {a: x}", "0.a", "Hello, world"), "- {a: \"Hello, world\"}");
  for (const std::string text : {"#fff", "a: b", "*x", "- a", "x #y", " x", "[x]", "x:", "> 0"}) {
    EXPECT_EQ(after_set("a: x", "a", text), "a: \"" + text + '"');
  }
}

TEST(YamlBuffer, AKeyIsAddedInTheStyleAroundIt) {
  EXPECT_EQ(after_set("- {a: 1}  # c", "0.b", "2"), "- {a: 1, b: 2}  # c");
  EXPECT_EQ(after_set("- { a: 1, }", "0.b", "2"), "- { a: 1, b: 2, }");
  EXPECT_EQ(after_set("-   a: 1 # c\n\n# next\n- x", "0.b", "2"), "-   a: 1 # c\n    b: 2\n\n# next\n- x");
  EXPECT_EQ(after_set("a:\n  - 1\n  - 2", "b", "2"), "b: 2\na:\n  - 1\n  - 2");
  EXPECT_EQ(after_set("x: {\n  a: 1 # c\n}", "x.b", "2"), "x: {\n  a: 1, # c\n  b: 2\n}");
  EXPECT_EQ(after_set("x: {}", "x.b", "2"), "x: {b: 2}");
  EXPECT_EQ(after_set("x:\ny: 1", "x.b.c", "2"), "x: {b: {c: 2}}\ny: 1");
  EXPECT_EQ(after_set("[a: 1, 2]", "0.b", "2"), "[{a: 1, b: 2}, 2]");
}

TEST(YamlBuffer, AKeyGoesBeforeTheLongValuesAtTheEnd) {
  EXPECT_EQ(after_set("a: 1 # one\n\nb:\n  x: 1\n\nc:\n  - 1\n", "k.n", "2"),
            "a: 1 # one\nk: {n: 2}\n\nb:\n  x: 1\n\nc:\n  - 1\n");
  EXPECT_EQ(after_set("- c: # all\n    - 1\n", "0.k", "2"), "- k: 2\n  c: # all\n    - 1\n");
  EXPECT_EQ(after_set("{a: [1, 2], c: [{x: 1}]}", "k", "2"), "{a: [1, 2], k: 2, c: [{x: 1}]}");
  EXPECT_EQ(after_set("c:\n  - 1\na: {x: 1}\n", "k", "2"), "c:\n  - 1\na: {x: 1}\nk: 2\n");
}

TEST(YamlBuffer, JsonStaysJson) {
  EXPECT_EQ(after_set("{\n\t\"a\": 1\n}", "b", "7f"), "{\n\t\"a\": 1,\n\t\"b\": \"7f\"\n}");
  EXPECT_EQ(after_set(R"({"a":1})", "b", "-0.5"), R"({"a":1,"b":-0.5})");
  EXPECT_EQ(after_set(R"({"a":1})", "a", "meet"), R"({"a":"meet"})");
  EXPECT_EQ(after(&YamlBuffer::remove, "{\"a\": [\n 1,\n 2\n]}", "a.1"), "{\"a\": [\n 1\n]}");
}

TEST(YamlBuffer, LineEndsAndMarksStay) {
  EXPECT_EQ(after_set("\uFEFFé:\r\n  a: 1\r\nb: 2\n", "b", "3"), "\uFEFFé:\r\n  a: 1\r\nb: 3\n");
  EXPECT_EQ(after_set("x:\r\n  a: 1\r\nb: 2\n", "x.c", "3"), "x:\r\n  a: 1\r\n  c: 3\r\nb: 2\n");
  EXPECT_EQ(after(&YamlBuffer::duplicate, "- a: 1\r  b: 2\r", "0"), "- a: 1\r  b: 2\r- a: 1\r  b: 2\r");
}

TEST(YamlBuffer, AnOwnKeyLeavesTheTemplateAlone) {
  EXPECT_EQ(after(&YamlBuffer::set_own, "- &t {Start: 1}\n- *t", "1.start", "2"),
            "- &t {Start: 1}\n- {<<: *t, Start: 2}");
  EXPECT_EQ(after(&YamlBuffer::set_own, "- &t 1\n- {a: *t}", "1.a", "2"), "- &t 1\n- {a: 2}");
}

TEST(YamlBuffer, ItemsAreAppendedLikeTheLastOne) {
  const Node item = Node::Map{{"a", Node::unquoted("5")}, {"b", Node::List{Node::unquoted("1"), "x"}}};
  EXPECT_EQ(after(&YamlBuffer::append, "l:\n- {a: 1} # c\nm: 1", "l", item),
            "l:\n- {a: 1} # c\n- {a: 5, b: [1, \"x\"]}\nm: 1");
  EXPECT_EQ(after(&YamlBuffer::append, "l:\n  - a: 1\n", "l", item), "l:\n  - a: 1\n  - a: 5\n    b: [1, \"x\"]\n");
  EXPECT_EQ(after(&YamlBuffer::append, "l: []", "l", Node::unquoted("1")), "l: [1]");
  EXPECT_EQ(after(&YamlBuffer::append, "m: 1", "l", Node::unquoted("1")), "m: 1\nl: [1]");
}

TEST(YamlBuffer, ADuplicateHasNoAnchors) {
  EXPECT_EQ(after(&YamlBuffer::duplicate, "- &a {b: &c 1} # c\n- *a", "0"), "- &a {b: &c 1} # c\n- {b: 1}\n- *a");
  EXPECT_EQ(after(&YamlBuffer::duplicate, "- &a\n  b: 1 # c\n  d: 2\n", "0"),
            "- &a\n  b: 1 # c\n  d: 2\n-\n  b: 1 # c\n  d: 2\n");
  EXPECT_EQ(after(&YamlBuffer::duplicate, "[[1, 2], 3]", "0"), "[[1, 2], [1, 2], 3]");
  EXPECT_EQ(after(&YamlBuffer::duplicate, "[\n  1, # c\n  2,\n]", "0"), "[\n  1, # c\n  1,\n  2,\n]");
}

TEST(YamlBuffer, RemovingKeepsTheNeighboursAndTheirComments) {
  EXPECT_EQ(after(&YamlBuffer::remove, "# a\n- 1 # one\n# b\n- 2 # two\n", "0"), "# a\n# b\n- 2 # two\n");
  EXPECT_EQ(after(&YamlBuffer::remove, "- 1\n- a: 1\n  b: 2", "1"), "- 1");
  EXPECT_EQ(after(&YamlBuffer::remove, "l:\n- 1\nm: 2", "l.0"), "l: []\nm: 2");
  EXPECT_EQ(after(&YamlBuffer::remove, "l: # c\n- 1\nm: 2", "l.0"), "l: [] # c\nm: 2");
  EXPECT_EQ(after(&YamlBuffer::remove, "l: &a     # c\n  # d\n  k: 1", "l.k"), "l: &a {}  # c\n  # d");
  EXPECT_EQ(after(&YamlBuffer::remove, "'l #':\n- 1\n", "l #.0"), "'l #':\n  []\n");
  EXPECT_EQ(after(&YamlBuffer::remove, "- a: 1\n  b: 2", "0.a"), "- b: 2");
  EXPECT_EQ(after(&YamlBuffer::remove, "- a: 1\n  # c\n  b: 2", "0.a"), "- \n  # c\n  b: 2");
  EXPECT_EQ(after(&YamlBuffer::remove, "[1, 2, 3]", "0"), "[2, 3]");
  EXPECT_EQ(after(&YamlBuffer::remove, "[1, 2, 3]", "2"), "[1, 2]");
  EXPECT_EQ(after(&YamlBuffer::remove, "{a: 1}", "a"), "{}");
  EXPECT_EQ(after(&YamlBuffer::remove, "[1, # one\n 2]", "1"), "[1 # one\n ]");
  EXPECT_THROW(after(&YamlBuffer::remove, "- &t {a: 1}\n- {<<: *t}", "1.a"), Refusal);
}

std::vector<std::string> words_of(const YamlBuffer& buffer) {
  std::vector<std::string> words;
  for (const YamlNode item : buffer.document().root().children())
    words.emplace_back(child_of(item, "say").value().text());
  return words;
}

TEST(YamlBuffer, ABlockOfTextSaysTheSameWhateverIsAddedOrRemovedAfterIt) {
  for (const std::string block : {"|+\n    a\n\n\n", ">+\n    a\n\n", "|+\n    a\n", "|+\n\n\n", "|\n    a\n\n",
                                  "|-\n    a\n", "|\n    a\n      \n", "|\n    a", "|+\n    a"}) {
    for (const std::string rest : {"", "- say: b\n\n    # On b.\n\n- say: c\n", "- say: b"}) {
      if (!block.ends_with('\n') && !rest.empty()) continue;
      const YamlBuffer original(std::string("- say: ").append(block).append(rest));
      SCOPED_TRACE(original.bytes());
      const std::vector<std::string> words = words_of(original);
      const auto words_after = [&](const std::function<void(YamlBuffer&)>& patch) {
        YamlBuffer buffer = original;
        patch(buffer);
        return words_of(buffer);
      };
      const std::vector<std::string> doubled = words_after([](YamlBuffer& buffer) { buffer.duplicate(dotted("0")); });
      EXPECT_EQ(doubled.at(0), words[0]);
      EXPECT_EQ(doubled.at(1), words[0]);
      EXPECT_EQ(words_after([](YamlBuffer& buffer) { buffer.set(dotted("0.delay"), std::string("1")); }), words);
      EXPECT_EQ(words_after([](YamlBuffer& buffer) { buffer.append({}, Node::Map{{"say", "z"}}); })[0], words[0]);
      if (!rest.empty()) {
        EXPECT_EQ(words_after([](YamlBuffer& buffer) { buffer.remove(dotted("1")); })[0], words[0]);
      }
    }
  }
}

TEST(YamlBuffer, ABatchGivesWhatItsChangesGiveOneByOne) {
  for (const std::size_t count : {3U, 40U}) {
    for (const char* item : {"- {a: 1}\n", "- a: 1  # One.\r\n"}) {
      std::string yaml;
      for (std::size_t i = 0; i < count; ++i) yaml += item;
      const auto change_all = [count](YamlBuffer& buffer) {
        for (std::size_t i = 0; i < count; ++i) buffer.set(Path() / i / (i % 2 == 0 ? "a" : "b"), std::to_string(i));
      };
      YamlBuffer singly(yaml);
      change_all(singly);
      YamlBuffer together(yaml);
      together.batch([&] { change_all(together); });
      EXPECT_EQ(together.bytes(), singly.bytes());
      EXPECT_EQ(together.text(dotted("2.a")), "2");
    }
  }
}

}  // namespace
}  // namespace cueline::edit
