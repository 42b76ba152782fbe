#!/usr/bin/env bash
# A certificate check in shards. Use `submit check`, which sends this script twice:
#
#   check.sbatch shard   RECEIPTS N FILE [OPTION...]   as an array 1-N
#   check.sbatch verdict RECEIPTS N FILE               after the array has ended
#
# A shard that passes leaves the checksum of the file it read in the folder RECEIPTS. The verdict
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
checksum=$(sha256sum < "$file")

if [[ $role == shard ]]; then
  "$(find_sprouts)-check" "$file" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@"
  echo "$checksum" > "$receipts/$SLURM_ARRAY_TASK_ID.passed"
  exit
fi

failed=()
for ((shard = 1; shard <= shards; ++shard)); do
  receipt=$receipts/$shard.passed
  [[ -f $receipt && $(< "$receipt") == "$checksum" ]] || failed+=("$shard")
done
if ((${#failed[@]})); then
  echo "NOT ACCEPTED: $file. These shards did not pass on it: ${failed[*]}. See $receipts."
  exit 1
fi
cat "$receipts/1.log"
echo "ACCEPTED: all $shards shards passed on $file (SHA-256 ${checksum%% *})."
