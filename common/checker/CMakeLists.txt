# sprouts-check links nothing else of this project: it must not inherit the solver's mistakes.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sprouts_checker STATIC ${sources})
target_include_directories(sprouts_checker PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sprouts_checker PUBLIC OpenSSL::Crypto plain::xxhash plain::zstd Threads::Threads
  PRIVATE plain::lzma plain::z sprouts_stamp)
# In one file of this size, GCC would stop inlining before it came to the innermost loops.
target_compile_options(sprouts_checker PRIVATE
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:--param=inline-unit-growth=200>)

add_executable(sprouts-check main.cpp)
target_link_libraries(sprouts-check PRIVATE sprouts_checker)

# The trusted part alone, with no library but the standard one.
add_executable(sprouts-kernel kernel/main.cpp $<TARGET_OBJECTS:sprouts_stamp>)
target_include_directories(sprouts-kernel PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(sprouts-kernel PRIVATE -O1)
