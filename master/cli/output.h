// Results, on standard output.
#pragma once

#include <string>
#include <string_view>

namespace sprouts {

// Writes the text and a newline at once, so that a killed run has lost no result. A failed write
// throws Failure with kStorage.
void print_line(std::string_view text);

// A user's text, made safe for one line of a message: control bytes escaped, long text cut.
std::string printable(std::string_view text);
std::string in_quotes(std::string_view text);

}  // namespace sprouts
