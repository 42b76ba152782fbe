#!/usr/bin/env bash
# A solve and its certificate, as a job that requeues itself until it is done.
# The arguments are those of `sprouts certify`. Use `submit`, or sbatch directly:
#
#   sbatch --nodes=4 --exclusive --time=24:00:00 certify.sbatch 63 -o n63.cert.zst --db n63.db
#
#SBATCH --job-name=sprouts-certify
#SBATCH --output=sprouts-%j.log
#SBATCH --open-mode=append
#SBATCH --ntasks-per-node=1
#SBATCH --requeue
set -euo pipefail
# Slurm runs a copy of this file, but remembers where the original is.
# shellcheck source=slurm/job.sh
source "${SPROUTS_SLURM:-$(dirname "$(squeue -h -j "$SLURM_JOB_ID" -o %o)")}/job.sh"

run_leg certify "$@"
