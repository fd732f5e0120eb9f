#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cueline::stage {

enum class FontStyle : std::uint8_t { regular, bold, mono };

/// The UTF-8 path of the program's own font: DejaVu Sans, or the usual font of this system, or failing those any that
/// is installed. Empty if there is none.
[[nodiscard]] std::string default_font(FontStyle style = FontStyle::regular);

/// The installed fonts, in the order in which to try them for a character that another font lacks.
[[nodiscard]] const std::vector<std::string>& fallback_fonts();

}  // namespace cueline::stage
