#include "dialogue/markup.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

constexpr std::string_view pause_tag = "pause";
constexpr std::string_view speed_tag = "speed";
constexpr std::string_view bracket_advice = R"(write "[[" for a bracket that is text)";

/// Its views point into the MarkupScanner that found it.
struct MarkupTag {
  std::string_view written, name, value;
  bool closes = false;
  std::size_t at = 0;  ///< The bytes of plain text before it.
};

std::string quote_closing_tag(std::string_view name) { return quote("[/" + std::string(name) + "]"); }

/// Splits a line into its plain text and its tags.
class MarkupScanner {
 public:
  explicit MarkupScanner(std::span<const TextPiece> pieces) {
    for (const TextPiece& piece : pieces) {
      source_ += piece.text;
      is_literal_.resize(source_.size(), piece.is_literal);
    }
    for (std::size_t next = 0; next < source_.size();) {
      if (is_any(next, "[") && !is_any(next + 1, "[")) {
        next = scan_tag(next);
      } else {
        const std::size_t end = source_[next] == '[' ? next + 1 : std::min(source_.find('[', next), source_.size());
        text += between(next, end);
        next = is_any(next, "[") ? next + 2 : end;
      }
    }
  }
  MarkupScanner(const MarkupScanner&) = delete;
  MarkupScanner& operator=(const MarkupScanner&) = delete;

  std::string text;
  std::vector<MarkupTag> tags;
  std::string mistake;  ///< About the first bracket that begins no tag; empty if there is none.

 private:
  /// Whether the byte is one of `signs`, and not part of a variable's value.
  [[nodiscard]] bool is_any(std::size_t at, std::string_view signs) const {
    return at < source_.size() && !is_literal_[at] && signs.find(source_[at]) != std::string_view::npos;
  }
  [[nodiscard]] std::size_t skip_spaces(std::size_t at) const {
    while (is_any(at, " ")) ++at;
    return at;
  }
  [[nodiscard]] std::string_view between(std::size_t begin, std::size_t end) const {
    return std::string_view(source_).substr(begin, end - begin);
  }
  void refuse(std::string_view written, std::string_view cause) {
    if (mistake.empty()) mistake = "the tag " + quote(written).append(cause).append(", or ").append(bracket_advice);
  }

  /// Reads the tag whose bracket is at `open`, and returns where the text goes on.
  std::size_t scan_tag(std::size_t open) {
    std::size_t close = open + 1;
    while (close < source_.size() && !is_any(close, "[]")) ++close;
    if (!is_any(close, "]")) {
      refuse(between(open, close), R"( has no "]"; add one)");
      return close;
    }
    MarkupTag tag{between(open, close + 1), {}, {}, is_any(open + 1, "/"), text.size()};
    const std::size_t name = open + (tag.closes ? 2 : 1);
    std::size_t next = name;
    while (!is_literal_[next] && !is_any(next, " =]")) ++next;
    tag.name = between(name, next);
    const bool name_has_variable = is_literal_[next];

    next = skip_spaces(next);
    if (is_any(next, "=")) next = skip_spaces(next + 1);
    std::size_t value_end = close;
    while (value_end > next && is_any(value_end - 1, " ")) --value_end;
    tag.value = between(next, value_end);

    if (name_has_variable) {
      refuse(tag.written, R"( has a variable in its name; put the variable after "=")");
    } else if (tag.name.empty()) {
      refuse(tag.written, " has no name; put one straight after the bracket");
    } else if (tag.closes && !tag.value.empty()) {
      refuse(tag.written, " closes a pair, so it takes no value; write " + quote_closing_tag(tag.name));
    } else {
      tags.push_back(tag);
    }
    return close + 1;
  }

  std::string source_;
  std::vector<bool> is_literal_;  ///< For each byte of `source_`.
};

/// The time that typing has taken. Characters are counted in runs of one speed, so that rounding does not build up.
class TypingClock {
 public:
  explicit TypingClock(double characters_per_second) : per_second_(characters_per_second) {}

  [[nodiscard]] double per_second() const { return per_second_; }
  void set_per_second(double per_second) {
    earlier_runs_ = typing_ticks();
    run_ = 0;
    per_second_ = per_second;
  }
  void type_one() { ++run_; }
  void pause(Time length) { paused_ = std::min(paused_, longest + Time{1}) + std::min(length, longest + Time{1}); }

  /// Nothing once it is past the limit.
  [[nodiscard]] std::optional<Time> now() const {
    const Time typing = to_time(std::chrono::duration<double, Time::period>(typing_ticks()));
    return typing <= longest - paused_ ? std::optional(typing + paused_) : std::nullopt;
  }

  /// Far beyond any line, and far enough from overflow that callers may add to it.
  static constexpr Time longest = std::chrono::seconds(1'000'000);

 private:
  [[nodiscard]] double typing_ticks() const {
    if (run_ == 0) return earlier_runs_;
    if (per_second_ == 0) return std::numeric_limits<double>::infinity();  // Tiny speeds, multiplied, underflow.
    return earlier_runs_ + static_cast<double>(run_) * ticks_per_second / per_second_;
  }

  double per_second_;
  double earlier_runs_ = 0;  ///< In ticks.
  std::size_t run_ = 0;
  Time paused_{};
};

/// Walks the plain text one grapheme cluster at a time, and obeys each tag as it passes.
class Typist {
 public:
  Typist(double characters_per_second, FrameRate rate, CharacterTimes times)
      : clock_(characters_per_second), rate_(rate), lists_times_(times == CharacterTimes::listed) {}

  Result<TypedText> type(std::string text, std::span<const MarkupTag> tags) && {
    typed_.text = std::move(text);
    if (lists_times_) typed_.characters.reserve(typed_.text.size());
    for (const MarkupTag& tag : tags) {
      type_until(tag.at);
      const Result<void> obeyed = tag.closes ? close(tag) : tag.name == pause_tag ? pause(tag) : open(tag);
      if (!obeyed) return obeyed.error();
    }
    if (!open_.empty()) {
      const MarkupTag& tag = *open_.back().tag;
      return failure("the tag " + quote(tag.written) + " is not closed; add " + quote_closing_tag(tag.name) + ", or " +
                     std::string(bracket_advice));
    }
    type_until(typed_.text.size());
    const std::optional<Time> length = clock_.now();
    if (!length) {
      return failure("typing this line takes more than the limit of " + format_time(TypingClock::longest) +
                     R"( seconds; raise "typing" or its "[speed]", or shorten its "[pause]")");
    }
    typed_.length = *length;
    return std::move(typed_);
  }

 private:
  struct OpenTag {
    const MarkupTag* tag = nullptr;
    std::size_t span = 0;          ///< Its index in `spans`, unless it is a speed.
    double per_second_before = 0;  ///< What closing a speed goes back to.
  };

  void type_until(std::size_t end) {
    while (typed_size_ < end) {
      typed_size_ += first_grapheme_size(std::string_view(typed_.text).substr(typed_size_));
      clock_.type_one();
      if (lists_times_)
        typed_.characters.push_back({static_cast<std::uint32_t>(typed_size_), clock_.now().value_or(forever)});
    }
  }

  static Diagnostics bad_value(const MarkupTag& tag, std::string_view need, const Diagnostics& cause) {
    std::string message = "the tag " + quote(tag.written).append(" needs ").append(need);
    if (!tag.value.empty() && !cause.empty()) message += ": " + cause.front().message;
    return failure(std::move(message));
  }

  Result<void> pause(const MarkupTag& tag) {
    const Result<Time> length = parse_time(tag.value, rate_);
    if (!length || *length < Time{})
      return bad_value(tag, R"(a time of 0 or more, as in "[pause=0.4]")", length.error());
    clock_.pause(*length);
    return {};
  }

  Result<void> open(const MarkupTag& tag) {
    open_.push_back({&tag, typed_.spans.size(), clock_.per_second()});
    if (tag.name != speed_tag) {
      typed_.spans.push_back({std::string(tag.name), std::string(tag.value), typed_size_, typed_size_});
      return {};
    }
    const Result<double> factor = parse_number(tag.value);
    if (!factor || *factor <= 0) return bad_value(tag, R"(a number above 0, as in "[speed=0.5]")", factor.error());
    clock_.set_per_second(clock_.per_second() * *factor);
    return {};
  }

  Result<void> close(const MarkupTag& tag) {
    if (open_.empty() || open_.back().tag->name != tag.name) return failure(why_not_closing(tag));
    if (tag.name == speed_tag) {
      clock_.set_per_second(open_.back().per_second_before);
    } else {
      typed_.spans[open_.back().span].end = typed_size_;
    }
    open_.pop_back();
    return {};
  }

  [[nodiscard]] std::string why_not_closing(const MarkupTag& tag) const {
    const std::string subject = "the tag " + quote(tag.written);
    if (tag.name == pause_tag) return subject + " closes nothing, since a pause is not a pair; remove it";
    if (std::ranges::none_of(open_, [&](const OpenTag& it) { return it.tag->name == tag.name; })) {
      return subject + " closes nothing; put " + quote("[" + std::string(tag.name) + "]") + " before it, or remove it";
    }
    const MarkupTag& inner = *open_.back().tag;
    return subject + " crosses " + quote(inner.written) + "; put " + quote_closing_tag(inner.name) + " before it";
  }

  TypingClock clock_;
  FrameRate rate_;
  bool lists_times_;
  TypedText typed_;
  std::size_t typed_size_ = 0;  ///< In bytes.
  std::vector<OpenTag> open_;   ///< Outermost first.
};

}  // namespace

Result<TypedText> type_text(std::span<const TextPiece> pieces, double characters_per_second, FrameRate rate,
                            CharacterTimes times) {
  if (std::isnan(characters_per_second) || characters_per_second <= 0) return failure(R"("typing" must be above 0)");
  MarkupScanner scanner(pieces);
  if (!scanner.mistake.empty()) return failure(std::move(scanner.mistake));
  if (scanner.text.size() > std::numeric_limits<std::uint32_t>::max()) return failure("a line must be under 4 GB");
  return Typist(characters_per_second, rate, times).type(std::move(scanner.text), scanner.tags);
}

std::vector<std::string> markup_tags(std::string_view text) {
  const TextPiece whole{text};
  const MarkupScanner scanner({&whole, 1});
  std::vector<std::string> tags;
  for (const MarkupTag& tag : scanner.tags) {
    if (tag.closes || tag.name == pause_tag || tag.name == speed_tag) continue;
    tags.emplace_back(tag.name).append(tag.value.empty() ? "" : "=").append(tag.value);
  }
  std::ranges::sort(tags);
  return tags;
}

}  // namespace cueline::detail
