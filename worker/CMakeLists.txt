sprouts_library(USES sprouts_proof)
