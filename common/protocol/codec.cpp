#include "common/protocol/codec.h"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/binary_object.hpp>
#include <boost/serialization/string.hpp>
#include <sstream>
#include <type_traits>

#include "common/io/frame.h"

namespace sprouts {
namespace {

// Raise it with any change to messages.h.
constexpr FrameKind kMessageFrame{"SPRM", 10};
constexpr unsigned kArchiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

[[noreturn]] void refuse(std::string_view fault) {
  throw Failure(ExitCode::kInternal, "a message from another rank " + std::string(fault) +
                                         "; check that every node runs the same build");
}

// Walks a message's fields in either direction. It hands Boost only numbers and strings, which
// spares the per-class tracking that would cost more than the fields themselves.
template <class Archive>
class Fields {
 public:
  explicit Fields(Archive& archive) : archive_(archive) {}

  template <class... Values>
  void operator()(Values&... values) {
    (field(values), ...);
  }

 private:
  static constexpr bool kLoading = Archive::is_loading::value;

  template <class Value>
  requires std::is_arithmetic_v<Value> || std::is_enum_v<Value>
  void field(Value& value) { archive_& value; }
  void field(std::string& text) { archive_& text; }

  template <class Value>
  void field(std::vector<Value>& values) {
    std::uint64_t size = values.size();
    field(size);
    if constexpr (kLoading) values.resize(size);
    static_assert(sizeof(Difficulty) == (5 + kGuessedNimbers) * sizeof(float), "it has no padding");
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, Difficulty>) {
      archive_& boost::serialization::make_binary_object(values.data(), size * sizeof(Value));
    } else {
      for (Value& value : values) field(value);
    }
  }

  void field(Knowledge& knowledge) {
    std::uint32_t bits = knowledge.bits();
    field(bits);
    if constexpr (kLoading) {
      knowledge = Knowledge::from_bits(bits);
      if (!knowledge.well_formed()) refuse("holds a malformed fact");
    }
  }

  void field(FactBatch& batch) {
    if constexpr (kLoading) {
      std::string bytes;
      field(bytes);
      std::optional<FactBatch> loaded = FactBatch::from_bytes(std::move(bytes));
      if (!loaded) refuse("holds a malformed fact");
      batch = std::move(*loaded);
    } else {
      archive_& batch.bytes();
    }
  }

  // As four runs, since the master reads thousands of lists a second.
  void field(ChildList& list) {
    std::string keys;
    std::vector<std::uint32_t> key_sizes;
    std::vector<std::uint16_t> land_counts;
    std::vector<Nimber> heaps;
    for (const ChildList::Child& child : list.children()) {
      for (const ChildList::Land& land : list.lands(child)) {
        keys += list.key(land);
        key_sizes.push_back(land.key_size);
      }
      land_counts.push_back(child.land_count);
      heaps.push_back(child.heap);
    }
    (*this)(keys, key_sizes, land_counts, heaps);
    if constexpr (kLoading) {
      for (std::size_t child = 0, land = 0, at = 0; child < heaps.size(); ++child) {
        for (int left = land_counts.at(child); left > 0; --left, at += key_sizes[land++])
          list.add_land(KeyView(keys).substr(at, key_sizes.at(land)));
        list.finish_child(heaps[child]);
      }
    }
  }

