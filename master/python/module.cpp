// `import sprouts`: the names of the Python module. sprouts.pyi has their types.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>
#include <bit>

#include "common/base/quantities.h"
#include "common/game/surface/surface_name.h"
#include "common/host/work_guard.h"
#include "master/inspect/store_view.h"
#include "master/python/searching.h"
#include "master/store/ledger.h"

namespace sprouts::python {
namespace {

namespace py = pybind11;
using namespace py::literals;

struct CanonicalPosition {
  std::string text;
};

// Opened beside a live run too.
struct ReadOnlyStore {
  explicit ReadOnlyStore(const std::filesystem::path& folder)
      : path(std::filesystem::absolute(folder)), store(folder, reading()) {}
  static StoreOptions reading() {
    StoreOptions options;
    options.access = StoreAccess::kRead;
    return options;
  }

  std::filesystem::path path;
  Store store;
  StoreView view{store};
};

// An integer counts spots, and a text is always a position.
Position position_from(const py::handle& given) {
  if (py::isinstance<CanonicalPosition>(given))
    return read_position(given.cast<const CanonicalPosition&>().text);
  if (py::isinstance<py::str>(given)) return read_position(std::string(py::str(given)));
  if (PyIndex_Check(given.ptr()) == 0 || py::isinstance<py::bool_>(given))
    throw py::type_error("a position is a Position, its text, or a count of spots");
  return starting_position(read_int(std::string(py::str(given)), 0, kMaxSpots));
}

Play play_from(bool misere) { return misere ? Play::kMisere : Play::kNormal; }

WorkGuard guard_for_ctrl_c() {
  return WorkGuard([](std::size_t) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    return std::string();
  });
}

std::string svg_of(const CanonicalPosition& position) {
  const WorkGuard guard = guard_for_ctrl_c();
  return Session::svg(position.text);
}

std::vector<CanonicalPosition> children_of(const CanonicalPosition& position) {
  const WorkGuard guard = guard_for_ctrl_c();
  std::vector<CanonicalPosition> children;
  for (std::string& text : Session::moves(position.text)) children.push_back({std::move(text)});
  return children;
}

Answer solve_in(Searching& session, const py::object& position, bool misere, bool nimber) {
  return session.solve({to_text(position_from(position)), play_from(misere), nimber});
}

int nimber_in(Searching& session, const py::object& position) {
  const Answer answer = session.solve({to_text(position_from(position)), Play::kNormal,
                                       /*want_nimber=*/true, /*want_move=*/false});
  if (!answer.complete) throw Failure(ExitCode::kStopped, "stopped: " + answer.reason);
  return answer.nimber.value();
}

Family family_from(const std::string& pattern, const py::dict& ranges, bool misere) {
  std::vector<Parameter> parameters;
  for (const auto& [name, values] : ranges) {
    std::string text;
    if (py::isinstance<py::str>(values)) {
      text = py::str(values);
    } else {
      std::size_t count = 0;
      for (const py::handle value : values) {
        if (++count > Family::kMostMembers + 1) break;
        text += (text.empty() ? "" : ",") + std::string(py::str(value));
      }
    }
    parameters.push_back(read_parameter(std::string(py::str(name)) + '=' + text));
  }
  return {pattern, std::move(parameters), play_from(misere)};
}

py::list rows_of(Searching& session, Family family, std::optional<double> limit_each) {
  if (!(limit_each.value_or(1) > 0))
    throw Failure(ExitCode::kBadInput, "a limit is positive, or None");
  session.solve(family, limit_each);
  py::list rows;
  for (const FamilyMember& member : family.members) {
    py::dict row("position"_a = to_text(read_position(member.position)));
    for (std::size_t index = 0; index < member.parameters.size(); ++index)
      row[py::str(family.parameters[index].name)] = member.parameters[index];
    row["outcome"] = outcome_name(member.answer.outcome);
    row["nimber"] = member.answer.nimber;
    row["not_nimbers"] = member.answer.not_nimbers;
    rows.append(row);
  }
  return rows;
}

std::unique_ptr<Searching> open_session(const std::optional<std::filesystem::path>& db, int threads,
                                        const std::optional<std::string>& memory,
                                        std::optional<double> time_limit,
                                        std::optional<std::uint64_t> expansion_limit,
                                        std::uint64_t seed,
                                        const std::optional<std::filesystem::path>& model,
                                        const std::vector<std::filesystem::path>& outlines) {
  constexpr int kMostThreads = 1024;
  if (threads < 0 || threads > kMostThreads)
    throw Failure(ExitCode::kBadInput, "threads is from 1 to 1024, or 0 for the usable cores");
  if (expansion_limit == 0 || !(time_limit.value_or(1) > 0))
    throw Failure(ExitCode::kBadInput, "a limit is positive, or None");
  if (db && db->empty()) throw Failure(ExitCode::kBadInput, "the store's name is empty");
  return std::make_unique<Searching>(
      SessionOptions{.db = db,
                     .threads = threads,
                     .memory_bytes = memory ? read_bytes(*memory) : 0,
                     .time_limit_seconds = time_limit,
                     .expansion_limit = expansion_limit.value_or(0),
                     .seed = seed,
                     .model = model.value_or("").string(),
                     .outlines = {outlines.begin(), outlines.end()}});
}

// Asks one question in a session of its own. A bad position is refused before a store is made.
template <typename Ask>
auto in_new_session(const py::object& position, const py::kwargs& options, const Ask& ask) {
  position_from(position);
  const py::object owner = py::type::of<Searching>()(**options);
  auto& session = owner.cast<Searching&>();
  const auto result = ask(session);
  session.close();
  return result;
}

py::list ledger_of(const ReadOnlyStore& source, bool misere, const std::string& surface) {
  py::list rows;
  for (const LedgerEntry& entry : read_ledger(source.store, read_surface(surface), misere)) {
    rows.append(py::dict("spots"_a = entry.spots, "outcome"_a = entry.wins ? "win" : "loss",
                         "expansions"_a = entry.expansions, "seconds"_a = entry.seconds,
                         "core_seconds"_a = entry.core_seconds, "cpu_seconds"_a = entry.cpu_seconds,
                         "checked"_a = entry.checked, "proof_nimbers"_a = entry.proof_nimbers,
                         "proof_lines"_a = entry.proof_lines,
                         "certificate_bytes"_a = entry.certificate_bytes,
                         "certificate_sha256"_a = entry.certificate_sha256));
  }
  return rows;
}

// pickle sends a function by its name, as a pool of processes needs, only if the function belongs
// to a module. Those of pybind11 belong to a capsule. Each call needs a lambda of its own.
template <typename Lambda, typename... Extra>
void define_function(py::module_& module, const char* name, Lambda lambda, const Extra&... extra) {
  static const py::handle inner = py::cpp_function(lambda, py::name(name), extra...).release();
  static const std::string doc = py::str(inner.attr("__doc__"));
  const PyCFunctionWithKeywords call = [](PyObject*, PyObject* arguments, PyObject* keywords) {
    return PyObject_Call(inner.ptr(), arguments, keywords);
  };
  static std::array<PyMethodDef, 2> table{
      {{name, std::bit_cast<PyCFunction>(call), METH_VARARGS | METH_KEYWORDS, doc.c_str()}, {}}};
  if (PyModule_AddFunctions(module.ptr(), table.data()) != 0) throw py::error_already_set();
}

void define_errors(py::module_& module) {
  // Like the module, they last as long as the process.
  static const py::handle error = PyErr_NewExceptionWithDoc(
      "sprouts.Error", "A fault, with the `exit_code` that a command gives.", nullptr, nullptr);
  static const py::handle bad_input =
      PyErr_NewExceptionWithDoc("sprouts.BadInput", "A position or an argument that is refused.",
                                py::make_tuple(error, py::handle(PyExc_ValueError)).ptr(), nullptr);
  module.attr("Error") = error;
  module.attr("BadInput") = bad_input;
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Failure& failure) {
      const py::handle type = failure.code() == ExitCode::kBadInput ? bad_input : error;
      // A path in the message need not be UTF-8.
      const py::object raised = type(py::bytes(failure.what()).attr("decode")("utf-8", "replace"));
      raised.attr("exit_code") = static_cast<int>(failure.code());
      PyErr_SetObject(type.ptr(), raised.ptr());
    }
  });
}

