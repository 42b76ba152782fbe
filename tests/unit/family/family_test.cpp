#include <doctest/doctest.h>

#include <algorithm>

#include "master/family/family_forms.h"

namespace sprouts {
namespace {

// Of 0*a.AB|0*b.AB. A negative value leaves a member open.
Family family_with(const char* across, const std::function<int(int, int)>& value) {
  Family family("0*{a}.AB|0*{b}.AB", {read_parameter("a=1..3"), read_parameter(across)},
                Play::kNormal);
  for (FamilyMember& member : family.members) {
    if (const int nimber = value(member.parameters[0], member.parameters[1]); nimber >= 0)
      member.answer.nimber = nimber;
  }
  return family;
}

TEST_CASE("a pattern gives its members in order, and the cheap ones are asked first") {
  const Family family("0*{3*k+1}.A|0*{ n - 1 }.A",
                      {read_parameter("n=2,9"), read_parameter("k=0..1")}, Play::kMisere);
  std::vector<std::string> asked;
  for (const std::size_t index : family.solving_order())
    asked.push_back(family.members[index].position);
  CHECK(asked ==
        std::vector<std::string>{"0*1.A|0*1.A", "0*4.A|0*1.A", "0*1.A|0*8.A", "0*4.A|0*8.A"});
  CHECK(family.name_of(family.members[2]) == "n=9, k=0");
}

TEST_CASE("a bad pattern is refused with its cause") {
  const auto refuses = [](const char* pattern, const std::vector<const char*>& ranges,
                          const char* cause) {
    const auto make = [&] {
      std::vector<Parameter> parameters;
      std::ranges::transform(ranges, std::back_inserter(parameters), read_parameter);
      return Family(pattern, parameters, Play::kNormal);
    };
    CHECK_THROWS_WITH(make(), doctest::Contains(cause));
  };
  refuses("0*{a}", {"a=0..3"}, "a=0 is '0*0'");
  refuses("0*{a}", {"a=250..260"}, "a=256");
  refuses("0*{a", {"a=1"}, "not closed");
  refuses("0*{a*a}", {"a=1"}, "not like");
  refuses("0*{b}", {"a=1"}, "give its range");
  refuses("0*{a}", {"a=1", "b=1"}, "no {b}");
  refuses("0*{a}", {"a=1", "a=2"}, "twice");
  refuses("0*{a}", {"a"}, "with its range");
  refuses("0*{nimber}", {"nimber=1"}, "with its range");
  refuses("0*{a}+0*{b}+0*{c}+0*{d}", {"a=1", "b=1", "c=1", "d=1"}, "one to three");
  refuses("0*{a}+0*{b}+0*{c}", {"a=1..99999", "b=1..99999", "c=1..99999"}, "limit is 100,000");
}

TEST_CASE("a period is found with its beginning and its exceptions") {
  const Family family = family_with("b=1..30", [](int a, int b) {
    if (a == 2 && b == 17) return 7;
    if (b == 30) return -1;
    return b < 4 ? 4 + b : (a + b) % 6 / 2;
  });
  const Period period = period_along(family, 1);
  CHECK(period.length == 6);
  CHECK(period.from == 4);
  REQUIRE(period.exceptions.size() == 1);
  CHECK(family.name_of(family.members[period.exceptions[0].member]) == "a=2, b=17");
  CHECK(period.exceptions[0].expected == 0);
  const std::array periods{Period(), period};
  CHECK(family_text(family, periods)
            .find("period of 6 from b=4, with 1 exception: a=2, b=17 has 7 for 0") !=
        std::string::npos);
}

TEST_CASE("values that do not repeat show no period") {
  CHECK(period_along(family_with("b=1..9", [](int, int b) { return b; }), 1).length == 0);
  CHECK(period_along(family_with("b=1..9", [](int, int b) { return b % 6; }), 1).length == 0);
  CHECK(period_along(family_with("b=1..9", [](int, int) { return -1; }), 1).length == 0);
  CHECK(period_along(family_with("b=1..9", [](int a, int) { return a; }), 1).length == 1);
}

}  // namespace
}  // namespace sprouts
