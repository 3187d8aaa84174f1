-- Put before every script. ARGV[1] is a JSON object of arguments; later ones are blobs.
-- Keys are derived from ids, because making room touches jobs that no caller can name
-- beforehand. That is why Redis Cluster is not supported.
--
--   job:ID               hash  the record; lane:N, sent:N, holder:N, tries:N, missed:N for chunks
--                              in flight
--   data:ID              hash  in:N, a chunk's input; out:N, a part of the result; state; diagram:N:M
--   list:CALLER[:STATUS] zset  ids by time of creation
--   tasks                zset  ID:N by when the sweep should look at it
--   ended                zset  ids by expires_at
--   ledger               hash  ID -> "BYTES STATUS CALLER", which outlives a record that expires
--   totals               hash  bytes, bytes:CALLER, jobs by status, each lane's last claim
--   workers              zset  "LANE PROCESSES NAME" by when its heartbeat lapses
--   queued               zset  ids of the jobs that no worker has begun, by time of creation
--   durations            hash  KIND:BOUND, how many jobs took at most so long; KIND:ms, their sum
--   events:CALLER        stream  the ends of jobs

local args = cjson.decode(ARGV[1])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
-- How long Redis keeps a key that nothing touches.
local kept_seconds = math.max(86400, args.ttl + 1)
-- Callers who may now have a waiting chunk and room to send it; see fair_share.lua.
local callers_to_serve = {}

local function key(name) return 'hanoi:' .. name end
local function record_key(id) return key('job:' .. id) end
local function data_key(id) return key('data:' .. id) end
local function get(id, field) return redis.call('HGET', record_key(id), field) end
local function number(id, field) return tonumber(get(id, field) or 0) end
local function digits(value) return string.format('%.0f', value) end
local function is_live(status) return status == 'queued' or status == 'running' end

local function list_key(caller, status)
  return key('list:' .. caller .. (status and ':' .. status or ''))
end

-- The job's status, or false if there is no such job.
local function checked_status(id)
  local format = tonumber(get(id, 'format'))
  if format and format > args.format then error('NEWER_FORMAT') end
  return get(id, 'status')
end

local function status_if_callers(id)
  return get(id, 'caller') == args.caller and checked_status(id)
end

-- The bytes that the job holds or has reserved, its status and its caller.
local function ledger_entry(id)
  local line = redis.call('HGET', key('ledger'), id) or ''
  local bytes, status, caller = string.match(line, '(%d+) (%a+) (.*)')
  return tonumber(bytes), status, caller
end

-- The only writer of the ledger, and of all that is derived from it. No status removes the job.
local function record_usage(id, bytes, status)
  local old_bytes, old_status, caller = ledger_entry(id)
  caller = caller or get(id, 'caller')
  if not caller then return end
  for _, total in ipairs({'bytes', 'bytes:' .. caller}) do
    redis.call('HINCRBY', key('totals'), total, digits(bytes - (old_bytes or 0)))
  end
  if old_status and old_status ~= status then
    redis.call('HINCRBY', key('totals'), old_status, -1)
    redis.call('ZREM', list_key(caller, old_status), id)
  end
  if status == 'queued' then
    redis.call('ZADD', key('queued'), get(id, 'created'), id)
    redis.call('EXPIRE', key('queued'), kept_seconds)
  elseif old_status == 'queued' then
    redis.call('ZREM', key('queued'), id)
  end
  if not status then
    redis.call('ZREM', list_key(caller), id)
    redis.call('HDEL', key('ledger'), id)
    return
  end
  redis.call('HSET', key('ledger'), id, digits(bytes) .. ' ' .. status .. ' ' .. caller)
  if old_status ~= status then
    redis.call('HSET', record_key(id), 'status', status)
    redis.call('HINCRBY', key('totals'), status, 1)
    for _, index in ipairs({list_key(caller), list_key(caller, status)}) do
      redis.call('ZADD', index, get(id, 'created'), id)
      redis.call('EXPIRE', index, kept_seconds)
    end
  end
end

local function drop(id)
  record_usage(id, 0, nil)
  redis.call('ZREM', key('ended'), id)
  redis.call('UNLINK', record_key(id), data_key(id))
end

-- Every write is flushed to disk, so a job that is read often is touched only once a second.
local function touch(id, always)
  local expires = math.ceil(now / 1000) + args.ttl
  if not always and expires <= number(id, 'expires') then return end
  expires = math.max(expires, number(id, 'expires'))
  local caller, status = get(id, 'caller'), get(id, 'status')
  redis.call('HSET', record_key(id), 'expires', expires)
  if not is_live(status) then redis.call('ZADD', key('ended'), expires, id) end
  local kept = {record_key(id), data_key(id), list_key(caller), list_key(caller, status),
    key('tasks'), key('ended'), key('ledger'), key('totals')}
  for _, name in ipairs(kept) do redis.call('EXPIRE', name, kept_seconds) end
