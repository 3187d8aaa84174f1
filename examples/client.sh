#!/usr/bin/env bash
# Submit a job, wait for it, page through its moves and have them graded. Needs curl 7.76+ and jq.
# Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.sh [DISKS]
set -euo pipefail

base=${HANOI_URL:-http://127.0.0.1:8000}
disks=${1:-10}

# call PATH [CURL OPTIONS]. A problem's `detail` says what to change.
call() {
  local answer
  if ! answer=$(curl --silent --show-error --fail-with-body "${base%/}$1" "${@:2}" \
    ${HANOI_KEY:+--header "Authorization: Bearer $HANOI_KEY"}); then
    jq --raw-output .detail <<<"$answer" >&2
    return 1
  fi
  printf '%s\n' "$answer"
}

field() { jq --raw-output "$1 // empty" <<<"$2"; }

job=$(call /v1/jobs --header 'Content-Type: application/json' \
  --data "$(jq --null-input --arg disks "$disks" '{kind: "moves", disks: $disks}')")

# The server holds each poll until the job ends, for up to 20 seconds.
while [[ $(field .status "$job") =~ ^(queued|running)$ ]]; do
  job=$(call "/v1/jobs/$(field .id "$job")" --header 'Prefer: wait=20')
done
echo "job $(field .status "$job")"

# The result of a failed or cancelled job is a problem that says why.
next="$(field .result "$job")?limit=400"
moves='' pages=0
while [[ $next ]]; do
  page=$(call "$next")
  moves+=$(field '.items[] | "\(.from) -> \(.to)"' "$page")$'\n'
  next=$(field .next "$page")
  pages=$((pages + 1))
done
echo "read $(field .total "$page") moves in $pages pages"

# An answer can be posted as a file, with the puzzle in the query.
call "/v1/verify?disks=$disks&labels=A,B,C" --header 'Content-Type: text/plain' \
  --data-binary @- <<<"$moves" | jq --compact-output '{solved, optimal}'
