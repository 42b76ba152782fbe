#include "common/io/system_fault.h"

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

Failure system_fault(const std::string& action, int error) {
  if (error == EPIPE)
    return {ExitCode::kStopped, "stopped: cannot " + action + ", because its reader has gone"};
  return {ExitCode::kStorage,
          "cannot " + action + ": " + std::strerror(error) + ". " + remedy_for(error)};
}

}  // namespace sprouts
