// Messages as bytes: a Boost archive inside a checked frame. Boost sees only frames that passed.
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/messages.h"

namespace sprouts {

std::string encode_message(const Message& message);
// A damaged frame, or one from another version, throws Failure.
Message decode_message(std::string_view frame);

}  // namespace sprouts
