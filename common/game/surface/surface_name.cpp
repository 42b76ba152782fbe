#include "common/game/surface/surface_name.h"

#include "common/base/failure.h"
#include "common/base/quantities.h"
#include "common/game/notation.h"

namespace sprouts {
namespace {

// The first name of a genus is the one that is written.
constexpr std::pair<std::string_view, int> kNamedSurfaces[] = {
    {"plane", 0}, {"sphere", 0}, {"torus", 1}, {"projective", -1}, {"klein", -2}};

}  // namespace

int read_surface(std::string_view name) {
  for (const auto& [word, genus] : kNamedSurfaces) {
    if (word == name) return genus;
  }
  std::string_view count = name;
  int sign = 1;
  for (const std::string_view suffix : {"-handles", "-handle", "-crosscaps", "-crosscap"}) {
    if (!name.ends_with(suffix) || name.starts_with('-')) continue;
    count.remove_suffix(suffix.size());
    sign = suffix[1] == 'h' ? 1 : -1;
  }
  try {
    return sign * read_int(count, -kMaxGenus, kMaxGenus);
  } catch (const Failure&) {
    throw Failure(ExitCode::kBadInput,
                  in_quotes(name) + " is not a surface; write plane, torus, klein, projective, " +
                      "N-handles (or N) or N-crosscaps (or -N), with N up to " +
                      std::to_string(kMaxGenus));
  }
}

std::string surface_name(int genus) {
  for (const auto& [word, named] : kNamedSurfaces) {
    if (named == genus) return std::string(word);
  }
  return genus > 0 ? std::to_string(genus) + "-handles" : std::to_string(-genus) + "-crosscaps";
}

}  // namespace sprouts
