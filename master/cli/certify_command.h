// Certifying a result, for `certify` and `campaign --check`.
#pragma once

#include "master/certify/certificate_writer.h"
#include "master/cli/certify/certificate_file.h"
#include "master/cli/target.h"

namespace sprouts {

// Throws Failure with kBadInput if certificates do not cover the target.
void require_certifiable(const Target& target);

// Solves what is missing, in this thread, and commits the file. A stop throws Failure with
// kStopped.
CertificateSummary write_certificate(Session& session, const Target& target,
                                     const RunOptions& options, CertificateFile& file);

}  // namespace sprouts
