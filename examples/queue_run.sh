#!/usr/bin/env bash
# Queues DIII-D's first preset, waits for it, and downloads its output. Needs curl and jq.
set -euo pipefail
URL=http://127.0.0.1:8080
WORKSPACE=$URL/workspaces/YOUR_WORKSPACE_ID

reply=$(mktemp)
trap 'rm -f "$reply"' EXIT

# Prints the server's answer. A refusal goes to standard error instead, with its reason.
api() {
  : >"$reply"
  if curl --silent --show-error --fail-with-body --header "X-Api-Key: $SEPARATRIX_KEY" --output "$reply" "$@"; then
    cat "$reply"
  else
    printf '%s\n' "$(cat "$reply")" >&2
    return 1
  fi
}

query=$(api "$URL/dicts/simulation_suites/" | jq -r '
  first(.[] | select(.digital_twin.key == "d3d2024"))
  | "digital_twin_id=\(.digital_twin.id)&simulation_type_id=\(.simulation_type.id)"
    + "&simulator_id=\(.simulator.id)&preset_id=\(.preset.id)"')

body=$(api "$URL/dicts/simulation_suites/default_input/?$query" |
  jq '{digital_twin: "d3d2024", input: (.default_input + {steps_num: 200})}')
id=$(api "$WORKSPACE/simulations/" --header 'Content-Type: application/json' --data @- <<<"$body" | jq -r .id)

while true; do
  run=$(api "$WORKSPACE/simulations/$id/status/")
  [ "$(jq .finished_at <<<"$run")" = null ] || break
  sleep 1
done

jq -r '"\(.status.name) after \(.progress.steps) steps. \(.reason // "")"' <<<"$run"
# A run that ends before its first step has no file.
file=$(jq --exit-status -r .file.id <<<"$run")
api "$WORKSPACE/files/$file/download/" >run.h5
