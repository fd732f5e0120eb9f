#include <string>

#include "window/model/lane_modes.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/timeline_parts.hpp"

namespace cueline::window {

void draw_lane_filter(Screen& screen, Workspace& work, Rect box) {
  if (work.typing && work.typing->region == filter_region) {
    work.lanes.set_filter(work.preview->index(), work.typing->input.text());
    draw_typing(screen, work, box);
    return;
  }
  const std::string& filter = work.lanes.filter();
  screen.fill(box, theme::well, theme::radius);
  if (!filter.empty() || screen.is_hot(filter_region))
    screen.outline(box, filter.empty() ? theme::border : theme::accent.faded(0.6F), theme::radius);
  Region& region = screen.region(filter_region, box);
  region.cursor = Cursor::text;
  region.tip = "Show only the lanes with these words in their names  ·  Ctrl+F";
  region.click = [&work] { begin_lane_filter(work); };
  if (!filter.empty()) {
    icon_button(screen, box.cut_right(box.h), Icon::close,
                {"clear filter", "Show all lanes", [&work] { work.lanes.set_filter(work.preview->index(), ""); }});
  }
  draw_icon(screen, Icon::search, box.cut_left(24).center(), filter.empty() ? theme::faint : theme::accent);
  screen.text(box, filter.empty() ? "Filter" : filter, filter.empty() ? theme::faint : theme::text);
}

}  // namespace cueline::window
