// The life of every rank but the first: it carries messages between MPI and a Worker.
#pragma once

namespace sprouts {

class MpiTransport;

// Returns when the master lets it go. If the master falls silent, it ends the whole job.
void serve_master(MpiTransport& transport);

}  // namespace sprouts
