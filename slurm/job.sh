# shellcheck shell=bash
# What the job scripts share: finding the programs, and one leg of a chain.
#
#   SPROUTS           the program (default: beside these scripts, or else on PATH)
#   SPROUTS_LAUNCHER  srun (default) or mpirun
#   SPROUTS_MPI       srun's --mpi plugin (default: pmix)
#   SPROUTS_MAX_LEGS  the chain stops after this many legs (default: 1000)

slurm_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

say() { echo "sprouts job: $*" >&2; }

# Prints the absolute path of `sprouts`, in a checkout or in an installation.
find_sprouts() {
  local candidate candidates=("$slurm_folder"/{../build,../../..}/bin/sprouts sprouts)
  if [[ -n ${SPROUTS:-} ]]; then candidates=("$SPROUTS"); fi
  for candidate in "${candidates[@]}"; do
    if candidate=$(command -v -- "$candidate") && [[ -x $candidate ]]; then
      readlink -f -- "$candidate"
      return
    fi
  done
  say "cannot find the program ${SPROUTS:-sprouts}: build it, or name it in SPROUTS"
  return 2
}

# Prints the seconds that the job has left, or nothing if it has no limit.
seconds_left() {
  local left
  left=$(squeue -h -j "$SLURM_JOB_ID" -o %L) || return 0
  [[ $left =~ ^(([0-9]+)-)?(([0-9]+):)?([0-9]+):([0-9]+)$ ]] || return 0
  local days=${BASH_REMATCH[2]:-0} hours=${BASH_REMATCH[4]:-0}
  echo $((((10#$days * 24 + 10#$hours) * 60 + 10#${BASH_REMATCH[5]}) * 60 + 10#${BASH_REMATCH[6]}))
}

# supervise SECONDS COMMAND...: runs a launcher, and ends it if it hangs. SECONDS may be empty.
#
# The solver stops by itself before the job's limit. If it does not, it is asked and then killed
# while this script can still requeue. And mpirun outlives its ranks when a link is down.
supervise() {
  local left=${1:-1000000000} launcher margin deadline asked=false master_seen=''
  margin=$((left / 20 < 4 ? 4 : left / 20 > 30 ? 30 : left / 20))
  deadline=$((SECONDS + left - margin))
  "${@:2}" < /dev/null &
  launcher=$!
  while sleep 1 && kill -0 "$launcher" 2> /dev/null; do
    if pgrep -P "$launcher" '^sprouts' > /dev/null; then master_seen=$SECONDS; fi
    if ((SECONDS > deadline + margin / 2 || SECONDS > ${master_seen:-$SECONDS} + 15)); then
      say "the launcher hangs; ending it"
      kill -KILL "$launcher" || true
      break
    elif ((SECONDS >= deadline)) && ! $asked; then
      kill -USR1 "$launcher" || true
      asked=true
    fi
  done
  wait "$launcher"
}

# launch ARGUMENT...: one worker on each node, and the master beside the first of them.
launch() {
  local ranks=$((SLURM_JOB_NUM_NODES + 1)) start
  if [[ ${SPROUTS_LAUNCHER:-srun} == mpirun ]]; then
    start=(mpirun -np "$ranks" --map-by node --oversubscribe --bind-to none)
  else
    start=(env -u SLURM_NTASKS_PER_NODE srun "--mpi=${SPROUTS_MPI:-pmix}" --kill-on-bad-exit=1
      "--nodes=$SLURM_JOB_NUM_NODES" "--ntasks=$ranks" --distribution=cyclic --overcommit --whole
      --cpu-bind=none)
  fi
  supervise "$(seconds_left)" "${start[@]}" "$sprouts" "$@"
}

store_of() {
  local db=sprouts.db
  while (($#)); do
    case $1 in
      --db) db=${2:-} ;;
      --db=*) db=${1#--db=} ;;
    esac
    shift
  done
  printf '%s\n' "$db"
}

store_status() { "$sprouts" status --json "--db=$1" 2> /dev/null || true; }

facts_in() {
  if [[ $1 =~ \"facts\":\ ?([0-9]+) ]]; then echo "${BASH_REMATCH[1]}"; else echo 0; fi
}

# run_leg ARGUMENT...: runs `sprouts ARGUMENT...`, and requeues the job if it is worth going on.
run_leg() {
  local leg=$((${SLURM_RESTART_COUNT:-0} + 1)) code=0 db before after status
  sprouts=$(find_sprouts)
  db=$(store_of "$@")
  before=$(facts_in "$(store_status "$db")")
  say "leg $leg starts on $SLURM_JOB_NODELIST with $before facts, $(date '+%F %T')"
  launch "$@" || code=$?
  if ((code == 0)); then
    say "finished in leg $leg"
    return 0
  fi

  # A launcher that kills the other ranks may report their end instead of the master's.
  status=$(store_status "$db")
  after=$(facts_in "$status")
  if [[ $code =~ ^(2|70|74)$ || $status =~ \"state\":\ ?\"failed\" ]]; then
    say "the chain stops: leg $leg failed with exit code $code"
  elif ((after <= before)); then
    say "the chain stops: leg $leg proved no new fact (exit code $code)"
  elif ((leg >= ${SPROUTS_MAX_LEGS:-1000})); then
    say "the chain stops after $leg legs; submit it again to go on"
  else
    say "leg $leg ended with exit code $code and $after facts; requeueing"
    requeue && return 0
    say "the chain stops: the job was not requeued; submit it again to go on"
  fi
  return "$code"
}

# A busy controller may time out now and then.
requeue() {
  local pause
  for pause in 2 10 30; do
    # Requeueing would bring a job that its owner has just cancelled back to life.
    [[ ! $(squeue -h -t all -j "$SLURM_JOB_ID" -o %T) =~ CANCELLED|COMPLETING ]] || return 1
    scontrol requeue "$SLURM_JOB_ID" && return 0
    sleep "$pause"
  done
  return 1
}
