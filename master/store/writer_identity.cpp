#include "master/store/writer_identity.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "common/base/failure.h"
#include "common/host/host.h"
#include "common/host/slurm.h"

namespace sprouts {
namespace {

constexpr std::array<std::pair<std::string_view, std::string WriterIdentity::*>, 7> kFields{{
    {"host=", &WriterIdentity::host},
    {"kernel=", &WriterIdentity::kernel},
    {"pid=", &WriterIdentity::pid},
    {"started=", &WriterIdentity::started},
    {"slurm_cluster=", &WriterIdentity::slurm_cluster},
    {"slurm_job=", &WriterIdentity::slurm_job},
    {"slurm_restarts=", &WriterIdentity::slurm_restarts},
}};

std::string first_line(const std::string& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

bool is_number(const std::string& text) {
  return !text.empty() && text.size() < 10 &&
         text.find_first_not_of("0123456789") == std::string::npos;
}

int number_or_zero(const std::string& text) { return is_number(text) ? std::stoi(text) : 0; }

struct ProcessState {
  std::string started;  // Empty if it cannot be read.
  bool ended = false;
};

ProcessState state_of(const std::string& pid) {
  const std::string line = first_line("/proc/" + pid + "/stat");
  // The fields of proc(5), from the third on. The second is a name that may hold spaces.
  std::istringstream stream(line.substr(line.rfind(')') + 1));
  std::array<std::string, 23> field;
  for (std::size_t i = 3; i < field.size(); ++i) stream >> field[i];
  // The main thread turns zombie first, while the others may still hold files.
  return {field[22], (field[3] == "Z" || field[3] == "X") && number_or_zero(field[20]) <= 1};
}

// Lines of "ID STATE", for the job and its siblings in an array. Empty if there is no answer.
std::string squeue_states(const std::string& job) try {
  return ask_squeue({"-t", "all", "-o", "%A %T", "-j", job});
} catch (const Failure&) {
  return "";
}

}  // namespace

WriterIdentity WriterIdentity::of_this_process() {
  WriterIdentity self;
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  self.host = host.data();
  self.pid = std::to_string(getpid());
  self.started = state_of(self.pid).started;
  std::error_code error;
  const std::string space = std::filesystem::read_symlink("/proc/self/ns/pid", error);
  const std::string boot = first_line("/proc/sys/kernel/random/boot_id");
  if (!boot.empty() && !self.started.empty()) self.kernel = boot + " " + space;
  self.slurm_cluster = environment_text("SLURM_CLUSTER_NAME");
  self.slurm_job = environment_text("SLURM_JOB_ID");
  self.slurm_restarts = environment_text("SLURM_RESTART_COUNT");
  return self;
}

WriterIdentity WriterIdentity::from_text(const std::string& text) {
  WriterIdentity writer;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    for (const auto& [name, field] : kFields) {
      if (line.starts_with(name)) writer.*field = line.substr(name.size());
    }
  }
  return writer;
}

std::string WriterIdentity::text() const {
  std::string lines;
  for (const auto& [name, field] : kFields) lines += std::string(name) + this->*field + "\n";
  return lines;
}

std::string WriterIdentity::description() const {
  if (pid.empty()) return "an unknown process";
  return "process " + pid + " on " + host +
         (slurm_job.empty() ? "" : " (Slurm job " + slurm_job + ")");
}

Liveness ask_kernel(const WriterIdentity& writer, const WriterIdentity& self) {
  if (self.kernel.empty() || writer.kernel != self.kernel || number_or_zero(writer.pid) == 0) {
    return Liveness::kUnknown;
  }
  const ProcessState state = state_of(writer.pid);
  if (state.started.empty()) {
    // /proc may hide the processes of other users.
    const bool gone = kill(number_or_zero(writer.pid), 0) != 0 && errno == ESRCH;
    return gone ? Liveness::kDead : Liveness::kUnknown;
  }
  return state.started == writer.started && !state.ended ? Liveness::kAlive : Liveness::kDead;
}

Liveness ask_slurm(const WriterIdentity& writer, const WriterIdentity& self) {
  if (!is_number(writer.slurm_job) || writer.slurm_cluster != self.slurm_cluster) {
    return Liveness::kUnknown;
  }
  if (writer.slurm_job == self.slurm_job) {
    const bool requeued =
        number_or_zero(self.slurm_restarts) > number_or_zero(writer.slurm_restarts);
    return requeued ? Liveness::kDead : Liveness::kUnknown;
  }
  // Only a named state counts. A job that PrivateData hides gets the same "Invalid job id" as one
  // that is long gone, and a filter that hides it gives an empty reply.
  const std::string lines = "\n" + squeue_states(writer.slurm_job);
  for (const char* state :
       {"PENDING", "REQUEUED", "REQUEUE_HOLD", "SPECIAL_EXIT", "COMPLETED", "CANCELLED", "FAILED",
        "TIMEOUT", "DEADLINE", "PREEMPTED", "NODE_FAIL", "OUT_OF_MEMORY"}) {
    if (lines.find("\n" + writer.slurm_job + " " + state + "\n") != std::string::npos) {
      return Liveness::kDead;
    }
  }
  return Liveness::kUnknown;
}

}  // namespace sprouts