end

-- The job's kind, and its tag as JSON.
local function kind_and_tag(id)
  if get(id, 'kind') then return get(id, 'kind'), get(id, 'tag') end
  return older_kind_and_tag(get(id, 'request') or '')
end

-- As `Layout` in record.py.
local function layout_of(id) return get(id, 'layout') or older_layout(number(id, 'stride')) end

-- Each event names the one before it, so that a reader can tell when it has missed some.
local function record_event(id, status)
  local caller, kind, tag = get(id, 'caller'), kind_and_tag(id)
  local events, oldest = key('events:' .. caller), digits(now - args.event_ms)
  local last = redis.call('XREVRANGE', events, '+', '-', 'COUNT', 1)[1]
  redis.call('XADD', events, 'MAXLEN', '~', args.most_events, '*', 'status', status, 'job_id', id,
    'kind', kind, 'tag', tag, 'previous', last and last[1] or oldest .. '-0')
  redis.call('XTRIM', events, 'MINID', oldest)
  redis.call('PEXPIRE', events, args.event_ms)
  redis.call('PUBLISH', events, '')
end

local function record_duration(id)
  local kind, milliseconds, bucket = kind_and_tag(id), now - number(id, 'created'), '+Inf'
  for index = #args.duration_bounds, 1, -1 do
    local bound = args.duration_bounds[index]
    if milliseconds <= 1000 * tonumber(bound) then bucket = bound end
  end
  redis.call('HINCRBY', key('durations'), kind .. ':' .. bucket, 1)
  redis.call('HINCRBY', key('durations'), kind .. ':ms', digits(milliseconds))
  redis.call('EXPIRE', key('durations'), kept_seconds)
end

-- End the job. Unless it succeeded, its data goes at once, except what a growing job has ready.
local function conclude(id, status, problem)
  if status ~= 'succeeded' and (get(id, 'ready') or '0') == '0' then
    redis.call('UNLINK', data_key(id))
    redis.call('HSET', record_key(id), 'stored', 0, 'leading', 0)
  end
  if problem then redis.call('HSET', record_key(id), 'error', problem) end
  record_usage(id, number(id, 'overhead') + number(id, 'stored'), status)
  touch(id, true)
  redis.call('HSET', record_key(id), 'ended', digits(now))
  record_event(id, status)
  if status == 'succeeded' then record_duration(id) end
  callers_to_serve[get(id, 'caller')] = true
  redis.call('PUBLISH', key('concluded:' .. id), status)
end

-- When the sweep should next see whether the chunk is lost.
local function review_in(id, chunk, milliseconds)
  redis.call('ZADD', key('tasks'), digits(now + milliseconds), id .. ':' .. chunk)
  redis.call('EXPIRE', key('tasks'), kept_seconds)
end

local function release_chunk(id, chunk)
  for _, field in ipairs({'lane:', 'sent:', 'holder:', 'tries:', 'missed:'}) do
    redis.call('HDEL', record_key(id), field .. chunk)
  end
  redis.call('ZREM', key('tasks'), id .. ':' .. chunk)
end

local function lane_in_flight(id, chunk)
  return is_live(checked_status(id)) and get(id, 'lane:' .. chunk)
end

-- What Job.from_row reads. It all stays text, since a total may be too large for a Lua number.
local function view(id)
  return {id, now, layout_of(id), redis.call('HMGET', record_key(id), 'format', 'status', 'request',
    'counts', 'error', 'facts', 'total', 'total_is_exact', 'done', 'ready', 'stride', 'leading',
    'stored', 'room', 'created', 'expires', 'started', 'ended', 'ends_at')}
end

-- Whether the job can hold `bytes` in all, once expired results have been dropped for it.
local function make_room(id, caller, bytes, capacity, share)
  local function used(total)
    local before = tonumber(redis.call('HGET', key('totals'), total) or 0)
    return before - (ledger_entry(id) or 0) + bytes
  end
  -- Bounded, so that one call cannot stall Redis. The caller's retry carries on.
  for _ = 1, 5000 do
    if used('bytes') <= capacity and used('bytes:' .. caller) <= share then return true end
    local oldest = redis.call('ZRANGE', key('ended'), '-inf', math.floor(now / 1000), 'BYSCORE',
      'LIMIT', 0, 1)[1]
    if not oldest then break end
    drop(oldest)
  end
  return false
end
