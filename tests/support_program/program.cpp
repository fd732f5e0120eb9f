#include "support_program/program.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "support_program/temp_folder.hpp"

namespace cueline::testing {
namespace {

constexpr int cannot_start = 127;

void change_environment(const std::string& change) {
  const std::size_t equals = change.find('=');
  if (equals == std::string::npos) {
    unsetenv(change.c_str());
  } else {
    setenv(change.substr(0, equals).c_str(), change.substr(equals + 1).c_str(), 1);
  }
}

[[noreturn]] void become(std::vector<std::string> command, const RunOptions& options, const std::string& out,
                         const std::string& err) {
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(options.output_descriptor >= 0 ? options.output_descriptor : open(out.c_str(), O_WRONLY), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
  for (const std::string& change : options.environment) change_environment(change);

  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  if (options.folder.empty() || chdir(options.folder.c_str()) == 0) execvp(arguments.front(), arguments.data());
  _exit(cannot_start);
}

}  // namespace

Outcome run_command(const std::vector<std::string>& command, const RunOptions& options) {
  TempFolder streams;
  const std::string out = streams.write("out", "");
  const std::string err = streams.write("err", "");

  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) become(command, options, out, err);

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = file_bytes(out),
          .err = file_bytes(err)};
}

Outcome run_cueline(std::vector<std::string> arguments, const RunOptions& options) {
  arguments.insert(arguments.begin(), CUELINE_PROGRAM);
  return run_command(arguments, options);
}

}  // namespace cueline::testing
