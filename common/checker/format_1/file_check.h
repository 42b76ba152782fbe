// Checks a certificate of format 1, by cutting it into segments for the kernel.
//
// A first pass indexes the facts. The lemmas then make one segment. In a second pass each thread
// puts the lines that it takes into a segment of its own, which is given the lemmas, and from the
// index whatever else those lines cite. The links hold every given line against the file's.
#pragma once

#include "common/checker/settings.h"

namespace sprouts::checker {

Summary check_file(const Settings& settings);

}  // namespace sprouts::checker
