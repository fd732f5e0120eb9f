#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "edit/cutscene/screenplay.hpp"

namespace cueline::edit {

/// The rows of the screenplay that a copy of the steps among some clips is made of.
class CopiedSteps {
 public:
  CopiedSteps(const Cutscene& scene, std::span<const ClipRef> clips);

  [[nodiscard]] const std::vector<std::size_t>& rows() const { return rows_; }
  /// What each row says, with aliases and merges written out.
  [[nodiscard]] Node::List steps() const;
  /// The gap after them, in the nearest list that has them all; after a group if they fill it.
  [[nodiscard]] std::optional<StepRef> place_after() const;

 private:
  [[nodiscard]] bool fit_beside(const StepRef& step) const;

  std::shared_ptr<const Screenplay> screenplay_;
  std::vector<std::size_t> rows_;
};

}  // namespace cueline::edit
