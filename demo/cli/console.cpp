#include "cli/console.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/spelling.hpp"

namespace cueline::cli {
namespace {

[[noreturn]] void abandon_output() {
  const int cause = errno;
  // A reader such as `head` closes the pipe once it has enough, which needs no message.
  if (cause == EPIPE) throw Abandon(Exit::failed, Diagnostics{});
  throw Abandon(Exit::failed, "cannot write the output: " + std::generic_category().message(cause));
}

}  // namespace

void require(const Diagnostics& errors, Exit status, std::string_view subject) {
  if (errors.empty()) return;
  Diagnostics reasons = errors;
  if (!subject.empty()) reasons.front().message.insert(0, std::string(subject) + ": ");
  throw Abandon(status, std::move(reasons));
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) abandon_output();
}

void flush_output() {
  if (std::fflush(stdout) != 0) abandon_output();
}

void report(const Diagnostics& diagnostics) {
  std::string text = to_string(diagnostics);
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void report_line(std::string_view line) { std::fprintf(stderr, "%s\n", printable(line).c_str()); }

}  // namespace cueline::cli
