#include "window/model/menus.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <memory>
#include <sstream>
#include <tuple>
#include <utility>

#include "window/model/format.hpp"
#include "window/model/snapping.hpp"

namespace cueline::window {
namespace {

constexpr float offer_height = 26;
constexpr float group_gap = 9;
constexpr float search_width = 460;
constexpr float search_field_height = 32;
constexpr std::size_t most_matches_shown = 12;

/// Rows that the pointer or the arrow keys pick from.
struct OfferList {
  std::vector<Offer> offers;
  std::optional<std::size_t> lit;
  std::size_t first_shown = 0;
};
using OfferListPtr = std::shared_ptr<OfferList>;

void take_offer(Workspace& work, const Offer& offer) {
  const Action choose = offer.choose;
  if (!choose) return;
  work.popup = nullptr;
  choose();
}

/// Says whether the key is one that works a list.
bool steer_offers(Workspace& work, OfferList& list, const std::string& chord) {
  const std::size_t count = list.offers.size();
  if (chord == "Enter") {
    if (list.lit) take_offer(work, list.offers[*list.lit]);
    return true;
  }
  if (chord != "Up" && chord != "Down") return false;
  if (count == 0) return true;
  const std::size_t lit =
      chord == "Down" ? (list.lit.value_or(count - 1) + 1) % count : (list.lit.value_or(0) + count - 1) % count;
  list.lit = lit;
  list.first_shown = std::clamp(list.first_shown, lit - std::min(lit, most_matches_shown - 1), lit);
  return true;
}

void draw_offer(Screen& screen, Workspace& work, const OfferListPtr& list, std::size_t index, Rect row) {
  const Offer& offer = list->offers[index];
  Region& region = screen.region("item " + offer.label, row);
  region.cursor = offer.choose ? Cursor::hand : Cursor::arrow;
  region.hover = [list, index] {
    if (index < list->offers.size()) list->lit = index;
  };
  region.click = [&work, offer] { take_offer(work, offer); };
  if (list->lit == index) screen.fill(row, theme::hover, theme::radius);
  row = row.inset(theme::gap, 0);
  row.cut_right(screen.text(row, offer.note, theme::faint, Font::small, Align::right) + theme::gap);
  screen.text(row, offer.label, offer.choose ? theme::text : theme::faint);
}

Rect open_floating_card(Screen& screen, Rect card) {
  card = card.kept_in(screen.bounds().inset(6, 6));
  card = {std::round(card.x), std::round(card.y), card.w, card.h};
  draw_card(screen, card);
  screen.shield("popup", card);
  return card.inset(6, 6);
}

Rect open_top_card(Screen& screen, float height) {
  return open_floating_card(screen, {screen.bounds().center().x - search_width / 2, 72, search_width, height + 12});
}

/// Draws a field that has the keyboard. `other_key` gets each key first, and `changed` is called after each change.
void draw_focused_field(Screen& screen, Workspace& work, Rect rect, const std::shared_ptr<TextInput>& input,
                        const std::function<bool(const std::string&)>& other_key, const Action& changed) {
  screen.fill(rect, theme::well, theme::radius);
  screen.outline(rect, theme::accent, theme::radius);
  const Rect inside = rect.inset(theme::gap, 4);
  input->draw(screen, inside);
  Region& region = screen.region("popup field", rect);
  region.cursor = Cursor::text;
  region.press = [&screen, input, inside](const Pointer& pointer) {
    input->place_caret(input->offset_at(screen, inside, pointer.at), pointer.held.shift);
  };
  screen.keyboard.field = input;
  screen.keyboard.text = [input, changed](const std::string& text) {
    input->insert(text);
    changed();
  };
  screen.keyboard.key = [&work, input, other_key, changed](const std::string& chord) {
    if (input->is_composing() || other_key(chord)) return true;
    const std::string before = input->text();
    edit_text(*input, chord, work.host);
    if (input->text() != before) changed();
    return true;
  };
}

std::string folded_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

/// The offers that hold every word of the query. Those that begin with it come first, and greyed ones last.
std::vector<Offer> offers_matching(std::vector<Offer> offers, const std::string& typed) {
  const std::string query = folded_case(typed);
  std::istringstream words(query);
  for (std::string word; words >> word;) {
    std::erase_if(offers, [&](const Offer& offer) {
      return folded_case(offer.label + ' ' + offer.note).find(word) == std::string::npos;
    });
  }
  std::ranges::stable_sort(offers, {}, [&](const Offer& offer) {
    const std::string label = folded_case(offer.label);
    return std::tuple(!offer.choose, label != query, !label.starts_with(query));
  });
  return offers;
}

Offer offer_of(Workspace& work, const Command& command, const std::optional<Spot>& spot) {
  const auto run = [&work, &command, spot] {
    work.menu_spot = spot;
    if (command.applies_to(work)) command.run(work);
    work.menu_spot.reset();
  };
  return {std::string(command.label()), std::string(command.chord), command.applies_to(work) ? Action(run) : Action()};
}

}  // namespace

void open_menu_at(Workspace& work, ScreenPoint at, std::vector<Offer> offers) {
  if (offers.empty()) return;
  work.popup = [&work, at, list = std::make_shared<OfferList>(OfferList{std::move(offers)})](Screen& screen) {
    Rect card{at.x + 2, at.y + 2, 170, 12};
    for (const Offer& offer : list->offers) {
      card.w =
          std::max(card.w, std::ceil(screen.width_of(offer.label) + screen.width_of(offer.note, Font::small)) + 56);
      card.h += offer_height + (offer.starts_group ? group_gap : 0);
    }
    if (card.bottom() > screen.bounds().bottom()) card.y = at.y - 2 - card.h;
    if (card.right() > screen.bounds().right()) card.x = at.x - 2 - card.w;
    Rect area = open_floating_card(screen, card);
    for (std::size_t index = 0; index < list->offers.size(); ++index) {
      if (list->offers[index].starts_group) screen.fill(area.cut_top(group_gap).inset(4, 4), theme::border);
      draw_offer(screen, work, list, index, area.cut_top(offer_height));
    }
    screen.keyboard.key = [&work, list](const std::string& chord) { return steer_offers(work, *list, chord); };
  };
}

void open_context_menu(Workspace& work, Menus menu, const Spot& spot) {
  std::vector<const Command*> listed;
  for (const Command& command : commands()) {
    if (command.is_in(menu) && command.applies_to(work)) listed.push_back(&command);
  }
  // What changes the file comes before what only changes the view.
  std::ranges::stable_sort(listed, {}, [](const Command* command) {
    const auto first = std::ranges::find(commands(), command->section, &Command::section);
    return std::pair(command->section == "Playing" || command->section == "Seeing", first - commands().begin());
  });
  std::vector<Offer> offers;
  for (std::size_t row = 0; row < listed.size(); ++row) {
    offers.push_back(offer_of(work, *listed[row], spot));
    offers.back().starts_group = row > 0 && listed[row]->section != listed[row - 1]->section;
  }
  open_menu_at(work, spot.at, std::move(offers));
}

Spot spot_on_timeline(const Workspace& work, const Pointer& pointer) {
  Spot spot = spot_of(work);
  spot.at = pointer.at;
  spot.marker.clear();
  if (pointer.at.x < work.view.area().x) return spot;
  const Snapper snapper(work.preview->index().edges, work.view, work.preview->rate());
  spot.time = snapper.for_edit(work.view.time_at(pointer.at.x), {}, pointer.held.alt).time;
  return spot;
}

std::function<void(const Pointer&)> timeline_menu(Workspace& work, Menus menu, Action select) {
  return [&work, menu, select = std::move(select)](const Pointer& pointer) {
    if (select) select();
    open_context_menu(work, menu, spot_on_timeline(work, pointer));
  };
}

std::function<void(const Pointer&)> clip_menu(Workspace& work, ClipRef clip) {
  return timeline_menu(work, Menus::clip, [&work, clip] {
    if (!work.selection.is(clip)) work.select(Selection::of_clip(*work.preview, clip));
  });
}

void open_search(Workspace& work, std::string hint, std::vector<Offer> offers) {
  const auto input = std::make_shared<TextInput>("");
  const auto list = std::make_shared<OfferList>();
  const Action narrow = [input, list, all = std::make_shared<const std::vector<Offer>>(std::move(offers))] {
    *list = {offers_matching(*all, input->text())};
    if (!list->offers.empty()) list->lit = 0;
  };
  narrow();
  work.popup = [&work, hint = std::move(hint), input, list, narrow](Screen& screen) {
    const std::size_t count = list->offers.size();
    const std::size_t shown = std::min(count, most_matches_shown);
    const float rows = static_cast<float>(std::max<std::size_t>(shown, 1));
    Rect area = open_top_card(screen, search_field_height + 6 + rows * offer_height);
    const Rect field = area.cut_top(search_field_height);
    const auto steer = [&work, list](const std::string& chord) { return steer_offers(work, *list, chord); };
    draw_focused_field(screen, work, field, input, steer, narrow);
    if (input->text().empty()) screen.text(field.inset(theme::gap + 3, 0), hint, theme::faint);
    area.cut_top(6);
    if (count == 0) screen.text(area.inset(theme::gap, 0), "Nothing has that name.", theme::faint);

    const auto scroll_to = [list, last = static_cast<double>(count - shown)](double first) {
      list->first_shown = static_cast<std::size_t>(std::clamp(std::round(first), 0.0, last));
    };
    const auto first = static_cast<double>(list->first_shown);
    screen.region("matches", area).wheel = [=](const Wheel& wheel) { scroll_to(first - 2.0 * wheel.turn.y); };
    if (shown < count) {
      scrollbar(screen, "matches scrollbar", area.cut_right(10), {first, rows, static_cast<double>(count)}, scroll_to);
    }
    for (std::size_t row = 0; row < shown; ++row)
      draw_offer(screen, work, list, list->first_shown + row, area.cut_top(offer_height));
  };
}

void open_palette(Workspace& work) {
  std::vector<Offer> offers;
  for (const Command& command : commands()) {
    if (command.run != nullptr && command.run != open_palette && !command.does.empty())
      offers.push_back(offer_of(work, command, std::nullopt));
  }
  for (const Outline::Actor& actor : work.outline().actors) {
    // By name, since the file may be read again while the palette is open.
    const auto select = [&work, name = actor.name] {
      const std::vector<Outline::Actor>& actors = work.outline().actors;
      const auto found = std::ranges::find(actors, name, &Outline::Actor::name);
      if (found != actors.end()) work.show_actor(static_cast<std::size_t>(found - actors.begin()));
    };
    offers.push_back({actor.name, "actor", select});
  }
  for (const Outline::Marker& marker : work.outline().markers) {
    const auto go = [&work, time = marker.time] {
      work.transport.seek(time);
      work.view.reveal(time);
    };
    offers.push_back({marker.name, "marker at " + seconds_text(marker.time), go});
  }
  open_search(work, "Type a command, an actor or a marker", std::move(offers));
}

void choose_among(Workspace& work, std::string hint, std::vector<Offer> offers) {
  constexpr std::size_t longest_menu = 18;
  if (work.menu_spot && offers.size() <= longest_menu) {
    open_menu_at(work, work.menu_spot->at, std::move(offers));
  } else {
    open_search(work, std::move(hint), std::move(offers));
  }
}

void ask_for_text(Workspace& work, std::string title, std::string text,
                  std::function<Result<void>(const std::string&)> accept) {
  const auto input = std::make_shared<TextInput>(std::move(text));
  const auto refusal = std::make_shared<std::string>();
  const auto on_enter = [&work, input, refusal, accept = std::move(accept)](const std::string& chord) {
    if (chord != "Enter") return false;
    // Closed first, so that `accept` may open the next question.
    auto question = std::exchange(work.popup, nullptr);
    if (const Result<void> taken = accept(input->text()); !taken) {
      *refusal = taken.error().front().message;
      work.popup = std::move(question);
    }
    return true;
  };
  work.popup = [&work, title = std::move(title), input, refusal, on_enter](Screen& screen) {
    const std::vector<std::string> lines =
        screen.wrap(refusal->empty() ? "Enter accepts  ·  Escape cancels" : *refusal, search_width - 32, Font::small);
    const float height = 30 + search_field_height + 10 + static_cast<float>(lines.size()) * theme::line_height;
    Rect area = open_top_card(screen, height).inset(theme::gap, 0);
    screen.text(area.cut_top(30), title, theme::text, Font::strong);
    draw_focused_field(screen, work, area.cut_top(search_field_height), input, on_enter,
                       [refusal] { refusal->clear(); });
    area.cut_top(6);
    for (const std::string& line : lines)
      screen.text(area.cut_top(theme::line_height), line, refusal->empty() ? theme::faint : theme::error, Font::small);
  };
}

}  // namespace cueline::window
