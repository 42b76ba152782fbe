#include <iostream>
#include <vector>

#include "common/checker/program.h"

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  return sprouts::checker::run_program(arguments, std::cout, std::cerr);
}
