# shellcheck shell=bash
# What the job scripts share: finding the programs, and one leg of a chain.
#
#   SPROUTS             the program (default: beside these scripts, or else on PATH)
#   SPROUTS_LAUNCHER    srun (default) or mpirun
#   SPROUTS_MPI         srun's --mpi plugin (default: pmix)
#   SPROUTS_MAX_LEGS    the chain stops after this many legs (default: 1000)
#   SPROUTS_CORE_HOURS  the chain stops once it has held its cores this long (default: no cap)
#
# No answer from Slurm or from the store means "unknown", never "no limit" or "no progress".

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

# ask_slurm SECONDS COMMAND...: the user's variables could hide this job, or name another cluster.
ask_slurm() (
  unset "${!SQUEUE_@}" SLURM_CLUSTERS
  timeout "$@"
)

# Each task of an array has a number of its own, but the last one's names the whole array too.
# Variables of an array with another number may be those of the job that submitted this one.
this_job() {
  if [[ ${SLURM_ARRAY_JOB_ID:-} == "$SLURM_JOB_ID" ]]; then
    echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
  else
    echo "$SLURM_JOB_ID"
  fi
}

# Slurm sets the count only once it has restarted this job. Until then it may be the submitter's.
correct_restart_count() {
  local count
  [[ -n ${SLURM_RESTART_COUNT:-} ]] || return 0
  count=$(ask_slurm 10 squeue -h -j "$(this_job)" -O RestartCnt) || return 0
  if [[ $count =~ ^\ *([0-9]+)\ *$ ]]; then export SLURM_RESTART_COUNT=${BASH_REMATCH[1]}; fi
}

