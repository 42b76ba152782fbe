#include "master/bundle/checker_archive.h"

asm(".pushsection .rodata\n"
    ".hidden sprouts_archive, sprouts_archive_end\n"
    ".globl sprouts_archive, sprouts_archive_end\n"
    "sprouts_archive: "
#include <master/bundle/checker.tar.gz.inc>
    "sprouts_archive_end: .byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char sprouts_archive[], sprouts_archive_end[];

namespace sprouts {

std::string_view checker_archive() { return {sprouts_archive, sprouts_archive_end}; }

}  // namespace sprouts
