#include "master/run/store_thread.h"

#include <utility>

#include "common/base/clock.h"

namespace sprouts {
namespace {

constexpr double kWriteSeconds = 0.2;
constexpr double kSyncSeconds = 1;
constexpr std::size_t kFactsInPut = 4096;

}  // namespace

void put_batch(Store& store, const FactBatch& facts) {
  std::vector<Fact> part;
  for (const FactView fact : facts) {
    part.push_back(fact.owned());
    if (part.size() < kFactsInPut) continue;
    store.put(part);
    part.clear();
  }
  if (!part.empty()) store.put(part);
}

StoreThread::StoreThread(Store& store, std::size_t queue_bytes)
    : store_(store), queue_bytes_(queue_bytes), thread_([this] { run(); }) {}

StoreThread::~StoreThread() {
  {
    const std::scoped_lock lock(mutex_);
    ending_ = true;
    tasks_.clear();
  }
  changed_.notify_all();
  thread_.join();
}

void StoreThread::run() {
  double synced_at = seconds_since_start();
  std::unique_lock lock(mutex_);
  for (bool last = false; !last;) {
    changed_.wait_for(lock, duration_of(kWriteSeconds), [&] {
      return ending_ || !tasks_.empty() || facts_.bytes().size() > queue_bytes_ / 8;
    });
    last = ending_;
    const FactBatch facts = std::exchange(facts_, {});
    Task task;
    if (!tasks_.empty()) {
      task = std::move(tasks_.front());
      tasks_.pop_front();
    }
    lock.unlock();
    changed_.notify_all();
    try {
      put_batch(store_, facts);
      Reply reply = task ? task() : Reply();
      if (seconds_since_start() - synced_at > kSyncSeconds) {
        store_.sync();
        synced_at = seconds_since_start();
      }
      lock.lock();
      if (task) replies_.push_back(std::move(reply));
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      error_ = std::current_exception();
      last = true;
    }
    changed_.notify_all();
  }
}

void StoreThread::check() const {
  if (error_) std::rethrow_exception(error_);
}

void StoreThread::save(const FactBatch& facts) {
  if (facts.empty()) return;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return error_ || facts_.bytes().size() < queue_bytes_; });
  check();
  facts_.append(facts);
  if (facts_.bytes().size() > queue_bytes_ / 8) changed_.notify_all();
}

void StoreThread::post(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    check();
    tasks_.push_back(std::move(task));
    ++owed_;
  }
  changed_.notify_all();
}

void StoreThread::write(std::function<void(Store&)> work) {
  post([this, work = std::move(work)] {
    work(store_);
    return Reply();
  });
}

void StoreThread::take_replies(bool wait) {
  for (;;) {
    std::unique_lock lock(mutex_);
    if (wait) changed_.wait(lock, [&] { return error_ || owed_ == 0 || !replies_.empty(); });
    check();
    if (replies_.empty()) return;
    const Reply reply = std::move(replies_.front());
    replies_.pop_front();
    --owed_;
    lock.unlock();
    if (reply) reply();
  }
}

void StoreThread::drain() {
  post([] { return Reply(); });
  take_replies(true);
}

bool StoreThread::failed() const {
  const std::scoped_lock lock(mutex_);
  return error_ != nullptr;
}

bool StoreThread::behind() const {
  const std::scoped_lock lock(mutex_);
  return facts_.bytes().size() > queue_bytes_ / 4;
}

}  // namespace sprouts
