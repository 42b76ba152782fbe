sprouts_library(COLD APART mirroring.cpp USES sprouts_game Boost::headers)
