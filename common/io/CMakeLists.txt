sprouts_library(COLD USES sprouts_base OpenSSL::Crypto plain::lzma plain::z plain::zstd)
