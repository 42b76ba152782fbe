#include "common/checker/digester.h"

#include <array>
#include <stdexcept>

namespace sprouts::checker {
namespace {

// A failure that went unseen would give every text the same name.
void require_sha256(int status) {
  if (status != 1) throw std::runtime_error("OpenSSL cannot compute SHA-256");
}

}  // namespace

Digester::Digester() {
  if (!state_) throw std::bad_alloc();
  require_sha256(EVP_DigestInit_ex(state_.get(), EVP_sha256(), nullptr));
}

void Digester::add(std::string_view text) {
  require_sha256(EVP_DigestUpdate(state_.get(), text.data(), text.size()));
}

std::string Digester::finish() {
  std::array<unsigned char, 32> bytes{};
  require_sha256(EVP_DigestFinal_ex(state_.get(), bytes.data(), nullptr));
  std::string text;
  for (const unsigned char byte : bytes) {
    for (const int digit : {byte >> 4, byte & 15}) text += "0123456789abcdef"[digit];
  }
  return text;
}

}  // namespace sprouts::checker
