sprouts_library(COLD APART barycentric.cpp relaxation.cpp USES sprouts_paper Boost::headers)
target_link_libraries(sprouts_picture PRIVATE Eigen3::Eigen)
# Nearly all the time of a picture is spent here.
set_source_files_properties(relaxation.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-math-errno")
