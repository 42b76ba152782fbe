# What `cmake --install` and CPack ship. The folders are fixed, because the job scripts find the
# programs by a relative path.
install(TARGETS sprouts sprouts-check sprouts-kernel RUNTIME DESTINATION bin)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/slurm" DESTINATION share/sprouts USE_SOURCE_PERMISSIONS)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/sprouts)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION share/doc/sprouts)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/sprouts)

# The library: the session and all below it in one shared object, which hides their dependencies.
# The optimised parts come first, as in the program.
set(parts game facts guide search proof worker base io host paper picture protocol schedule store
  certify training run session)
list(TRANSFORM parts PREPEND sprouts_)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(libsprouts SHARED ${objects})
set_target_properties(libsprouts PROPERTIES OUTPUT_NAME sprouts EXPORT_NAME session
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION})
target_link_libraries(libsprouts PRIVATE sprouts_session)
target_compile_features(libsprouts INTERFACE cxx_std_20)
install(TARGETS libsprouts EXPORT sprouts-targets LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(EXPORT sprouts-targets NAMESPACE sprouts:: DESTINATION lib/cmake/sprouts)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(sprouts-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES sprouts-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/sprouts-config-version.cmake"
  DESTINATION lib/cmake/sprouts)

# Its one header is session.h, with the few small headers that it includes written out in place.
function(read_header path result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${path}")
  file(READ "${PROJECT_SOURCE_DIR}/${path}" text)
  while(text MATCHES "#include \"([^\"]+)\"\n")
    set(line "${CMAKE_MATCH_0}")
    read_header("${CMAKE_MATCH_1}" included)
    string(REPLACE "#pragma once\n" "" included "${included}")
    string(REPLACE "${line}" "${included}\n" text "${text}")
  endwhile()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()
read_header(master/session/session.h header)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/session.h" "${header}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/session.h" DESTINATION include/sprouts)

file(CREATE_LINK ../share/sprouts/slurm/submit "${CMAKE_CURRENT_BINARY_DIR}/sprouts-submit" SYMBOLIC)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sprouts-submit" DESTINATION bin)

foreach(program sprouts sprouts-check sprouts-submit)
  install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME ${program})
endforeach()

# The manual pages come from the programs' own --help, so they cannot fall behind it.
find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${Python3_EXECUTABLE}\"
    \"${CMAKE_CURRENT_SOURCE_DIR}/manual_pages.py\" ${PROJECT_VERSION}
    \"${CMAKE_CURRENT_BINARY_DIR}/man1\" \"$<TARGET_FILE:sprouts>\" \"$<TARGET_FILE:sprouts-check>\"
    \"${PROJECT_SOURCE_DIR}/slurm/submit\")")
  install(DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/man1" DESTINATION share/man)
else()
  message(STATUS "Without Python, the manual pages will not be installed")
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Solver for the game of Sprouts, for clusters")
set(CPACK_PACKAGE_CONTACT "The Sprouts solver contributors")
set(CPACK_PACKAGE_FILE_NAME sprouts-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Finds who wins, alone or over MPI, and writes certificates that a separate program checks.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS openmpi-bin)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
