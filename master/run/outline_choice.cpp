#include "master/run/outline_choice.h"

#include "common/base/quantities.h"

namespace sprouts {

OutlineChoice::OutlineChoice(std::span<const std::string> names, std::uint64_t memory_cap)
    : with_shipped_(allows_shipped_outlines(names)) {
  // The master, a message and a worker each hold a copy, and the tables have most of the cap.
  constexpr std::uint64_t kCapPerByte = 32;
  std::uint64_t bytes = 0;
  for (const std::string& name : names) {
    if (name != kNoOutline) bytes += given_.emplace_back(Outline::read(name)).file().size();
  }
  if (bytes * kCapPerByte <= memory_cap) return;
  throw Failure(ExitCode::kBadInput, "outlines of " + bytes_text(bytes) + " need a --memory of " +
                                         bytes_text(bytes * kCapPerByte) + " or more");
}

bool OutlineChoice::follow(const std::string& target, Master& master) const {
  std::vector<Outline> outlines = given_;
  const auto names_target = [&](const Outline& outline) { return outline.names(target); };
  if (with_shipped_ && std::ranges::none_of(given_, names_target)) {
    if (const std::optional<Outline> shipped = Outline::shipped(target))
      outlines.push_back(*shipped);
  }
  const bool named = std::ranges::any_of(outlines, names_target);
  const auto place = [](const Outline& outline) { return outline.file().data(); };
  if (!std::ranges::equal(outlines, each_of(master.outlines()), {}, place, place))
    master.set_outlines(std::make_shared<const std::vector<Outline>>(std::move(outlines)));
  return named;
}

}  // namespace sprouts