void define_position(py::module_& module) {
  using Self = const CanonicalPosition&;
  const auto text = [](Self self) { return self.text; };
  py::class_<CanonicalPosition>(module, "Position",
                                "A position, simplified and in canonical order.")
      .def(py::init([](const py::object& given) {
             return CanonicalPosition{to_text(simplified(position_from(given)))};
           }),
           "position"_a, "From its text, or from a count of spots.")
      .def_property_readonly("text", text, "The canonical text.")
      .def("children", children_of, "The distinct positions after one move.")
      .def("_repr_svg_", svg_of)
      .def("__str__", text)
      .def("__repr__", [](Self self) { return "Position('" + self.text + "')"; })
      .def(
          "__eq__", [](Self self, Self other) { return self.text == other.text; },
          py::is_operator())
      .def("__hash__", [](Self self) { return py::hash(py::str(self.text)); })
      .def("__reduce__", [](Self self) {
        return py::make_tuple(py::type::of<CanonicalPosition>(), py::make_tuple(self.text));
      });
}

// All that Python can see of an answer.
py::tuple state_of(const Answer& answer) {
  return py::make_tuple(static_cast<int>(answer.outcome), answer.nimber, answer.winning_move,
                        answer.complete, answer.reason, answer.cost.expansions,
                        answer.cost.cpu_seconds, answer.not_nimbers);
}

