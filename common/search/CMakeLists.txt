sprouts_library(USES sprouts_guide)
