#include "common/io/sha256.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <memory>
#include <vector>

#include "common/base/text.h"
#include "common/io/descriptor.h"
#include "common/io/system_fault.h"

namespace sprouts {
namespace {

class Sha256 {
 public:
  Sha256() { require(hash_ && EVP_DigestInit_ex(hash_.get(), EVP_sha256(), nullptr) == 1); }

  void add(std::string_view bytes) {
    require(EVP_DigestUpdate(hash_.get(), bytes.data(), bytes.size()) == 1);
  }
  std::string finish() {
    std::array<unsigned char, 32> digest{};
    require(EVP_DigestFinal_ex(hash_.get(), digest.data(), nullptr) == 1);
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  static void require(bool done) {
    if (!done) throw Failure(ExitCode::kInternal, "OpenSSL cannot compute SHA-256");
  }

  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> hash_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

std::string sha256_of_bytes(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

std::optional<std::string> sha256_of_file(const std::filesystem::path& file,
                                          const std::function<bool()>& stop) {
  Sha256 hash;
  std::vector<char> chunk(std::size_t{1} << 18);
  const Descriptor descriptor(file, O_RDONLY);
  for (ssize_t count = 1; count != 0;) {
    count = descriptor.is_open() ? read(descriptor.id(), chunk.data(), chunk.size()) : -1;
    if (const int error = errno; count < 0)
      throw system_fault("read " + printable(file.string()), error);
    if (stop()) return std::nullopt;
    hash.add({chunk.data(), static_cast<std::size_t>(count)});
  }
  return hash.finish();
}

}  // namespace sprouts
