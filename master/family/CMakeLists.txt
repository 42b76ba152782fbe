sprouts_library(COLD USES sprouts_query)
