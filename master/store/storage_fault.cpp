#include "master/store/storage_fault.h"

#include <cerrno>
#include <cstring>

namespace sprouts {
namespace {

const char* remedy_for(int error) {
  switch (error) {
    case ENOSPC:
    case EDQUOT:
      return "The disk or your quota is full. Free some space and run the same command again; "
             "what was saved is intact";
    case EFBIG:
      return "Raise the limit on file sizes (ulimit -f) and run the same command again; "
             "what was saved is intact";
    case EROFS:
    case EACCES:
    case EPERM:
      return "The folder is read-only or not yours. Change its permissions, or use another one";
    case EMFILE:
    case ENFILE:
      return "Raise the limit on open files (ulimit -n) and run the same command again";
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case EEXIST:
    case ENAMETOOLONG:
      return "Check the path";
    default:
      return "Check the file system and run the same command again";
  }
}

}  // namespace

DamagedStore::DamagedStore(const std::filesystem::path& folder, const std::string& cause)
    : Failure(ExitCode::kStorage, "the store " + folder.string() +
                                      " is damaged: " + without_detour(cause) +
                                      ". Restore a backup, or keep all that can still be read with "
                                      "`sprouts db repair --db " +
                                      shell_word(folder.string()) + "`") {}

Failure system_fault(const std::string& action, int error) {
  return {ExitCode::kStorage, "cannot " + without_detour(action) + ": " + std::strerror(error) +
                                  ". " + remedy_for(error)};
}

Failure replaced_writer(const std::filesystem::path& folder) {
  return {ExitCode::kStorage,
          "this run has lost the store " + folder.string() +
              ": another run took it over while this one was silent, or the folder was moved. "
              "It writes nothing more; `sprouts status` shows who has the store now"};
}

std::string shell_word(const std::string& text) {
  constexpr const char* kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./,:@";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string::npos) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string without_detour(std::string message) {
  for (std::size_t at = 0; (at = message.find("/writer.", at)) != std::string::npos;) {
    const std::size_t end = message.find('/', at + 1);
    if (end != std::string::npos && message.compare(end, 3, "/..") == 0) {
      message.erase(at, end + 3 - at);
    } else {
      ++at;
    }
  }
  return message;
}

}  // namespace sprouts
