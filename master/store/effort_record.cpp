#include "master/store/effort_record.h"

#include <boost/algorithm/hex.hpp>
#include <sstream>

namespace sprouts {
namespace {

constexpr const char* kEffortPrefix = "effort/";

}  // namespace

// A line for each node. The land is in hexadecimal after an x, which keeps an empty one a word.
void put_effort(Store& store, const std::string& target, const EffortNodes& nodes) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  for (const EffortNode& node : nodes) {
    text << node.depth << " x" << boost::algorithm::hex(node.couple.land) << ' '
         << int{node.couple.heap} << ' ' << node.expansions << ' ' << std::llround(node.recent)
         << ' ' << node.open << ' ' << node.known.bits() << '\n';
  }
  store.put_record({kEffortPrefix + target, text.str()});
}

EffortNodes effort_of_target(const Store& store, const std::string& target) try {
  std::istringstream text(store.find_record(kEffortPrefix + target).value_or(""));
  text.imbue(std::locale::classic());
  EffortNodes nodes;
  EffortNode node;
  std::string land;
  int heap = 0;
  for (std::uint32_t known = 0; text >> node.depth >> land >> heap >> node.expansions >>
                                node.recent >> node.open >> known;) {
    node.couple = {boost::algorithm::unhex(land.substr(1)), static_cast<Nimber>(heap)};
    node.known = Knowledge::from_bits(known);
    const bool fits = nodes.empty() ? node.depth == 0
                                    : node.depth >= 1 && node.depth <= nodes.back().depth + 1 &&
                                          node.couple.land.size() >= 2;
    if (!fits || !node.known.well_formed()) return {};
    nodes.push_back(node);
  }
  return nodes;
} catch (const boost::algorithm::hex_decode_error&) {
  return {};
}

}  // namespace sprouts
