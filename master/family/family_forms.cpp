#include "master/family/family_forms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/base/quantities.h"
#include "common/game/notation.h"
#include "common/picture/markup.h"

namespace sprouts {
namespace {

constexpr const char* kFamilyStyle = R"(
body { margin: 20px; color: #1c2430; background: #fff; font: 14px/1.4 system-ui, sans-serif; }
h1 { font-size: 20px; overflow-wrap: anywhere; }
div { overflow-x: auto; margin: 12px 0; }
table { border-spacing: 2px; font-variant-numeric: tabular-nums; }
caption { text-align: left; }
th { color: #5a6575; font-weight: 500; padding: 0 4px; white-space: nowrap; }
td { min-width: 26px; padding: 3px; text-align: center; border-radius: 3px; white-space: nowrap;
  print-color-adjust: exact; -webkit-print-color-adjust: exact; }
.open { border: 1px dashed #5a6575; color: #5a6575; }
.exception { outline: 2px solid #c4122f; font-weight: 700; }
@media print { div { overflow: visible; } }
)";
// From light to dark, so the order shows without colour too.
constexpr std::array kHeat{"#fff7d6", "#d3eeb3", "#97d6b9", "#5fc0c0",
                           "#2b8cbe", "#225ea8", "#253494", "#081d58"};
constexpr int kFirstDark = 4;

std::string value_text(const Family& family, int value) {
  if (family.play == Play::kNormal) return std::to_string(value);
  return value == 0 ? "L" : "W";
}

std::string cell_text(const Family& family, const FamilyMember& member) {
  if (const std::optional<int> value = family.value_of(member)) return value_text(family, *value);
  const std::vector<int>& nots = member.answer.not_nimbers;
  return nots.empty() ? "?" : fmt::format("!{}", fmt::join(nots, ","));
}

// The last parameter runs across, and the one before it down. A third gives a grid for each value.
struct Grid {
  std::string caption;
  std::vector<std::string> headings;
  struct Row {
    std::string heading;
    std::size_t first_member;
  };
  std::vector<Row> rows;
};

std::vector<Grid> grids_of(const Family& family) {
  const std::vector<Parameter>& parameters = family.parameters;
  const Parameter& across = parameters.back();
  const Parameter* down = parameters.size() > 1 ? &parameters[parameters.size() - 2] : nullptr;
  std::vector<Grid> grids;
  for (std::size_t first = 0; first < family.members.size(); first += across.values.size()) {
    const std::vector<int>& own = family.members[first].parameters;
    if (down == nullptr || own[own.size() - 2] == down->values.front()) {
      Grid& grid = grids.emplace_back();
      if (own.size() == 3) grid.caption = fmt::format("{}={}", parameters[0].name, own[0]);
      grid.headings.push_back(down == nullptr ? across.name : down->name + " \\ " + across.name);
      for (const int value : across.values) grid.headings.push_back(std::to_string(value));
    }
    grids.back().rows.push_back(
        {down == nullptr ? "" : std::to_string(own[own.size() - 2]), first});
  }
  return grids;
}

std::string family_title(const Family& family) {
  return (family.play == Play::kNormal ? "Nimbers of " : "Misère outcomes of ") +
         printable(family.pattern);
}

std::vector<std::string> remarks_on(const Family& family, std::span<const Period> periods) {
  std::vector<std::string> remarks;
  const auto open = std::ranges::count_if(
      family.members, [&](const FamilyMember& member) { return !family.value_of(member); });
  if (open > 0) {
    remarks.push_back(fmt::format(
        "Open: {} of {}. A ? says that nothing is known{}.", count_text(open),
        count_text(family.members.size(), "member"),
        family.play == Play::kNormal ? ", and !0,1 that the nimber is neither 0 nor 1" : ""));
  }
  for (std::size_t index = 0; index < periods.size(); ++index) {
    const Period& period = periods[index];
    const std::string& name = family.parameters[index].name;
    if (period.length == 0) {
      remarks.push_back("Along " + name + ", the known values show no period.");
      continue;
    }
    std::string text = fmt::format(
        "Along {0}, the known values show a period of {1} from {0}={2}, with {3}", name,
        period.length, period.from,
        period.exceptions.empty() ? "no exception"
                                  : count_text(period.exceptions.size(), "exception") + ":");
    for (const Period::Exception& exception : period.exceptions) {
      const FamilyMember& member = family.members[exception.member];
      text +=
          fmt::format("{} {} has {} for {}", text.back() == ':' ? "" : ";", family.name_of(member),
                      cell_text(family, member), value_text(family, exception.expected));
    }
    remarks.push_back(text + '.');
  }
  remarks.emplace_back("A period is an observation, and no proof.");
  return remarks;
}

Markup heat_cell(const Family& family, const FamilyMember& member, bool is_exception) {
  const std::string title = family.name_of(member) + ": " + member.position;
  const std::optional<int> value = family.value_of(member);
  if (!value) return tag("td", {{"class", "open"}, {"title", title}}, cell_text(family, member));
  const int heat =
      std::min<int>(*value * (family.play == Play::kMisere ? kFirstDark : 1), kHeat.size() - 1);
  const std::string style =
      fmt::format("background:{}{}", kHeat[heat], heat >= kFirstDark ? ";color:#fff" : "");
  return tag("td",
             {{"class", is_exception ? "exception" : "known"}, {"style", style}, {"title", title}},
             cell_text(family, member));
}

std::string csv_heading(const Family& family) {
  std::string text = "position,";
  for (const Parameter& parameter : family.parameters) text += parameter.name + ',';
  return text + (family.play == Play::kNormal ? "outcome,nimber,not_nimbers\n" : "outcome\n");
}

// Canonical text has no comma, no quote, and no sign that begins a formula.
std::string csv_start(const FamilyMember& member) {
  return fmt::format("{},{},", to_text(read_position(member.position)),
                     fmt::join(member.parameters, ","));
}

// Whether the pattern gives the position of the first row.
bool is_csv_of(const EarlierFile& file, const Family& family) {
  if (!file.head.starts_with(csv_heading(family))) return false;
  std::vector<Parameter> parameters = family.parameters;
  std::string_view row = file.line(1);
  for (Parameter& parameter : parameters) {
    row.remove_prefix(std::min(row.find(',') + 1, row.size()));
    parameter.values = {read_int(row.substr(0, row.find(',')), 0, INT32_MAX / 10'000)};
  }
  return file.line(1).starts_with(
      csv_start(Family(family.pattern, parameters, family.play).members[0]));
}

}  // namespace

std::string family_text(const Family& family, std::span<const Period> periods) {
  std::string text = family_title(family) + '\n';
  for (const Grid& grid : grids_of(family)) {
    std::vector<std::vector<std::string>> lines{grid.headings};
    for (const Grid::Row& row : grid.rows) {
      lines.push_back({row.heading});
      for (std::size_t column = 1; column < grid.headings.size(); ++column)
        lines.back().push_back(cell_text(family, family.members[row.first_member + column - 1]));
    }
    std::vector<std::size_t> widths(grid.headings.size(), 2);
    for (const auto& line : lines) {
      for (std::size_t column = 0; column < line.size(); ++column)
        widths[column] = std::max(widths[column], line[column].size());
    }
    text += grid.caption.empty() ? "\n" : '\n' + grid.caption + '\n';
    for (const auto& line : lines) {
      for (std::size_t column = 0; column < line.size(); ++column)
        text += fmt::format("{:>{}}{}", line[column], widths[column], column == 0 ? " | " : " ");
      text.back() = '\n';
    }
  }
  return fmt::format("{}\n{}", text, fmt::join(remarks_on(family, periods), "\n"));
}

std::string family_page(const Family& family, std::span<const Period> periods) {
  std::vector<bool> is_exception(family.members.size());
  for (const Period& period : periods) {
    for (const Period::Exception& exception : period.exceptions)
      is_exception[exception.member] = true;
  }
  Markup body = tag("h1", {}, family_title(family));
  for (const Grid& grid : grids_of(family)) {
    Markup headings;
    for (const std::string& heading : grid.headings) headings += tag("th", {}, heading);
    Markup table = tag("caption", {}, grid.caption) + tag("tr", {}, headings);
    for (const Grid::Row& row : grid.rows) {
      Markup cells = tag("th", {}, row.heading);
      for (std::size_t at = row.first_member; at + 1 < row.first_member + grid.headings.size();
           ++at)
        cells += heat_cell(family, family.members[at], is_exception[at]);
      table += tag("tr", {}, cells);
    }
    body += tag("div", {}, tag("table", {}, table));
  }
  for (const std::string& remark : remarks_on(family, periods)) body += tag("p", {}, remark);
  return html_page(family_title(family), kFamilyStyle, body);
}

std::string family_csv(const Family& family) {
  std::string text = csv_heading(family);
  for (const FamilyMember& member : family.members) {
    const Answer& answer = member.answer;
    text += csv_start(member) + outcome_name(answer.outcome);
    if (family.play == Play::kNormal) {
      text += fmt::format(",{},{}", answer.nimber ? std::to_string(*answer.nimber) : "",
                          fmt::join(answer.not_nimbers, " "));
    }
    text += '\n';
  }
  return text;
}

Replacement family_replacement(const Family& family) {
  return {"the values of the same family", [&family](const EarlierFile& file) {
            const std::string title = tag("title", {}, family_title(family)).html();
            return file.head.starts_with("<!DOCTYPE html>")
                       ? file.head.find(title) != file.head.npos
                       : is_csv_of(file, family);
          }};
}

}  // namespace sprouts
