// The SHA-256 of a text, which binds the two readings, and the receipts, to one text.
#pragma once

#include <openssl/evp.h>

#include <memory>
#include <string>
#include <string_view>

namespace sprouts::checker {

class Digester {
 public:
  Digester();

  void add(std::string_view text);
  // Once, after all the text. In hexadecimal.
  std::string finish();

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace sprouts::checker
