// The ordinary ways of being told to end all ask the process to save and stop. A repeated signal
// asks nothing more.
#pragma once

#include <string>

namespace sprouts {

// Leaves alone a signal that was ignored at the start, as under nohup.
void catch_stop_signals();
// "got the signal TERM", for the first one caught, or nothing. It also speaks up shortly before a
// hard limit on CPU time, at which the process would be killed with no warning.
std::string process_stop_reason();

}  // namespace sprouts
