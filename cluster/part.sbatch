#!/usr/bin/env bash
# One part of a count, as a task of a job array. See cluster/submit.
# Arguments: FOLDER PARTS PROBLEM [FLAGS]...
#SBATCH --job-name=pavane-part
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -u
stem=$1/part-$SLURM_ARRAY_TASK_ID
part=$SLURM_ARRAY_TASK_ID/$2
shift 2

"$PAVANE" count "$@" --part "$part" --checkpoint "$stem.checkpoint" --json --progress \
    --threads "$SLURM_CPUS_ON_NODE" >"$stem.json" &
count=$!

# Slurm sends TERM when it preempts, requeues or cancels the task, and USR1 shortly before the
# time limit. Either way the count saves its checkpoint, and this script must outlive the save.
out_of_time=false
trap 'kill -TERM $count' TERM
trap 'out_of_time=true; kill -TERM $count' USR1

# A trapped signal ends `wait` early. The last `wait` gives the status of the count itself.
while kill -0 $count 2>/dev/null; do wait $count; done
wait $count
status=$?

if [ $status -ne 0 ] && $out_of_time; then
    scontrol requeue "$SLURM_JOB_ID"
fi
exit $status
