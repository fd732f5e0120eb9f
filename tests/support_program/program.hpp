#pragma once

#include <string>
#include <vector>

namespace cueline::testing {

struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended the process.
  std::string out;
  std::string err;
};

struct RunOptions {
  std::string folder;                    ///< The working folder; empty for the test's own.
  std::vector<std::string> environment;  ///< "NAME=value" sets a variable, and "NAME" removes one.
  int output_descriptor = -1;            ///< Takes standard output in place of Outcome::out.
};

/// Runs a program, found on the PATH, with no shell, and waits for it to end. The status is 127 if it cannot start.
Outcome run_command(const std::vector<std::string>& command, const RunOptions& options = {});

/// Runs the cueline program of this build, whose path is CUELINE_PROGRAM.
Outcome run_cueline(std::vector<std::string> arguments, const RunOptions& options = {});

}  // namespace cueline::testing
