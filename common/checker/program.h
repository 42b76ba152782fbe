// sprouts-check as a function: it prints the verdict and returns the exit code.
#pragma once

#include <ostream>
#include <span>
#include <string>

namespace sprouts::checker {

int run_program(std::span<const std::string> arguments, std::ostream& out, std::ostream& err);

}  // namespace sprouts::checker
