#!/usr/bin/env bash
# Adds up the parts of a count once all of them have finished. See cluster/submit.
# Arguments: FOLDER PARTS
#SBATCH --job-name=pavane-merge
#SBATCH --kill-on-invalid-dep=yes
set -euo pipefail
results=()
for ((part = 0; part < $2; part++)); do
    results+=("$1/part-$part.json")
done
total=$("$PAVANE" merge "${results[@]}")
echo "$total" >"$1/total"
