sprouts_library(sprouts_protocol)
find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
target_include_directories(sprouts_protocol SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(sprouts_protocol PUBLIC sprouts_proof
  PRIVATE Boost::serialization MPI::MPI_CXX)
set_source_files_properties(codec.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