  void field(Briefing& m) {
    (*this)(m.children, m.guesses, m.couples);
    if (m.guesses.size() != m.couples.size()) refuse("holds a malformed briefing");
  }
  void field(Analogy& m) { (*this)(m.child, m.loses); }
  void field(ProofNumbers& m) { (*this)(m.win, m.lose); }
  void field(Estimate& m) { (*this)(m.couple, m.numbers, m.effort); }
  void field(Sample& m) { (*this)(m.land, m.heap, m.knowledge, m.expansions, m.warmth); }
  void field(Setup& m) {
    (*this)(m.session, m.threads, m.memory_bytes, m.search, m.seed, m.silence_seconds,
            m.shared_table);
  }
  void field(Hello& m) { (*this)(m.incarnation, m.threads, m.fact_capacity, m.warning); }
  void field(Job& m) {
    (*this)(m.id, m.couple.land, m.couple.heap, m.budget, m.width, m.least, m.limits,
            m.least_to_split, m.consults_after);
  }
  void field(Thresholds& m) {
    (*this)(m.report, m.save, m.keeps, m.look_up, m.sample_spacing, m.look_up_doublings, m.relay,
            m.short_of_leaves);
  }
  void field(StateRequest& m) { (*this)(m.id, m.lands, m.estimates, m.reserve); }
  void field(Orders& m) { (*this)(m.cancelled, m.jobs, m.thresholds, m.request); }
  void field(TableUpdate& m) {
    (*this)(m.serial, m.facts, m.hints, m.estimates, m.model, m.steers, m.steering, m.follows,
            m.outlines);
  }
  void field(PeerFacts& m) { (*this)(m.session, m.facts); }
  void field(JobResult& m) {
    (*this)(m.id, m.expansions, m.knowledge, m.numbers, m.outlasted, m.child_estimates,
            m.child_facts, m.briefing, m.analogies);
  }
  void field(LineStep& m) { (*this)(m.couple.land, m.couple.heap, m.open); }
  void field(Trace& m) { (*this)(m.job, m.expansions, m.line); }
  void field(Report& m) {
    (*this)(m.incarnation, m.expansions, m.counters, m.update, m.busy_threads, m.numbers, m.facts,
            m.samples, m.results, m.wanted, m.request, m.answers, m.reserve, m.estimates,
            m.cpu_seconds, m.stop_reason, m.traces);
  }
  void field(Counters& m) {
    for_each_count([&](std::uint64_t& count) { field(count); }, m);
  }
  void field(Fault& m) { (*this)(m.code, m.cause); }
  void field(ProofJob& m) { (*this)(m.id, m.needs); }
  void field(ProofOrders& m) {
    (*this)(m.proof, m.misere, m.has_store, m.jobs, m.cited, m.stored, m.answered);
  }
  void field(ProofResult& m) {
    (*this)(m.id, m.lines, m.exact_facts, m.expansions, m.needs, m.cited, m.found);
  }
  void field(ProofLookUp& m) { (*this)(m.id, m.lands); }
  void field(ProofReport& m) { (*this)(m.proof, m.results, m.look_ups); }

  Archive& archive_;
};

template <std::size_t kIndex = 0>
Message empty_message(std::size_t index) {
  if constexpr (kIndex < std::variant_size_v<Message>) {
    return index == kIndex ? Message(std::in_place_index<kIndex>)
                           : empty_message<kIndex + 1>(index);
  } else {
    refuse("is of an unknown kind");
  }
}

// Reads the frame where it lies.
struct ViewBuffer : std::streambuf {
  explicit ViewBuffer(std::string_view bytes) {
    char* begin = const_cast<char*>(bytes.data());
    setg(begin, begin, begin + bytes.size());
  }
};

}  // namespace

std::string encode_message(const Message& message) {
  std::stringbuf buffer;
  boost::archive::binary_oarchive archive(buffer, kArchiveFlags);
  Fields fields(archive);
  auto index = static_cast<std::uint8_t>(message.index());
  fields(index);
  // Saving changes nothing; the one walk serves both directions.
  std::visit(fields, const_cast<Message&>(message));
  return seal(kMessageFrame, buffer.view());
}

Message decode_message(std::string_view frame) {
  const Unsealed unsealed = unseal(kMessageFrame, frame);
  if (!unsealed.fault.empty()) refuse(unsealed.fault);
  try {
    ViewBuffer buffer(unsealed.content);
    boost::archive::binary_iarchive archive(buffer, kArchiveFlags);
    Fields fields(archive);
    std::uint8_t index = 0;
    fields(index);
    Message message = empty_message(index);
    std::visit(fields, message);
    return message;
  } catch (const boost::archive::archive_exception&) {
    refuse("cannot be read");
  }
}

}  // namespace sprouts