Answer answer_from(const py::tuple& pickled) {
  Answer answer;
  // A pickle of version 1.1 lacks the last field.
  const py::tuple state = pickled[py::slice(0, 7, 1)];
  if (pickled.size() > state.size()) answer.not_nimbers = pickled[7].cast<std::vector<int>>();
  int outcome = 0;
  auto fields = std::tie(outcome, answer.nimber, answer.winning_move, answer.complete,
                         answer.reason, answer.cost.expansions, answer.cost.cpu_seconds);
  fields = state.cast<std::tuple<int, std::optional<int>, std::optional<std::string>, bool,
                                 std::string, std::uint64_t, double>>();
  answer.outcome = static_cast<Outcome>(outcome);
  return answer;
}

py::tuple verdict_of(const Answer& answer) {
  return py::make_tuple(outcome_name(answer.outcome), answer.nimber, answer.winning_move);
}

void define_answer(py::module_& module) {
  using Self = const Answer&;
  py::class_<Answer>(module, "Answer", "What is known of a position, for the player to move.")
      .def_property_readonly("outcome", [](Self self) { return outcome_name(self.outcome); })
      .def_readonly("nimber", &Answer::nimber)
      .def_readonly("not_nimbers", &Answer::not_nimbers)
      .def_property_readonly("winning_move",
                             [](Self self) -> std::optional<CanonicalPosition> {
                               if (!self.winning_move) return std::nullopt;
                               return CanonicalPosition{*self.winning_move};
                             })
      .def_property_readonly(
          "reason",
          [](Self self) { return self.complete ? std::nullopt : std::optional(self.reason); })
      .def_property_readonly("expansions", [](Self self) { return self.cost.expansions; })
      .def_property_readonly("cpu_seconds", [](Self self) { return self.cost.cpu_seconds; })
      .def(
          "__eq__", [](Self self, Self other) { return verdict_of(self).equal(verdict_of(other)); },
          py::is_operator())
      .def("__hash__", [](Self self) { return py::hash(verdict_of(self)); })
      .def(py::pickle(&state_of, &answer_from))
      // Without it, the protocols 0 and 1 would abort the process.
      .def("__reduce__",
           [](Self self) {
             return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                                   py::make_tuple(py::type::of<Answer>()), state_of(self));
           })
      .def("__repr__", [](const py::object& self) {
        return py::str(
                   "Answer(outcome={0.outcome!r}, nimber={0.nimber}, "
                   "winning_move={0.winning_move!r})")
            .format(self);
      });
}

