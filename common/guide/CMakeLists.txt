sprouts_library(USES sprouts_facts)
# The trainer's square roots become vector instructions.
target_compile_options(sprouts_guide PRIVATE -fno-math-errno)
if(SPROUTS_SANITIZE)
  # The arithmetic would take most of every test's time. The library still checks each index.
  set_source_files_properties(model/network.cpp model/optimizer.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-fno-sanitize=all;-O2")
endif()

set(model "${CMAKE_CURRENT_SOURCE_DIR}/model/shipped.model")
# The hash tells a compiler cache, which does not see what the assembler reads, of a new model.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${model}")
file(SHA256 "${model}" hash)
target_compile_definitions(sprouts_guide PRIVATE
  "SPROUTS_SHIPPED_MODEL=\"${model}\"" "SPROUTS_SHIPPED_HASH=\"${hash}\"")
