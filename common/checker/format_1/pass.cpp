#include "common/checker/format_1/pass.h"

#include "common/checker/format_1/strict_line.h"

namespace sprouts::checker {
namespace {

constexpr std::size_t kBatchLines = 256;
// The decoder's window for ordinary levels of compression.
constexpr std::uint64_t kUsualWindowBytes = 9 << 20;

}  // namespace

Pass::Pass(const Settings& settings)
    : settings_(settings),
      crew_(settings.threads),
      file_(settings.path, kUsualWindowBytes + settings.memory_bytes / 3),
      source_(file_) {
  try {
    read_header();
  } catch (const Refusal& refusal) {
    blame(refusal);
  }
}

std::uint64_t Pass::extra_window_bytes() const {
  return std::max(file_.window_bytes(), kUsualWindowBytes) - kUsualWindowBytes;
}

// A line that cannot be read may be the work of damage, which is then the cause to name.
void Pass::blame(const Refusal& refusal) {
  if (refusal.kind == Refusal::kUnreadable && refusal.line > 0) file_.look_for_damage();
  throw refusal;
}

void Pass::read_header() {
  const std::string expected =
      "expected \"sprouts-certificate 1\", in ASCII or UTF-8, plain or in zstd, gzip or xz";
  std::string_view line;
  try {
    line = next_header_line();
  } catch (const Refusal& refusal) {
    // A file of another kind need not have lines at all.
    throw refusal.line == 1 ? Refusal(refusal.kind, expected, 1) : refusal;
  }
  if (line != "sprouts-certificate 1") {
    throw Refusal(
        Refusal::kUnreadable,
        line.starts_with("sprouts-certificate ")
            ? "this program reads only versions 1 and 2 of the format, and 2 only as written"
            : expected,
        header_.number());
  }
  line = next_header_line();
  try {
    expect(line.starts_with("claim "), "expected a claim");
    make_strict(line, false, claim_);
    Position position;
    read_position(Line(claim_, misere()).left, false, position);
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.kind, refusal.what(), header_.number());
  }
}

std::string_view Pass::next_header_line() {
  while (source_.read(header_, 1)) {
    if (header_.next()) return header_.line();
  }
  throw Refusal(Refusal::kUnreadable, "the file ends before its claim");
}

std::string Pass::run(const char* name, const std::function<void(Batch&)>& work) {
  const auto blamed = [&] {
    Batch batch;
    try {
      work(batch);
    } catch (const Refusal& refusal) {
      fail(refusal.kind == Refusal::kStorage ? 0 : batch.number(), refusal);
    }
  };
  try {
    crew_.run(blamed, [&] {
      const std::scoped_lock lock(mutex_);
      settings_.progress(name, source_.lines_read(), file_.fraction_read());
    });
  } catch (const Refusal& refusal) {
    blame(refusal);
  }
  return source_.finish();
}

bool Pass::next(Batch& batch) {
  const std::scoped_lock lock(mutex_);
  // Noted before the lock is given up, so that no other thread goes on with a broken source.
  try {
    return source_.lines_read() < crew_.failed_task() && source_.read(batch, kBatchLines);
  } catch (const Refusal& refusal) {
    crew_.fail(source_.lines_read(), refusal);
  } catch (const std::bad_alloc&) {
    crew_.fail(0, out_of_memory());
  }
  return false;
}

void Pass::fail(LineNumber line, const Refusal& refusal) {
  crew_.fail(line, Refusal(refusal.kind, refusal.what(), line));
}

}  // namespace sprouts::checker
