// How a command declares its arguments. Only command_line.cpp sees CLI11.
//
// The variables that are bound here must outlive the parse, so a command keeps them in a struct
// that its action shares.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/base/failure.h"

namespace sprouts {

// A handle on the program or on one of its commands. Copies refer to the same one.
class CommandLine {
 public:
  // Takes an argument's text, and throws Failure to refuse it.
  using Reader = std::function<void(const std::string&)>;

  // A name that begins with '-' is an option, such as "-o,--output"; any other is positional.
  struct Argument {
    std::string name;
    std::string value_name;
    std::string help;
    bool required = false;
  };

  CommandLine(const std::string& name, const std::string& summary, const std::string& version,
              const std::string& footer);

  // `examples` has one a line, and ends the command's --help.
  CommandLine command(const std::string& name, const std::string& summary,
                      const std::string& examples = {});
  void on_run(std::function<ExitCode()> action);

  void flag(const std::string& name, bool& value, const std::string& help);
  void flag(const std::string& name, const std::string& help, std::function<void()> action);
  void argument(const Argument& argument, Reader read);
  // Sets `value` to what `read` makes of the text.
  void parsed(const Argument& argument, auto& value, auto read) {
    this->argument(argument, [&value, read](const std::string& text) { value = read(text); });
  }
  void text(const Argument& argument, auto& value) { parsed(argument, value, std::identity()); }
  // An option that may be repeated, or a positional argument that takes all that are left.
  void repeated(const Argument& argument, Reader read);
  void texts(const Argument& argument, std::vector<std::string>& values);
  // A decimal number from `least` to `most`.
  void number(const Argument& argument, int& value, int least, int most);
  void number(const Argument& argument, std::uint64_t& value, std::uint64_t least,
              std::uint64_t most);

  // Lets `declare` add the last options to the program, and to each command that one of the words
  // names. To declare them on every command would take longer than a small search.
  void everywhere(const std::string& heading, std::span<char* const> words,
                  const std::function<void(CommandLine&)>& declare);

  // Parses, then runs the chosen command or prints the help. Bad arguments throw Failure.
  ExitCode run(int argc, const char* const* argv);

 private:
  struct Tree;
  struct Node;
  CommandLine(std::shared_ptr<Tree> tree, Node* node) : tree_(std::move(tree)), node_(node) {}

  std::shared_ptr<Tree> tree_;
  Node* node_;
};

}  // namespace sprouts
