#include "master/run/fact_deposit.h"

#include "master/store/writer_lease.h"

namespace sprouts {

FactDeposit::FactDeposit(const SessionOptions& session, StoreOptions options,
                         std::size_t most_bytes)
    : session_(session), options_(std::move(options)), most_bytes_(most_bytes) {
  options_.access = StoreAccess::kWrite;
  options_.brief = true;
  if (!Store::exists(*session_.db)) Store(*session_.db, options_).sync();
}

void FactDeposit::add(const FactBatch& facts, StoreThread& thread) {
  facts_.append(facts);
  if (facts_.bytes().size() > most_bytes_ ||
      seconds_since_start() - saved_at_ > session_.checkpoint_seconds)
    save(thread);
}

void FactDeposit::save(StoreThread& thread) {
  if (facts_.empty()) return;
  thread.drain();  // On a slow disk, batches must not pile up in memory.
  saved_at_ = seconds_since_start();
  thread.post([this, facts = std::exchange(facts_, {})]() -> StoreThread::Reply {
    return [this, cause = put(facts)] {
      if (!cause.empty() && !std::exchange(dropped_, true))
        session_.log.warning("what this command has found is not saved: " + cause);
    };
  });
}

std::string FactDeposit::put(const FactBatch& facts) const try {
  if (const auto writer = live_writer(*session_.db); writer && !writer->brief)
    return "another run holds the store";
  Store store(*session_.db, options_);
  put_batch(store, facts);
  store.sync();
  return {};
} catch (const Failure& failure) {
  if (failure.code() != ExitCode::kStorage) throw;
  return failure.what();
}

}  // namespace sprouts