void define_session(py::module_& module) {
  py::class_<Searching>(module, "Session", "Answers many questions with warm tables.")
      .def(py::init(&open_session), "db"_a = py::none(), py::kw_only(), "threads"_a = 0,
           "memory"_a = py::none(), "time_limit"_a = py::none(), "expansion_limit"_a = py::none(),
           "seed"_a = 0, "model"_a = py::none(), "outlines"_a = py::tuple())
      .def("solve", solve_in, "position"_a, py::kw_only(), "misere"_a = false, "nimber"_a = false,
           "Who wins, and by which move.")
      .def("nimber", nimber_in, "position"_a, "The position's value in normal play.")
      .def(
          "family",
          [](Searching& self, const std::string& pattern, const py::dict& ranges, bool misere,
             std::optional<double> limit_each) {
            return rows_of(self, family_from(pattern, ranges, misere), limit_each);
          },
          "pattern"_a, "ranges"_a, py::kw_only(), "misere"_a = false, "limit_each"_a = py::none(),
          "A row for each member of a family.")
      .def("close", &Searching::close, "Makes everything durable, and gives the store up.")
      .def("__reduce__",
           [](const Searching&) {
             throw py::type_error("a Session cannot be pickled; open one in each process");
           })
      .def("__enter__", [](const py::object& self) { return self; })
      .def("__exit__", [](Searching& self, const py::args&) { self.close(); });
  define_function(
      module, "solve",
      [](const py::object& position, bool misere, bool nimber, const py::kwargs& options) {
        return in_new_session(position, options, [&](Searching& session) {
          return solve_in(session, position, misere, nimber);
        });
      },
      "position"_a, py::kw_only(), "misere"_a = false, "nimber"_a = false,
      "Who wins, and by which move. It takes the options of Session.");
  define_function(
      module, "nimber",
      [](const py::object& position, const py::kwargs& options) {
        return in_new_session(position, options,
                              [&](Searching& session) { return nimber_in(session, position); });
      },
      "position"_a, "The position's value in normal play. It takes the options of Session.");
  define_function(
      module, "family",
      [](const std::string& pattern, const py::dict& ranges, bool misere,
         std::optional<double> limit_each, const py::kwargs& options) {
        const Family family = family_from(pattern, ranges, misere);
        return in_new_session(
            py::str(family.members[0].position), options,
            [&](Searching& session) { return rows_of(session, family, limit_each); });
      },
      "pattern"_a, "ranges"_a, py::kw_only(), "misere"_a = false, "limit_each"_a = py::none(),
      "A row for each member of a family. It takes the options of Session.");
}

void define_store(py::module_& module) {
  py::class_<ReadOnlyStore>(module, "Store", "A store as it was when opened. It is only read.")
      .def(py::init<const std::filesystem::path&>(), "db"_a)
      .def(
          "lookup",
          [](ReadOnlyStore& self, const py::object& position, bool misere) {
            return self.view.look_up(position_from(position), play_from(misere));
          },
          "position"_a, py::kw_only(), "misere"_a = false, "What it knows, with no search.")
      .def("ledger", ledger_of, py::kw_only(), "misere"_a = false, "surface"_a = "plane",
           "A dictionary for each start that a campaign has solved.")
      .def("__reduce__",
           [](const ReadOnlyStore& self) {
             return py::make_tuple(py::type::of<ReadOnlyStore>(), py::make_tuple(self.path));
           })
      .def_property_readonly(
          "facts", [](const ReadOnlyStore& self) { return self.store.counts().facts; },
          "How many lands have a proved nimber.");
}

}  // namespace
}  // namespace sprouts::python

PYBIND11_MODULE(sprouts, module) {
  using namespace sprouts::python;
  module.doc() = "Solves the game of Sprouts.";
  module.attr("__version__") = SPROUTS_VERSION;
  watch_forks();
  define_errors(module);
  define_position(module);
  define_answer(module);
  define_session(module);
  define_store(module);
}
