sprouts_library(COLD USES Boost::headers fmt::fmt Threads::Threads plain::xxhash)
