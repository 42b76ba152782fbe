// Has the engine's workers write the certificate of a question that is solved.
#pragma once

#include "master/certify/certificate_place.h"
#include "master/run/engine.h"

namespace sprouts {

// A stop throws Failure with kStopped. What was written is then saved, if there is a store.
Certificate certify_answer(Engine& engine, const Position& position, const Question& question,
                           const Answer& answer, const CertificatePlace& place,
                           const std::vector<std::filesystem::path>& shared);

}  // namespace sprouts
