#pragma once

#include <string>

namespace cueline::test {

/// A cutscene with those signal clips, in which `a.rotation` is the time for 4 s.
inline std::string signals_of(const std::string& clips, const std::string& header = {}) {
  return header +
         "\nactors: {a: {}}\ntracks: [{type: rotation, actor: a, clips: [{end: 4, by: 4}]}, {type: signal, clips: [" +
         clips + "]}]";
}

}  // namespace cueline::test
