#include "encoding.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "cueline/yaml_document.hpp"

namespace cueline::detail {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t replacement_character = 0xFFFD;
constexpr char32_t malformed = 0x110000;

struct Encoding {
  std::size_t unit = 1;  ///< Bytes.
  bool big_endian = false;
};

std::size_t utf8_size(char32_t code) {
  constexpr std::array<char32_t, 4> firsts{0, 0x80, 0x800, 0x10000};
  return static_cast<std::size_t>(std::ranges::upper_bound(firsts, code) - firsts.begin());
}

/// Reads one character at a time. Any line end is one `\n`.
class CharacterReader {
 public:
  CharacterReader(std::string_view bytes, Encoding encoding) : bytes_(bytes), encoding_(encoding) {
    // Tools that add a mark without looking for one leave several.
    while (accept(byte_order_mark)) has_mark_ = true;
  }

  [[nodiscard]] bool done() const { return offset_ >= bytes_.size(); }
  [[nodiscard]] std::size_t offset() const { return std::min(offset_, bytes_.size()); }
  [[nodiscard]] bool has_mark() const { return has_mark_; }

  char32_t next() {
    const char32_t code = next_code();
    if (code == '\r') accept('\n');
    return code == '\r' ? '\n' : code;
  }

  /// The printable ASCII of UTF-8 text that comes next, which is most of any file.
  std::string_view next_ascii() {
    const std::size_t begin = offset_;
    while (encoding_.unit == 1 && !done() && bytes_[offset_] >= ' ' && bytes_[offset_] <= '~') ++offset_;
    return bytes_.substr(begin, offset_ - begin);
  }

 private:
  bool accept(char32_t code) {
    const std::size_t before = offset_;
    if (next_code() != code) offset_ = before;
    return offset_ != before;
  }

  char32_t next_unit() {
    const std::size_t begin = offset_;
    offset_ += encoding_.unit;
    if (offset_ > bytes_.size()) return malformed;
    char32_t unit = 0;
    for (std::size_t i = 0; i < encoding_.unit; ++i) {
      unit = unit << 8U | static_cast<unsigned char>(bytes_[encoding_.big_endian ? begin + i : offset_ - 1 - i]);
    }
    return unit;
  }

  char32_t next_code() {
    char32_t code = next_unit();
    if (encoding_.unit == 1 && code >= 0x80) code = finish_utf8(code);
    if (encoding_.unit == 2 && is_high_surrogate(code)) {
      const char32_t low = next_unit();
      return is_low_surrogate(low) ? join_surrogates(code, low) : malformed;
    }
    return is_high_surrogate(code) || is_low_surrogate(code) ? malformed : std::min(code, malformed);
  }

  char32_t finish_utf8(char32_t lead) {
    if (lead < 0xC0 || lead >= 0xF8) return malformed;
    const std::size_t size = 2 + static_cast<std::size_t>(lead >= 0xE0) + static_cast<std::size_t>(lead >= 0xF0);
    char32_t code = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
      if (done() || (static_cast<unsigned char>(bytes_[offset_]) & 0xC0U) != 0x80U) return malformed;
      code = code << 6U | (next_unit() & 0x3FU);
    }
    return utf8_size(code) == size ? code : malformed;
  }

  std::string_view bytes_;
  Encoding encoding_;
  std::size_t offset_ = 0;
  bool has_mark_ = false;
};

/// By the byte order mark, or else by the zeros around a first character that is ASCII.
Encoding detect_encoding(std::string_view bytes) {
  for (const Encoding encoding : {Encoding{4, false}, Encoding{4, true}, Encoding{2, false}, Encoding{2, true}}) {
    CharacterReader reader(bytes, encoding);
    if (reader.has_mark()) return encoding;
    if (const char32_t first = reader.next(); first > 0 && first < 0x80) return encoding;
  }
  return {};
}

void append_encoded(std::string& bytes, char32_t code, Encoding encoding) {
  const auto append_unit = [&](char32_t unit) {
    for (std::size_t i = 0; i < encoding.unit; ++i) {
      bytes += static_cast<char>(unit >> (8 * (encoding.big_endian ? encoding.unit - 1 - i : i)));
    }
  };
  if (encoding.unit == 1) {
    append_utf8(bytes, code);
  } else if (encoding.unit == 2 && code >= 0x10000) {
    append_unit(0xD800 + ((code - 0x10000) >> 10U));
    append_unit(0xDC00 + (code & 0x3FFU));
  } else {
    append_unit(code);
  }
}

bool is_text(char32_t code) { return code == '\n' || code == '\t' || (code >= ' ' && code != malformed); }

std::string not_text_message(char32_t code, Encoding encoding) {
  if (code == malformed) {
    return "these bytes are not UTF-" + std::to_string(8 * encoding.unit) +
           " text; save the file in the UTF-8 encoding";
  }
  constexpr std::string_view hex = "0123456789ABCDEF";
  return std::string("this is not text: it holds the control character U+00") + hex[code >> 4U] + hex[code & 15U];
}

}  // namespace

void append_utf8(std::string& text, char32_t code) {
  std::size_t rest = utf8_size(code) - 1;
  text += static_cast<char>(rest == 0 ? code : (0xFF80U >> rest) | (code >> (6 * rest)));
  while (rest-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * rest)) & 0x3FU));
}

std::string decode_text(std::string_view bytes, YamlProblems& problems) {
  const Encoding encoding = detect_encoding(bytes);
  CharacterReader reader(bytes, encoding);
  std::string text;
  text.reserve(bytes.size() / encoding.unit);
  for (text += reader.next_ascii(); !reader.done(); text += reader.next_ascii()) {
    const char32_t code = reader.next();
    if (code == '\n' && problems.fatal()) break;
    if (!is_text(code) && !problems.fatal()) problems.add_fatal(text.size(), not_text_message(code, encoding));
    append_utf8(text, is_text(code) ? code : replacement_character);
    if (reader.done()) break;
  }
  return text;
}

}  // namespace cueline::detail

namespace cueline {

std::string splice_text(std::string_view bytes, std::size_t begin, std::size_t end, std::string_view replacement) {
  const detail::Encoding encoding = detail::detect_encoding(bytes);
  detail::CharacterReader reader(bytes, encoding);
  std::string line_end;
  detail::append_encoded(line_end, '\n', encoding);
  std::size_t position = 0;
  const auto step = [&] {
    const std::size_t before = reader.offset();
    const char32_t code = reader.next();
    position += detail::utf8_size(code);
    if (code == '\n') line_end = bytes.substr(before, reader.offset() - before);
    return code;
  };

  while (!reader.done() && position < begin) step();
  std::string spliced(bytes.substr(0, reader.offset()));
  while (!reader.done() && position < end) step();
  const std::string_view tail = bytes.substr(reader.offset());
  for (char32_t code = 0; !reader.done() && code != '\n';) code = step();

  for (detail::CharacterReader added(replacement, {}); !added.done();) {
    const char32_t code = added.next();
    if (code == '\n') {
      spliced += line_end;
    } else {
      detail::append_encoded(spliced, code == detail::malformed ? detail::replacement_character : code, encoding);
    }
  }
  return spliced += tail;
}

}  // namespace cueline
