#!/usr/bin/env bash
# A certificate check in shards. Use `submit check`, which sends this script twice:
#
#   check.sbatch shard   RECEIPTS N FILE [OPTION...]   as an array 1-N
#   check.sbatch verdict RECEIPTS N FILE               after the array has ended
#
# A shard that passes leaves a receipt for the text that it read in the folder RECEIPTS. The verdict
# needs all N, so a shard that was cancelled, or read another file, cannot pass for a proof.
#
#SBATCH --job-name=sprouts-check
#SBATCH --open-mode=append
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail
# shellcheck source=slurm/job.sh
source "${SPROUTS_SLURM:?submit this script with \`submit check\`}/job.sh"

role=$1 receipts=$2 shards=$3 file=$4
shift 4
checker=$(find_sprouts)-${SPROUTS_CHECKER:-check}

if [[ ! -e $file ]]; then
  echo "NOT ACCEPTED: $file does not exist. Did the job that writes it finish first?"
  exit 1
elif [[ $role == shard ]]; then
  exec "$checker" "$file" --shard "$SLURM_ARRAY_TASK_ID/$shards" --receipts "$receipts" "$@"
elif "$checker" "$file" --combine "$receipts"; then
  echo "ACCEPTED: all $shards shards passed on $file."
else
  echo "NOT ACCEPTED: $file. The logs of the shards are in $receipts."
  exit 1
fi
