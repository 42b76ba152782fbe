#include "common/io/compression.h"

#define ZLIB_CONST
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "common/base/bytes.h"
#include "common/base/failure.h"

namespace sprouts {
namespace {

enum class Direction : std::uint8_t { kPack, kUnpack };

[[noreturn]] void fail_to_code(Direction direction, const std::string& format, const char* cause) {
  if (direction == Direction::kPack)
    throw Failure(ExitCode::kInternal, "cannot compress with " + format + ": " + cause);
  throw Failure(ExitCode::kBadInput,
                "its " + format + " data is damaged or followed by other bytes (" + cause + ")");
}

// zlib and liblzma are handed their buffers alike. `call` returns whether the file may end.
template <typename Stream, typename Call>
Coder::Step step_stream(Stream& stream, std::string_view& input, std::span<char> room, Call call) {
  const std::string_view given = input.substr(0, std::size_t{1} << 30);  // zlib counts in 32 bits.
  stream.next_in = reinterpret_cast<const unsigned char*>(given.data());
  stream.avail_in = static_cast<unsigned>(given.size());
  stream.next_out = reinterpret_cast<unsigned char*>(room.data());
  stream.avail_out = static_cast<unsigned>(room.size());
  const bool whole = call(/*last=*/given.empty());
  input.remove_prefix(given.size() - stream.avail_in);
  return {{room.data(), room.size() - stream.avail_out}, whole};
}

class GzipCoder final : public Coder {
 public:
  explicit GzipCoder(Direction direction) : direction_(direction) {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    constexpr int kMemoryLevel = 8;
    const int status = packs() ? deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                                              kGzipWindow, kMemoryLevel, Z_DEFAULT_STRATEGY)
                               : inflateInit2(&stream_, kGzipWindow);
    if (status != Z_OK) throw std::bad_alloc();
  }
  ~GzipCoder() override { packs() ? deflateEnd(&stream_) : inflateEnd(&stream_); }

  Step step(std::string_view& input, std::span<char> room) override {
    return step_stream(stream_, input, room, [&](bool last) {
      const int status =
          packs() ? deflate(&stream_, last ? Z_FINISH : Z_NO_FLUSH) : inflate(&stream_, Z_NO_FLUSH);
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      if (status == Z_OK || status == Z_BUF_ERROR) return false;
      if (status != Z_STREAM_END)
        fail_to_code(direction_, "gzip", stream_.msg != nullptr ? stream_.msg : zError(status));
      // Whatever follows must then be a member. gzread would skip it in silence.
      if (!packs()) inflateReset(&stream_);
      return true;
    });
  }

 private:
  bool packs() const { return direction_ == Direction::kPack; }

  Direction direction_;
  z_stream stream_{};
};

class XzCoder final : public Coder {
 public:
  explicit XzCoder(Direction direction) : direction_(direction) {
    const lzma_ret status = direction == Direction::kPack
                                ? lzma_easy_encoder(&stream_, /*preset=*/1, LZMA_CHECK_CRC64)
                                : lzma_stream_decoder(&stream_, UINT64_MAX, LZMA_CONCATENATED);
    if (status != LZMA_OK) throw std::bad_alloc();
  }
  ~XzCoder() override { lzma_end(&stream_); }

  Step step(std::string_view& input, std::span<char> room) override {
    return step_stream(stream_, input, room, [&](bool last) {
      const lzma_ret status = lzma_code(&stream_, last ? LZMA_FINISH : LZMA_RUN);
      if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
      if (status == LZMA_OK || status == LZMA_BUF_ERROR) return false;
      if (status == LZMA_STREAM_END) return true;
      fail_to_code(direction_, "xz", status == LZMA_OPTIONS_ERROR ? "unknown options" : "bad data");
    });
  }

 private:
  Direction direction_;
  lzma_stream stream_{};
};

class ZstdCoder final : public Coder {
 public:
  explicit ZstdCoder(Direction direction)
      : direction_(direction),
        packing_(direction == Direction::kPack ? ZSTD_createCCtx() : nullptr, ZSTD_freeCCtx),
        unpacking_(direction == Direction::kPack ? nullptr : ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (packing_) {
      ZSTD_CCtx_setParameter(packing_.get(), ZSTD_c_checksumFlag, 1);
    } else if (unpacking_) {
      // From a pipe, `zstd --long=31` asks for 2 GB. Only what the text fills is touched.
      const ZSTD_bounds windows = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax);
      ZSTD_DCtx_setParameter(unpacking_.get(), ZSTD_d_windowLogMax, windows.upperBound);
    } else {
      throw std::bad_alloc();
    }
  }

  Step step(std::string_view& input, std::span<char> room) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{room.data(), room.size(), 0};
    const std::size_t left =
        packing_ ? ZSTD_compressStream2(packing_.get(), &to, &from,
                                        input.empty() ? ZSTD_e_end : ZSTD_e_continue)
                 : ZSTD_decompressStream(unpacking_.get(), &to, &from);
    if (unpacking_ && ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation) {
      throw Failure(ExitCode::kBadInput,
                    "its zstd window does not fit in memory; raise ulimit -v, or unpack it first");
    }
    if (ZSTD_isError(left) != 0) fail_to_code(direction_, "zstd", ZSTD_getErrorName(left));
    input.remove_prefix(from.pos);
    return {{room.data(), to.pos}, left == 0};
  }

 private:
  Direction direction_;
  std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> packing_;
  std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> unpacking_;
};

std::unique_ptr<Coder> make_coder(Compression compression, Direction direction) {
  if (compression == Compression::kGzip) return std::make_unique<GzipCoder>(direction);
  if (compression == Compression::kXz) return std::make_unique<XzCoder>(direction);
  return std::make_unique<ZstdCoder>(direction);
}

}  // namespace

std::optional<Compression> compression_of(std::string_view start) {
  if (start.starts_with("\x1f\x8b")) return Compression::kGzip;
  if (start.starts_with("\xfd\x37zXZ")) return Compression::kXz;
  const std::uint64_t magic = start.size() < 4 ? 0 : take_little_endian(start, 4);
  // pzstd begins with a skippable frame.
  if (magic == ZSTD_MAGICNUMBER ||
      (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START)
    return Compression::kZstd;
  return std::nullopt;
}

std::unique_ptr<Coder> Coder::packer(Compression compression) {
  return make_coder(compression, Direction::kPack);
}

std::unique_ptr<Coder> Coder::unpacker(Compression compression) {
  return make_coder(compression, Direction::kUnpack);
}

}  // namespace sprouts
