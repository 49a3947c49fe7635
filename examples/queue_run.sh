#!/usr/bin/env bash
# Queues DIII-D's first preset, waits for it, and downloads its output. Needs curl and jq.
set -euo pipefail
URL=http://127.0.0.1:8080
WORKSPACE=$URL/workspaces/YOUR_WORKSPACE_ID

api() { curl --silent --show-error --fail-with-body --header "X-Api-Key: $SEPARATRIX_KEY" "$@"; }

query=$(api "$URL/dicts/simulation_suites/" | jq -r '
  first(.[] | select(.digital_twin.key == "d3d2024"))
  | "digital_twin_id=\(.digital_twin.id)&simulation_type_id=\(.simulation_type.id)"
    + "&simulator_id=\(.simulator.id)&preset_id=\(.preset.id)"')

id=$(api "$URL/dicts/simulation_suites/default_input/?$query" |
  jq '{digital_twin: "d3d2024", input: (.default_input + {steps_num: 200})}' |
  api "$WORKSPACE/simulations/" --header 'Content-Type: application/json' --data @- | jq -r .id)

while run=$(api "$WORKSPACE/simulations/$id/status/") && [ "$(jq .finished_at <<<"$run")" = null ]; do
  sleep 1
done

jq -r '"\(.status.name) after \(.progress.steps) steps. \(.reason // "")"' <<<"$run"
api "$WORKSPACE/files/$(jq -r .file.id <<<"$run")/download/" --output run.h5
