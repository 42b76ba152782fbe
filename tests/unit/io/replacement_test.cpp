#include "common/io/replacement.h"

#include "common/base/failure.h"
#include "common/io/files.h"
#include "common/io/output_file.h"
#include "tests/support/test_paths.h"

namespace sprouts {
namespace {

const Replacement kOfPoem("a poem", [](const EarlierFile& file) { return file.line(1) == "poem"; });

// Returns the refusal, if there is one.
std::string try_writing(const std::filesystem::path& path, const std::string& text,
                        const Replacement& rule = kOfPoem) try {
  OutputFile::require_writable(path, rule);
  OutputFile file(path, rule);
  file.write(text);
  file.commit();
  return {};
} catch (const Failure& failure) {
  CHECK(failure.code() == ExitCode::kBadInput);
  return failure.what();
}

}  // namespace

TEST_CASE("an output replaces its own kind, compressed or not, and another only by force") {
  const test::TempFolder folder;
  for (const char* name : {"a", "a.gz", "a.xz", "a.zst"}) {
    const auto path = folder.path() / name;
    write_file(path, "");
    CHECK(try_writing(path, "first\r\npoem\r\n" + std::string(100'000, 'x')).empty());
    CHECK(try_writing(path, "sprouts-certificate 1\nclaim 0*3 win\n").empty());
    const auto kept = read_file(path);
    CHECK(try_writing(path, "third\npoem\n")
              .ends_with("is a certificate that claims '0*3 win', not a poem; give another name, "
                         "or --force to replace it"));
    CHECK(read_file(path) == kept);
    CHECK(try_writing(path, "third\npoem\n", kOfPoem.forced(true)).empty());
    CHECK(read_file(path) != kept);
  }
  CHECK(try_writing("/dev/null", "anything").empty());
}

TEST_CASE("a file that cannot be unpacked or understood is kept") {
  const test::TempFolder folder;
  const auto path = folder.path() / "a";
  write_file(path, "\x1f\x8b\x08 damaged gzip data");
  CHECK(try_writing(path, "new").find("cannot be read") != std::string::npos);
  write_file(path, "notes\n");
  const Replacement puzzled(
      "a poem", [](const EarlierFile&) -> bool { throw Failure(ExitCode::kBadInput, "no rhyme"); });
  CHECK(try_writing(path, "new", puzzled).find("begins 'notes'") != std::string::npos);
}

TEST_CASE("an input is kept by whatever path, also by force") {
  const test::TempFolder folder;
  const auto inner = folder.path() / "inner";
  make_folder(inner);
  write_file(inner / "a", "old\npoem\n");
  std::filesystem::create_symlink(inner / "a", folder.path() / "soft");
  std::filesystem::create_hard_link(inner / "a", folder.path() / "hard");
  for (const auto& input : {inner / "a", inner, folder.path() / "soft"}) {
    const Replacement rule = kOfPoem.reading("0*3").reading(input).forced(true);
    for (const char* name : {"inner/a", "inner/../inner/a", "soft", "hard"})
      CHECK(try_writing(folder.path() / name, "new", rule).find("an input") != std::string::npos);
  }
  CHECK(read_file(inner / "a") == "old\npoem\n");
}

TEST_CASE("a file that appears while the output is written is kept") {
  const test::TempFolder folder;
  OutputFile file(folder.path() / "a", kOfPoem);
  file.write("new\npoem\n");
  write_file(folder.path() / "a", "notes");
  CHECK_THROWS_AS(file.commit(), Failure);
  CHECK(read_file(folder.path() / "a") == "notes");
}

}  // namespace sprouts
