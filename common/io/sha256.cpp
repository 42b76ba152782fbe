#include "common/io/sha256.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <vector>

#include "common/base/text.h"
#include "common/io/descriptor.h"
#include "common/io/system_fault.h"

namespace sprouts {
namespace {

void require_sha256(bool done) {
  if (!done) throw Failure(ExitCode::kInternal, "OpenSSL cannot compute SHA-256");
}

}  // namespace

Sha256::Sha256() : state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require_sha256(state_ && EVP_DigestInit_ex(state_.get(), EVP_sha256(), nullptr) == 1);
}

void Sha256::add(std::string_view bytes) {
  require_sha256(EVP_DigestUpdate(state_.get(), bytes.data(), bytes.size()) == 1);
}

std::string Sha256::finish() {
  std::array<unsigned char, 32> digest{};
  require_sha256(EVP_DigestFinal_ex(state_.get(), digest.data(), nullptr) == 1);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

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
