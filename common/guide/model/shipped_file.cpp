#include "common/guide/model/shipped_file.h"

// The assembler copies the file. As a literal, it would take the compiler much time and memory.
asm("/* " SPROUTS_SHIPPED_HASH
    " */\n"
    ".pushsection .rodata\n"
    ".balign 64\n"
    ".hidden sprouts_shipped_begin, sprouts_shipped_end\n"
    ".globl sprouts_shipped_begin, sprouts_shipped_end\n"
    "sprouts_shipped_begin: .incbin \"" SPROUTS_SHIPPED_MODEL
    "\"\n"
    "sprouts_shipped_end: .byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char sprouts_shipped_begin[], sprouts_shipped_end[];

namespace sprouts {

std::string_view shipped_model_file() { return {sprouts_shipped_begin, sprouts_shipped_end}; }

}  // namespace sprouts
