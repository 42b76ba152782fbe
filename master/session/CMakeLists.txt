sprouts_library(COLD USES sprouts_picture sprouts_run)
