sprouts_library(COLD USES sprouts_base OpenSSL::Crypto plain::lzma plain::z plain::zstd)
# Where GNU libiconv is installed, as by conda-forge, its header hides that of the C library.
find_library(SPROUTS_ICONV iconv)
if(SPROUTS_ICONV)
  target_link_libraries(sprouts_io PUBLIC ${SPROUTS_ICONV})
endif()
