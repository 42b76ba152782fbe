sprouts_library(sprouts_game WITH plane surface misere)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(sprouts_game SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