# Prints the seconds that the job has left, which are many if it has no limit. Fails if unknown.
seconds_left() {
  local left now
  now=$(date +%s)
  if [[ ${SLURM_JOB_END_TIME:-} =~ ^[1-9][0-9]*$ ]] && ((SLURM_JOB_END_TIME > now)); then
    echo $((SLURM_JOB_END_TIME - now))
    return
  fi
  left=$(ask_slurm 10 squeue -h -j "$(this_job)" -o %L) || return 1
  if [[ $left == UNLIMITED ]]; then left=9999-00:00:00; fi
  [[ $left =~ ^(([0-9]+)-)?(([0-9]+):)?([0-9]+):([0-9]+)$ ]] || return 1
  local days=${BASH_REMATCH[2]:-0} hours=${BASH_REMATCH[4]:-0}
  echo $((((10#$days * 24 + 10#$hours) * 60 + 10#${BASH_REMATCH[5]}) * 60 + 10#${BASH_REMATCH[6]}))
}

job_ends='' margin=0 stop_wanted=false

# set_limit SECONDS: sets $job_ends, on the clock $SECONDS, and the $margin before it at which the
# solver is overdue.
set_limit() {
  job_ends=$((SECONDS + $1))
  margin=$(($1 / 20 < 4 ? 4 : $1 / 20 > 30 ? 30 : $1 / 20))
}

learn_limit() {
  local left
  left=$(seconds_left) && set_limit "$left"
}

# URG is Slurm's warning that two minutes are left, which the job scripts ask for. It needs no
# squeue, and unlike USR1 it cannot kill a script that has yet to set its traps.
heed_warning() {
  # A limit that is known to be this near is kept more exactly without it. A job of two minutes
  # would otherwise stop as it starts.
  if [[ -z $job_ends ]] || ((job_ends - SECONDS > 180)); then
    job_ends=$((SECONDS + 120)) margin=30 stop_wanted=true
  fi
}

# Prints a number of core-hours in whole seconds, or nothing if it is no positive number.
core_seconds_of() {
  [[ $1 == *[1-9]* && $1 =~ ^([0-9]{0,9})(\.([0-9]+))?$ ]] || return 0
  local fraction=${BASH_REMATCH[3]}000000
  local seconds=$((10#0${BASH_REMATCH[1]} * 3600 + 10#${fraction:0:6} * 3600 / 1000000))
  echo $((seconds > 0 ? seconds : 1))
}

# The cores that Slurm charges this job for, from a list such as "128(x3),64".
job_cores() {
  local group groups cores=0
  IFS=, read -ra groups <<< "${SLURM_JOB_CPUS_PER_NODE:-}"
  for group in "${groups[@]}"; do
    [[ $group =~ ^([0-9]+)(\(x([0-9]+)\))?$ ]] || continue
    cores=$((cores + BASH_REMATCH[1] * ${BASH_REMATCH[3]:-1}))
  done
  echo $((cores > 0 ? cores : SLURM_JOB_NUM_NODES * ${SLURM_CPUS_ON_NODE:-1}))
}

# The chain's cap and what its earlier legs spent, in core-seconds. A file carries the sum from leg
# to leg, and is kept up to date while one runs, since a lost node gives no warning.
cap='' cap_file='' spent_before=0 held_cores=1

spent() { echo $((spent_before + SECONDS * held_cores)); }
cap_reached() { [[ -n $cap ]] && ((spent_before + SECONDS * held_cores >= cap)); }
note_spending() { [[ -z $cap ]] || { spent > "$cap_file.new" && mv -- "$cap_file"{.new,}; }; }

# open_account LEG: fails if a cap is wanted but cannot be kept.
open_account() {
  [[ -n ${SPROUTS_CORE_HOURS:-} ]] || return 0
  cap=$(core_seconds_of "$SPROUTS_CORE_HOURS")
  cap_file=sprouts-$(this_job).core-seconds held_cores=$(job_cores)
  if (($1 > 1)) && [[ -e $cap_file ]]; then spent_before=$(< "$cap_file"); fi
  [[ -n $cap && $spent_before =~ ^(0|[1-9][0-9]*)$ ]] && note_spending
}

# Whether the store shows for the second time running that nothing has it open, and nothing has
# changed. A store that cannot be read shows nothing, and one live writer settles it for good.
master_never_came() {
  local status earlier=$idle_facts
  status=$(store_status "$db" 30)
  idle_facts=''
  if [[ $status =~ \"live\":\ ?true ]]; then master_came=true; fi
  if [[ $status =~ \"live\":\ ?false ]]; then idle_facts=$(facts_in "$status"); fi
  [[ -n $idle_facts && $idle_facts == "$earlier" ]]
}

# supervise SECONDS COMMAND...: runs a launcher, passes on a wish to stop, and ends it if it hangs.
# SECONDS may be empty, for the job's own limit.
#
# The solver stops by itself before the job's limit. If it does not, it is asked and then killed
# while this script can still requeue. It is asked with USR1, which both launchers pass on; after
# TERM, mpirun kills its ranks too soon for them to save.
supervise() {
  local launcher started=$SECONDS hang='' master_seen='' master_came=false idle_facts='' overdue=''
  # A launcher that has only just started would die of the signal, or lose it.
  local ask_at=$((started + 10)) learn_at=$((started + 60)) look_at=$((started + 300))
  local note_at=$((started + 30))
  if [[ -n $1 ]]; then set_limit "$1"; fi
  "${@:2}" < /dev/null &
  launcher=$!
  while kill -0 "$launcher" 2> /dev/null; do
    # Only mpirun has the master as its child. It outlives its ranks when a link is down.
    if pgrep -P "$launcher" '^sprouts' > /dev/null; then master_seen=$SECONDS master_came=true; fi
    if ((SECONDS > ${master_seen:-$SECONDS} + 15)); then hang="after the master has ended"; fi
    if ! $master_came && ((SECONDS >= look_at)); then
      if master_never_came; then hang="before the master has opened the store"; fi
      look_at=$((SECONDS + 300))
    fi
    if [[ -n $job_ends ]]; then
      # Counted from when it is noticed, since a job that was suspended wakes long overdue.
      if ((SECONDS >= job_ends - margin)); then stop_wanted=true overdue=${overdue:-$SECONDS}; fi
      if ((SECONDS > ${overdue:-$SECONDS} + margin / 2)); then hang="at the time limit"; fi
    elif ((SECONDS >= learn_at)); then
      learn_limit || learn_at=$((SECONDS + 60))
    fi
    if cap_reached; then stop_wanted=true; fi
    if ((SECONDS >= note_at)); then
      note_spending || true
      note_at=$((SECONDS + 30))
    fi
    [[ -z $hang ]] || break
    if $stop_wanted && ((SECONDS >= ask_at)); then
      kill -USR1 "$launcher" 2> /dev/null || true
      ask_at=$((SECONDS + 10))
    fi
    # A signal for the whole job ends a sleep too.
    if ((SECONDS < started + 10)); then sleep 0.1 || true; else sleep 1 || true; fi
  done
  if [[ -n $hang ]] && kill -KILL "$launcher" 2> /dev/null; then
    say "the launcher hangs $hang; ending it"
  fi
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
  supervise '' "${start[@]}" "$sprouts" "$@"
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

# store_status DB [SECONDS]: prints nothing if it cannot be read, or not in time to requeue.
store_status() {
  local status most=${2:-120} limit=$((${job_ends:-SECONDS + 300} - SECONDS - 5))
  limit=$((limit < 3 ? 3 : limit > most ? most : limit))
  status=$(timeout -s KILL "$limit" "$sprouts" status --json "--db=$1" 2> /dev/null) || return 0
  printf '%s\n' "$status"
}

# Prints nothing if the count is unknown.
facts_in() { if [[ $1 =~ \"facts\":\ ?([0-9]+) ]]; then echo "${BASH_REMATCH[1]}"; fi; }

# Prints something else whenever an unfinished certificate in the store has gained lines.
certificate_mark() { { cat -- "$1"/certifying/*/checkpoint 2> /dev/null || true; } | cksum; }

# first_crash LEG CODE: whether a rank has crashed, which the leg before did not. MPI now and then
# crashes as it starts, and that should not end a chain of weeks.
first_crash() {
  local file
  file=sprouts-$(this_job).crashed
  [[ $2 =~ ^(134|135|139)$ && $(cat -- "$file" 2> /dev/null) != $(($1 - 1)) ]] &&
    echo "$1" > "$file"
}

# run_leg ARGUMENT...: runs `sprouts ARGUMENT...`, and requeues the job if it is worth going on.
run_leg() {
  local leg code=0 db before after status started mark
  trap 'stop_wanted=true' USR1 USR2
  trap heed_warning URG
  correct_restart_count
  leg=$((${SLURM_RESTART_COUNT:-0} + 1))
  # A job sent from the shell of `srun --pty` inherits that shell's rank.
  unset PMIX_RANK PMI_RANK PMI_SIZE
  sprouts=$(find_sprouts)
  db=$(store_of "$@")
  if ! open_account "$leg"; then
    say "the chain stops: it cannot count '$SPROUTS_CORE_HOURS' core-hours in $PWD/$cap_file"
    return 2
  elif ((leg > 1)) && cap_reached; then
    say "the chain stops: it has spent its $SPROUTS_CORE_HOURS core-hours; submit it again to go on"
    return 75
  fi
  if learn_limit; then
    # As later Slurms do, so that the solver need not ask again.
    export SLURM_JOB_END_TIME=$(($(date +%s) + job_ends - SECONDS))
  else
    say "squeue does not tell the time left; the leg will stop at Slurm's warning"
  fi
  before=$(facts_in "$(store_status "$db")")
  mark=$(certificate_mark "$db")
  say "leg $leg starts on $SLURM_JOB_NODELIST with ${before:-uncounted} facts, $(date '+%F %T')"
  started=$SECONDS
  launch "$@" || code=$?
  note_spending || true
  if ((code == 0)); then
    say "finished in leg $leg"
    return 0
  fi

  # A launcher that kills the other ranks may report their end instead of the master's.
  local lasted=$((SECONDS - started))
  status=$(store_status "$db")
  after=$(facts_in "$status")
  if [[ $code =~ ^(2|70|74)$ || $status =~ \"state\":\ ?\"failed\" ]]; then
    say "the chain stops: leg $leg failed with exit code $code"
  elif cap_reached; then
    say "the chain stops: it has spent its $SPROUTS_CORE_HOURS core-hours; submit it again to go on"
  elif [[ -n $before && -n $after && $(certificate_mark "$db") == "$mark" ]] &&
    ((after <= before)) && ! first_crash "$leg" "$code"; then
    say "the chain stops: leg $leg proved no new fact (exit code $code)"
  elif [[ -z $before$after ]] && ((code != 75 && lasted < 60)) && ! $stop_wanted; then
    # A program that cannot run at all would otherwise use up every leg.
    say "the chain stops: leg $leg ended at once with exit code $code, and status fails too"
  elif ((leg >= ${SPROUTS_MAX_LEGS:-1000})); then
    say "the chain stops after $leg legs; submit it again to go on"
  else
    say "leg $leg ended with exit code $code and ${after:-uncounted} facts; requeueing"
    note_spending || true
    requeue && return 0
    say "the chain stops: the job was not requeued; submit it again to go on"
  fi
  return "$code"
}

# With "Incomplete" the controller itself leaves a job alone that its owner has just cancelled.
# A busy one may time out now and then.
requeue() {
  local pause reply
  for pause in 2 5 10 30 60 120 0; do
    reply=$(ask_slurm 60 scontrol requeue Incomplete "$(this_job)" 2>&1) && return 0
    say "scontrol: ${reply:-no answer}"
    [[ $reply != *disabled* ]] || break
    sleep "$pause" || true
  done
  return 1
}
