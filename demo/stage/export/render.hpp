#pragma once

#include "stage/export/plan.hpp"
#include "stage/export/studio.hpp"

namespace cueline::stage {

/// Makes what a plan describes. After a failure, whatever was at the output is as it was.
Result<void> render(Studio& studio, const Plan& plan);

}  // namespace cueline::stage
