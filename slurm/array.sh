#!/bin/bash
# Submits a batch as a job array, with an element for each analysis, and then a job that writes the summary.
#
#   slurm/array.sh CONFIG [SBATCH OPTION...]
#
# RECNA and the other settings of job.sbatch apply. RECNA_AT_ONCE limits how many elements run together.
set -euo pipefail

if (($# == 0)) || [[ $1 == -* ]]; then
  echo "usage: $0 CONFIG [SBATCH OPTION...]" >&2
  exit 2
fi
config=$1
shift
job_script=$(dirname "$0")/job.sbatch

# The list is fixed now, so that a cohort added later cannot shift the elements that are still waiting.
names=$("${RECNA:-recna}" run "$config" --list)
list=$(mktemp "$PWD/recna-analyses-XXXXXX.txt")
printf '%s\n' "$names" >"$list"
count=$(wc -l <"$list")

array=$(RECNA_ANALYSES=$list sbatch --parsable --array="1-$count${RECNA_AT_ONCE:+%$RECNA_AT_ONCE}" "$@" \
  "$job_script" run "$config")
array=${array%%;*}
# Whatever the config's `overwrite` asks for, the elements have done.
summary=$(sbatch --parsable "$@" --job-name=recna-summary --dependency="afterany:$array" \
  "$job_script" run "$config" --no-overwrite)
echo "Submitted $count analyses as job $array, and their summary as job ${summary%%;*}."
