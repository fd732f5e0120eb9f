#pragma once

namespace cueline::window {

/// For as long as it lives, holds back the signals that ask a program to end: those of `kill`, of Ctrl+C and of a
/// closed terminal. One that is being ignored, as under `nohup`, stays so.
class EndSignals {
 public:
  EndSignals();
  EndSignals(const EndSignals&) = delete;
  EndSignals& operator=(const EndSignals&) = delete;
  ~EndSignals();

  /// The number of one that has come since the last call, or 0.
  [[nodiscard]] static int take();
};

}  // namespace cueline::window
