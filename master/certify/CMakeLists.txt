sprouts_library(USES sprouts_store plain::z)
