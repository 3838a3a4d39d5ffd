#!/usr/bin/env bash
# Checks that two builds print the same digests, samples, estimates, shards and seeded puzzles.
# Usage: same_output.sh DECANT OTHER_DECANT
set -euo pipefail

jobs=(
  "all 4,2,2,1 --goal 2,2,0,0 --summary"
  "all 24,13,11,5 --goal 8,8,8,0 --limit 1000"
  "all 4,3,2,1 --goal 2,2,0,0 --sample 20 --seed 1"
  "all 24,13,11,5 --goal 8,8,8,0 --max-moves 12 --sample 20 --seed 2"
  "count 6,4,2,1 --goal 3,3,0,0 --estimate --seed 3"
  "count 12,7,5,3 --goal 4,4,4,0 --estimate --seed 4"
  "count 24,13,11,5 --goal 8,8,8,0 --max-moves 14 --estimate --seed 5"
  "count 3000,1501,1499 --by-length"
  "all 4,2,2,1 --goal 2,2,0,0 --summary --shard "{1,2,3}/3
  "count 4,3,2,1 --goal 2,2,0,0 --by-length --shard "{1,2,3}/3
  "generate --jugs 3 --length 7 --cases 20 --seed 6"
)
differences=0
for job in "${jobs[@]}"; do
  read -ra words <<<"$job"
  expected=$("$1" "${words[@]}" --json)
  found=$("$2" "${words[@]}" --json)
  if [[ $found != "$expected" ]]; then
    echo "DIFFERENT OUTPUT from decant $job"
    differences=$((differences + 1))
  fi
done
echo "$((${#jobs[@]} - differences)) of ${#jobs[@]} outputs are the same"
((differences == 0))
