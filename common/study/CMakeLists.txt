sprouts_library(USES sprouts_paper)
