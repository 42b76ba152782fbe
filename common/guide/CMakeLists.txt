sprouts_library(USES sprouts_facts)
# The trainer's square roots become vector instructions.
target_compile_options(sprouts_guide PRIVATE -fno-math-errno)
if(SPROUTS_SANITIZE)
  # The arithmetic would take most of every test's time. The library still checks each index.
  set_source_files_properties(model/network.cpp model/optimizer.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-fno-sanitize=all;-O2")
endif()

# Defines SPROUTS_EMBED_NAME as the assembler's lines that copy these files.
function(embed name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS ARGN)
    # The hash tells a compiler cache, which does not see what the assembler reads, of a new file.
    file(SHA256 "${file}" hash)
    string(APPEND lines ".incbin \\\"${file}\\\" /* ${hash} */\\n")
  endforeach()
  set_property(SOURCE shipped_files.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS "SPROUTS_EMBED_${name}=\"${lines}\"")
endfunction()
file(GLOB outlines CONFIGURE_DEPENDS outline/shipped/*.outline)
embed(MODEL "${CMAKE_CURRENT_SOURCE_DIR}/model/shipped.model")
embed(OUTLINES ${outlines})
