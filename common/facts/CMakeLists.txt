sprouts_library(USES sprouts_game)
