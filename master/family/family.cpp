#include "master/family/family.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <regex>

#include "common/base/quantities.h"
#include "common/game/games.h"
#include "common/game/surface/surface_game.h"

namespace sprouts {
namespace {

constexpr int kMostValue = 100'000;
constexpr std::size_t kMostNameBytes = 32;
constexpr const char* kName = "[A-Za-z][A-Za-z0-9_]*";

[[noreturn]] void refuse_family(const std::string& cause) {
  throw Failure(ExitCode::kBadInput, cause);
}

// Some text, and then factor * parameter + offset.
struct Term {
  std::string before;
  std::size_t parameter;
  int factor;
  int offset;
};

// Takes the terms off the front of the pattern.
std::vector<Term> take_terms(std::string_view& pattern, std::span<const Parameter> parameters) {
  static const std::regex form(
      fmt::format(R"( *(?:(\d{{1,4}}) *\*? *)?({}) *(?:([-+]) *(\d{{1,4}}))? *)", kName));
  std::vector<Term> terms;
  for (std::size_t open = 0; (open = pattern.find('{')) != pattern.npos;) {
    const std::size_t close = pattern.find('}', open);
    const std::string inside(pattern.substr(open + 1, close - open - 1));
    std::smatch parts;
    if (close == pattern.npos || inside.size() > 2 * kMostNameBytes ||
        !std::regex_match(inside, parts, form))
      refuse_family(in_quotes("{" + inside) + " is not closed, or not like {a} or {3*a+1}");
    const auto named = std::ranges::find(parameters, parts.str(2), &Parameter::name);
    if (named == parameters.end())
      refuse_family(fmt::format("the pattern has {0}, so give its range: {0}=1..9", parts.str(2)));
    terms.push_back({std::string(pattern.substr(0, open)),
                     static_cast<std::size_t>(named - parameters.begin()),
                     parts[1].matched ? std::stoi(parts[1]) : 1,
                     parts[3].matched ? std::stoi(parts.str(3) + parts.str(4)) : 0});
    pattern.remove_prefix(close + 1);
  }
  return terms;
}

std::uint64_t count_members(std::span<const Parameter> parameters, std::span<const Term> terms) {
  if (parameters.empty() || parameters.size() > Family::kMostParameters)
    refuse_family("a family has one to three parameters, as in '0*{a}.AB|AB' a=1..9");
  std::uint64_t count = 1;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const std::string& name = parameters[index].name;
    if (std::ranges::count(parameters, name, &Parameter::name) > 1)
      refuse_family("the parameter " + name + " is given twice");
    if (std::ranges::count(terms, index, &Term::parameter) == 0)
      refuse_family("the pattern has no {" + name + "}");
    count *= parameters[index].values.size();
  }
  if (count <= Family::kMostMembers) return count;
  refuse_family("the family has " + count_text(count) + " members, and the limit is " +
                count_text(Family::kMostMembers));
}

}  // namespace

Parameter read_parameter(std::string_view text) {
  // A row has these columns beside the parameters.
  constexpr std::array kColumns{"position", "outcome", "nimber", "not_nimbers"};
  const std::size_t sign = text.find('=');
  const std::string name(text.substr(0, sign));
  if (sign == text.npos || name.size() > kMostNameBytes ||
      !std::regex_match(name, std::regex(kName)) || std::ranges::count(kColumns, name) > 0)
    refuse_family(in_quotes(text) + " is not a parameter with its range, such as a=1..12");
  try {
    return {name, read_ranges(text.substr(sign + 1), 0, kMostValue)};
  } catch (const Failure& failure) {
    refuse_family(name + ": " + failure.what());
  }
}

Family::Family(std::string text, std::vector<Parameter> ranges, Play asked)
    : pattern(std::move(text)), parameters(std::move(ranges)), play(asked) {
  std::string_view rest = pattern;
  const std::vector<Term> terms = take_terms(rest, parameters);
  const std::uint64_t count = count_members(parameters, terms);
  for (std::uint64_t number = 0; number < count; ++number) {
    FamilyMember& member = members.emplace_back();
    std::uint64_t stride = count;
    for (const Parameter& parameter : parameters) {
      stride /= parameter.values.size();
      member.parameters.push_back(parameter.values[number / stride % parameter.values.size()]);
    }
    for (const Term& term : terms) {
      member.position +=
          term.before +
          std::to_string(term.factor * member.parameters[term.parameter] + term.offset);
    }
    member.position += rest;
    try {
      const Position position = read_position(member.position);
      require_playable(position, play);
      member.lives = surface::flatten(position).lives();
    } catch (const Failure& failure) {
      refuse_family(fmt::format("the member with {} is {}: {}", name_of(member),
                                in_quotes(member.position), failure.what()));
    }
  }
}

std::string Family::name_of(const FamilyMember& member) const {
  std::string name;
  for (std::size_t index = 0; index < parameters.size(); ++index)
    name += fmt::format("{}{}={}", index > 0 ? ", " : "", parameters[index].name,
                        member.parameters[index]);
  return name;
}

std::optional<int> Family::value_of(const FamilyMember& member) const {
  if (play == Play::kNormal) return member.answer.nimber;
  if (member.answer.outcome == Outcome::kUnknown) return std::nullopt;
  return member.answer.outcome == Outcome::kWin ? 1 : 0;
}

std::vector<std::size_t> Family::solving_order() const {
  std::vector<std::size_t> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return members[index].lives; });
  return order;
}

bool Family::solve(Session& session, std::optional<double> seconds_each) {
  const std::vector<std::size_t> order = solving_order();
  QuestionList list{"family " + printable(pattern) + (play == Play::kMisere ? " misere" : ""), {}};
  list.asked = {
      .position = {}, .play = play, .want_nimber = play == Play::kNormal, .want_move = false};
  list.seconds_each = seconds_each;
  for (const std::size_t index : order) list.positions.push_back(members[index].position);
  return session.solve_all(list, [&](std::size_t index, Answer answer) {
    answer.cost = {};
    members[order[index]].answer = std::move(answer);
  });
}

}  // namespace sprouts
