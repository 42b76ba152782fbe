sprouts_library(USES sprouts_host)
