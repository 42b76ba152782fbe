sprouts_library(COLD APART checker_archive.cpp USES sprouts_campaign)

# A bundle's checker.tar.gz. The same sources give the same bytes.
file(GLOB_RECURSE members CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/common/checker/*.cpp" "${PROJECT_SOURCE_DIR}/common/checker/*.h"
  "${PROJECT_SOURCE_DIR}/common/proved/*.lean" "${PROJECT_SOURCE_DIR}/common/proved/*.toml")
list(APPEND members LICENSE docs/certificates.md docs/certificate-format.md docs/notation.md
  docs/proved.md common/proved/sprouts-check-proved scripts/package/build_checker)
list(TRANSFORM members PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE inputs)
set(archive "${CMAKE_CURRENT_BINARY_DIR}/checker.tar.gz")
add_custom_command(OUTPUT "${archive}" DEPENDS ${inputs} VERBATIM
  COMMAND tar -czf "${archive}" -C "${PROJECT_SOURCE_DIR}" --mtime=@0 --owner=0 --group=0
    --numeric-owner --mode=u+w,go-w,a+rX --transform "s,^scripts/package/,,;s,^,checker/," ${members}
  COMMAND "${CMAKE_COMMAND}" -DARCHIVE=${archive} -P "${CMAKE_CURRENT_SOURCE_DIR}/name_archive.cmake"
  BYPRODUCTS "${archive}.inc")
set_property(SOURCE checker_archive.cpp APPEND PROPERTY OBJECT_DEPENDS "${archive}")
target_include_directories(sprouts_bundle PRIVATE ${PROJECT_BINARY_DIR})
