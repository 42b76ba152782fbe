// Which files a report goes to, by the names that the user gave, and what it may replace there.
#include <algorithm>

#include "common/io/output_file.h"
#include "master/campaign/report/report.h"

namespace sprouts {
namespace {

namespace fs = std::filesystem;

void require_format(const fs::path& file, const char* own) {
  constexpr std::array kFormats{".csv", ".doc",  ".docx", ".eps", ".gif",  ".htm", ".html", ".jpeg",
                                ".jpg", ".json", ".md",   ".ods", ".odt",  ".pdf", ".png",  ".ps",
                                ".rtf", ".svg",  ".tex",  ".tsv", ".webp", ".xls", ".xlsx", ".xml"};
  const std::string extension = content_extension(file);
  if (extension.starts_with(own)) return;
  // CSV is plain text, and a page is not.
  if (std::ranges::count(kFormats, extension) == 0 &&
      (extension != ".txt" || std::string_view(own) == ".csv"))
    return;
  throw Failure(ExitCode::kBadInput, "cannot write " + in_quotes(file.string()) +
                                         " as its name says: the page is .html, and the ledger "
                                         ".csv. A browser can print the page as PDF");
}

}  // namespace

ReportFiles report_files(const fs::path& output, const std::optional<std::string>& csv) {
  if (content_extension(output) == ".csv" && !csv) return {std::nullopt, output};
  require_format(output, ".htm");
  if (csv) {
    require_format(*csv, ".csv");
    if (fs::weakly_canonical(fs::absolute(*csv)) == fs::weakly_canonical(fs::absolute(output))) {
      throw Failure(ExitCode::kBadInput, "the page and the CSV need different files");
    }
    return {output, *csv};
  }
  if (!lower_case(output.extension().string()).starts_with(".htm")) return {output, std::nullopt};
  return {output, fs::path(output).replace_extension(".csv")};
}

Replacement replacing_report_page() {
  return {"a report", [](const EarlierFile& file) {
            return file.head.starts_with("<!DOCTYPE html>") &&
                   file.head.find("<p id=\"source\">From the store ") != std::string::npos;
          }};
}

Replacement replacing_report_csv() {
  return {"the CSV of a report, which goes beside the page or to --csv",
          [](const EarlierFile& file) {
            return file.head.starts_with("spots,outcome,conjecture,matches_conjecture,");
          }};
}

}  // namespace sprouts
