sprouts_library(COLD USES sprouts_store)
