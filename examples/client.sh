#!/usr/bin/env bash
# Submit a job, wait for it, page through its moves, download them and have them graded.
# Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.sh [DISKS]
# It needs curl 7.84 or later, and jq. Every request here is safe to repeat.
set -euo pipefail

base=${HANOI_URL:-http://127.0.0.1:8000}
base=${base%/}
# The server's links carry a proxy's prefix already, so they go after the bare origin.
origin=$(cut -d/ -f1-3 <<<"$base")
disks=${1:-10}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

field() { jq --raw-output "$1 // empty" <<<"$2"; }

# attempt URL [CURL OPTIONS] saves the body in $work/body, and sets $status. It fails, after a
# pause, if the request is worth repeating: after a restart, a proxy's error or a rate limit.
attempt() {
  local said pause broke=''
  : >"$work/body"
  said=$(curl --silent --output "$work/body" --write-out '%{http_code} %header{retry-after}' "$@" \
    ${HANOI_KEY:+--header "Authorization: Bearer $HANOI_KEY"}) || broke=yes
  read -r status pause <<<"$said"
  if [[ $broke || $status =~ ^(429|502|503|504)$ ]]; then
    sleep "${pause:-1}"
    return 1
  fi
  [[ $status == 2* ]] || give_up
}

# A problem's `detail` says what to change. A proxy's error page has none.
give_up() {
  jq --exit-status --raw-output .detail "$work/body" >&2 2>/dev/null || echo "HTTP $status" >&2
  exit 1
}

call() {
  for _ in {1..60}; do
    if attempt "$@"; then cat "$work/body" && return; fi
  done
  give_up
}

# download URL FILE, for formats with one line to an item. It goes on from the last whole line.
download() {
  local whole
  : >"$2"
  for _ in {1..60}; do
    whole=yes
    attempt "$1&offset=$(($(wc -l <"$2")))" || whole=''
    if [[ $status == 200 ]]; then
      awk -v lines="$(wc -l <"$work/body")" 'NR <= lines + 0' "$work/body" >>"$2"
    fi
    if [[ $whole ]]; then return; fi
  done
  give_up
}

job=$(call "$base/v1/jobs" --header 'Content-Type: application/json' \
  --data "$(jq --null-input --arg disks "$disks" '{kind: "moves", disks: $disks}')")

# The server holds each poll until the job ends, for up to 20 seconds.
while [[ $(field .status "$job") =~ ^(queued|running)$ ]]; do
  job=$(call "$base/v1/jobs/$(field .id "$job")" --header 'Prefer: wait=20')
done
echo "job $(field .status "$job")"

# The result of a failed or cancelled job is a problem that says why.
result=$(field .result "$job")
next="$result?limit=400" pages=0
while [[ $next ]]; do
  page=$(call "$origin$next")
  next=$(field .next "$page")
  pages=$((pages + 1))
done
echo "read $(field .total "$page") moves in $pages pages"

# An answer can be posted as a file, with the puzzle in the query.
download "$origin$result?format=text" "$work/moves"
call "$base/v1/verify?disks=$disks" --header 'Content-Type: text/plain' \
  --data-binary "@$work/moves" | jq --compact-output '{solved, optimal}'
