sprouts_library(COLD USES sprouts_inspect)
