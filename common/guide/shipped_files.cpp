#include "common/guide/shipped_files.h"

// The assembler copies the files. As literals, they would take the compiler much time and memory.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    ".hidden sprouts_model, sprouts_outlines, sprouts_shipped_end\n"
    ".globl sprouts_model, sprouts_outlines, sprouts_shipped_end\n"
    "sprouts_model: " SPROUTS_EMBED_MODEL
    "\n"
    "sprouts_outlines: " SPROUTS_EMBED_OUTLINES
    "\n"
    "sprouts_shipped_end: .byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char sprouts_model[], sprouts_outlines[],
    sprouts_shipped_end[];

namespace sprouts {

std::string_view shipped_model_file() { return {sprouts_model, sprouts_outlines}; }
std::string_view shipped_outline_files() { return {sprouts_outlines, sprouts_shipped_end}; }

}  // namespace sprouts
