#include "master/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <deque>
#include <iostream>

#include "common/base/quantities.h"
#include "common/base/text.h"

namespace sprouts {

struct CommandLine::Node {
  CLI::App* app = nullptr;
  std::string path;  // As typed: "sprouts db import".
  std::string commands;
  std::string footer;  // CLI11 would run its lines together as one paragraph.
  std::function<ExitCode()> action;
};

struct CommandLine::Tree {
  CLI::App root;
  std::deque<Node> nodes;  // Parents before children.

  Node& chosen() {
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
      if (node->app->parsed()) return *node;
    }
    return nodes.front();
  }
};

namespace {

std::string indented(const std::string& lines) {
  std::string result = "  ";
  for (const char c : lines) result += c == '\n' ? std::string("\n  ") : std::string(1, c);
  return result;
}

}  // namespace

CommandLine::CommandLine(const std::string& name, const std::string& summary,
                         const std::string& version, const std::string& footer)
    : tree_(std::make_shared<Tree>()), node_(&tree_->nodes.emplace_back()) {
  CLI::App& root = tree_->root;
  root.name(name)->description(summary);
  root.set_version_flag("--version", name + " " + version, "Print the version and exit");
  root.require_subcommand(0, 1);
  // Job scripts append options to override those of a template.
  root.option_defaults()->take_last();
  // What is left over is refused in run, with a better message.
  root.allow_extras();
  node_->app = &root;
  node_->path = name;
  node_->footer = footer;
}

CommandLine CommandLine::command(const std::string& name, const std::string& summary,
                                 const std::string& examples) {
  Node& child = tree_->nodes.emplace_back();
  child.app = node_->app->add_subcommand(name, summary);
  if (!examples.empty()) child.footer = "Examples:\n" + indented(examples);
  child.path = node_->path + " " + name;
  node_->commands += (node_->commands.empty() ? "" : ", ") + name;
  return {tree_, &child};
}

void CommandLine::on_run(std::function<ExitCode()> action) { node_->action = std::move(action); }

void CommandLine::flag(const std::string& name, bool& value, const std::string& help) {
  flag(name, help, [&value] { value = true; });
}

void CommandLine::flag(const std::string& name, const std::string& help,
                       std::function<void()> action) {
  CLI::Option* option = node_->app->add_flag_callback(name, std::move(action), help);
  option->trigger_on_parse();  // So that the last of two opposite flags counts.
}

void CommandLine::argument(const Argument& argument, Reader read) {
  const bool positional = argument.name.front() != '-';
  const auto callback = [read = std::move(read), name = argument.name,
                         positional](const CLI::results_t& texts) {
    try {
      for (const std::string& text : texts) read(text);
    } catch (const Failure& failure) {
      if (positional) throw;
      throw Failure(failure.code(), name + ": " + failure.what());
    }
    return true;
  };
  CLI::Option* option = node_->app->add_option(argument.name, callback, argument.help);
  option->type_name(argument.value_name)->required(argument.required);
}

void CommandLine::repeated(const Argument& argument, Reader read) {
  this->argument(argument, std::move(read));
  CLI::Option* option = node_->app->get_options().back()->take_all();
  if (argument.name.front() != '-') option->expected(1, -1)->allow_extra_args();
}

void CommandLine::texts(const Argument& argument, std::vector<std::string>& values) {
  repeated(argument, [&values](const std::string& text) { values.push_back(text); });
}

void CommandLine::number(const Argument& argument, int& value, int least, int most) {
  parsed(argument, value, [=](const std::string& text) { return read_int(text, least, most); });
}

void CommandLine::number(const Argument& argument, std::uint64_t& value, std::uint64_t least,
                         std::uint64_t most) {
  parsed(argument, value, [=](const std::string& text) { return read_count(text, least, most); });
}

void CommandLine::everywhere(const std::string& heading, std::span<char* const> words,
                             const std::function<void(CommandLine&)>& declare) {
  for (Node& node : tree_->nodes) {
    if (node.app != &tree_->root && std::ranges::count(words, node.app->get_name()) == 0) continue;
    node.app->option_defaults()->group(heading);
    CommandLine line(tree_, &node);
    declare(line);
  }
}

ExitCode CommandLine::run(int argc, const char* const* argv) {
  const auto refuse = [this](const std::string& cause) {
    return Failure(ExitCode::kBadInput, cause + " (see `" + tree_->chosen().path + " --help`)");
  };
  std::string fault;
  try {
    tree_->root.parse(argc, argv);
  } catch (const CLI::CallForHelp& request) {
    tree_->root.exit(request);
    if (!tree_->chosen().footer.empty()) std::cout << tree_->chosen().footer << '\n';
    return ExitCode::kDone;
  } catch (const CLI::Success& request) {
    tree_->root.exit(request);
    return ExitCode::kDone;
  } catch (const CLI::ParseError& error) {
    fault = printable(error.what());
  }
  const Node& node = tree_->chosen();
  for (const std::string& extra : tree_->root.remaining(true)) {
    if (extra == "--") continue;
    if (extra.starts_with('-')) throw refuse("unknown option " + in_quotes(extra));
    if (node.action) throw refuse("unexpected argument " + in_quotes(extra));
    throw refuse("unknown command " + in_quotes(extra) + "; there are " + node.commands);
  }
  if (!fault.empty()) throw refuse(fault);
  if (!node.action) throw refuse("name a command: " + node.commands);
  return node.action();
}

}  // namespace sprouts
