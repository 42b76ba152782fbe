// SHA-256, in the 64 digits that sha256sum prints.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

struct evp_md_ctx_st;

namespace sprouts {

class Sha256 {
 public:
  Sha256();
  void add(std::string_view bytes);
  // Once, after all the bytes.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> state_;
};

std::string sha256_of_bytes(std::string_view bytes);
// Nothing once `stop` returns true. A file that cannot be read throws Failure.
std::optional<std::string> sha256_of_file(const std::filesystem::path& file,
                                          const std::function<bool()>& stop);

}  // namespace sprouts
