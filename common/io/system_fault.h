// What the system refused, in words: the cause, then the remedy.
#pragma once

#include <string>

#include "common/base/failure.h"

namespace sprouts {

// `action` completes "cannot ...". `error` is an errno.
Failure system_fault(const std::string& action, int error);

}  // namespace sprouts
