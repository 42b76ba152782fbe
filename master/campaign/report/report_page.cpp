// A report as one page: headline figures, the grid of outcomes, the charts and the ledger.
#include <algorithm>

#include "common/base/quantities.h"
#include "common/picture/position_picture.h"
#include "master/campaign/report/page_style.h"
#include "master/campaign/report/report.h"

namespace sprouts {
namespace {

Markup heading_cells(const std::vector<std::string>& names) {
  Markup cells;
  for (const std::string& name : names) cells += tag("th", {{"scope", "col"}}, name);
  return cells;
}

Markup text_cells(const std::vector<std::string>& texts) {
  Markup cells;
  for (const std::string& text : texts) cells += tag("td", {}, text);
  return cells;
}

Markup headline(const CampaignReport& report) {
  const auto figure = [](const std::string& value, const std::string& name) {
    return tag("div", {{"class", "card"}}, tag("b", {}, value) + name);
  };
  int unbroken = 0;
  int agreeing = 0;
  int checked = 0;
  for (const LedgerEntry& entry : report.results) {
    unbroken += entry.spots == unbroken + 1 ? 1 : 0;
    agreeing += report.series.conjectured(entry.spots) == entry.wins ? 1 : 0;
    checked += entry.accepted() ? 1 : 0;
  }
  const std::string solved = std::to_string(report.results.size());
  Markup figures = figure(solved, unbroken > 1 ? "solved: every n up to " + std::to_string(unbroken)
                                               : "starting positions solved");
  if (report.series.conjectured(1).has_value()) {
    figures += figure(std::to_string(agreeing) + " of " + solved, "agree with the conjecture");
  }
  figures += figure(std::to_string(checked) + " of " + solved, "accepted by the checker");
  const SeriesRuns& runs = report.runs;
  figures += figure(seconds_text(runs.totals.core_seconds),
                    "of core time in search" +
                        (runs.open_core_seconds > 0
                             ? ", with " + seconds_text(runs.open_core_seconds) + " on open targets"
                             : ""));
  figures += figure(count_text(report.facts), "facts of this play in the store");
  return tag("div", {{"id", "figures"}}, figures);
}

std::string check_words(const LedgerEntry& entry) {
  if (entry.refused()) return "REFUSED by " + entry.refused_by();
  return entry.checked ? "checked" : "not checked";
}

Markup alarm(const CampaignReport& report) {
  std::string surprises;
  std::string refusals;
  for (const LedgerEntry& entry : report.results) {
    const std::string name = " n=" + std::to_string(entry.spots);
    if (report.surprising(entry))
      surprises += name + " is a " + outcome_word(entry.wins) + " (" + check_words(entry) + ").";
    if (entry.refused())
      refusals += " The certificate of" + name + " was " + check_words(entry) + ".";
  }
  if (surprises.empty() && refusals.empty()) return {};
  return tag(
      "p", {{"id", "alarm"}, {"role", "alert"}},
      surprises.empty() ? refusals.substr(1) : "Against the conjecture:" + surprises + refusals);
}

Markup outcome_cell(const CampaignReport& report, int spots) {
  if (spots == 0) return tag("td", {});
  const auto entry = std::ranges::find(report.results, spots, &LedgerEntry::spots);
  const bool solved = entry != report.results.end();
  const auto published = report.series.published(spots);
  const auto wins = solved ? entry->wins : published;

  std::string style = "open";
  std::string letter = "?";
  if (wins) {
    style = outcome_word(wins) + (solved ? " solved" : " published");
    letter = *wins ? "W" : "L";
  }
  if (solved && entry->accepted()) letter += "✓";
  if (solved && entry->refused()) letter += "✗";
  if (solved && !published) letter += "★";
  if (solved && (report.surprising(*entry) || entry->refused())) style += " surprise";
  std::string here = solved ? outcome_word(wins) + ", " + check_words(*entry) : "not solved";
  if (report.on_the_way.contains(spots)) here += ", solved on the way to another target";
  const std::string tip = "n=" + std::to_string(spots) + ". Here: " + here + ". Conjecture: " +
                          outcome_word(report.series.conjectured(spots), "none") +
                          ". Published: " + outcome_word(published, "none") + ".";
  return tag("td", {{"class", style}, {"title", tip}, {"id", "n" + std::to_string(spots)}},
             Markup(std::to_string(spots)) + tag("b", {}, letter));
}

Markup outcome_grid(const CampaignReport& report) {
  Markup head;
  for (int column = 0; column < 6; ++column) {
    // From the second row on, where the misère conjecture has no exceptions.
    head += tag("th", {{"scope", "col"}},
                tag("div", {}, column == 0 ? "6k" : "6k+" + std::to_string(column)) +
                    outcome_word(report.series.conjectured(6 + column)));
  }
  Markup rows = tag("tr", {}, head);
  const int next = report.results.empty() ? 1 : report.results.back().spots + 1;
  for (int first = 0; first <= std::max(next, report.series.first_open()); first += 6) {
    Markup cells;
    for (int spots = first; spots < first + 6; ++spots) cells += outcome_cell(report, spots);
    rows += tag("tr", {}, cells);
  }
  const auto key = [](const char* style, const char* meaning) {
    const Markup swatch = style == nullptr ? Markup() : tag("i", {{"class", style}});
    return tag("span", {{"class", "key"}}, swatch + meaning);
  };
  const Markup keys = key("win solved", "won here") + key("loss solved", "lost here") +
                      key("published", "published only") + key("open", "open") +
                      key(nullptr, "✓ checked") + key(nullptr, "✗ refused") +
                      key(nullptr, "★ not published");
  return card(
      "outcomes", "Outcome for the first player",
      tag("p", {}, report.series.conjecture_text()) + tag("table", {}, rows) + tag("p", {}, keys));
}

Markup hard_positions(const CampaignReport& report) {
  if (report.hardest.empty()) return {};
  Markup figures;
  for (const HardPosition& hard : report.hardest) {
    const std::string cost = "at least " + count_text(hard.least_expansions, "expansion");
    figures += tag(
        "figure", {},
        picture::position_picture(hard.position) +
            tag("figcaption", {},
                tag("code", {}, to_text(hard.position)) + tag("p", {}, hard.value + ", " + cost)));
  }
  return card("hardest", "The hardest positions after the starts", tag("div", {}, figures));
}

Markup search_section(const CampaignReport& report) {
  if (report.tree.empty()) return {};
  const TreeRow& root = report.tree.front();
  const char* heading = root.on_line ? "Where the effort is going: " : "Where the effort went: ";
  return card("tree", heading + root.name, tree_picture(report.tree));
}

Markup outlook_table(const CampaignReport& report) {
  if (report.outlook.empty()) return {};
  Markup rows = tag("tr", {}, heading_cells(estimate_headings()) + heading_cells({"basis"}));
  for (const CostEstimate& estimate : report.outlook)
    rows += tag("tr", {}, text_cells(estimate_cells(estimate)) + tag("td", {}, estimate.basis));
  return card("outlook", "Estimate of what is left, on one core", tag("table", {}, rows));
}

std::string cost_words(const LedgerEntry& entry) {
  if (entry.imported) return "imported";
  return (entry.outlined ? "by outline: " : "") + count_text(entry.expansions);
}

Markup ledger_table(const CampaignReport& report) {
  if (report.ledger().empty()) return {};
  const Markup head = heading_cells({"n", "Outcome", "Winning move", "Conjecture", "Published",
                                     "Expansions", "Core-seconds", "CPU seconds", "Proof nimbers",
                                     "Certificate", "SHA-256 of the checked certificate"});
  Markup rows = tag("tr", {}, head);
  for (const LedgerEntry& entry : report.ledger()) {
    Markup cells = text_cells({std::to_string(entry.spots), outcome_word(entry.wins),
                               report.opening(entry.spots, "–"),
                               outcome_word(report.series.conjectured(entry.spots), "–"),
                               outcome_word(report.series.published(entry.spots), "–"),
                               cost_words(entry), rounded_text(entry.core_seconds),
                               entry.cpu_seconds > 0 ? rounded_text(entry.cpu_seconds) : "–",
                               entry.checked ? count_text(entry.proof_nimbers) : "–",
                               entry.checked ? bytes_text(entry.certificate_bytes) : "–"});
    cells += tag(
        "td", {},
        entry.accepted() ? tag("code", {}, entry.certificate_sha256) : Markup(check_words(entry)));
    rows += tag("tr", {{"class", report.surprising(entry) || entry.refused() ? "surprise" : ""}},
                cells);
  }
  return card("ledger", "Ledger", tag("table", {}, rows));
}

}  // namespace

std::string report_page(const CampaignReport& report) {
  const std::string title = "Sprouts: " + report.series.title();
  const Markup body =
      tag("h1", {}, title) +
      tag("p", {{"id", "source"}},
          "From the store " + report.store_name + ", after " +
              count_text(report.runs.totals.legs, "leg") + " and " +
              seconds_text(report.runs.totals.seconds) + " of search in this game.") +
      alarm(report) + headline(report) +
      tag("main", {},
          outcome_grid(report) + report_charts(report) + search_section(report) +
              outlook_table(report) + hard_positions(report) + ledger_table(report));
  return html_page(title, kPageStyle, body);
}

}  // namespace sprouts
