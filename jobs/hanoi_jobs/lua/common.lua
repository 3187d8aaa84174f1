-- Put before every script. ARGV[1] is a JSON object of arguments; later ones are blobs.
-- Keys are derived from ids, because making room touches jobs that no caller can name
-- beforehand. That is why Redis Cluster is not supported.
--
--   job:ID               hash  the record; lane:N, sent:N, holder:N, tries:N, missed:N for chunks
--                              in flight
--   data:ID              hash  in:N, a chunk's input; out:N, a part of the result; state; diagram:N:M
--   list:CALLER[:STATUS] zset  ids by time of creation
--   tasks                zset  ID:N by when the sweep should look at it
--   ended[:CALLER]       zset  ids by expires_at
--   ledger               hash  ID -> "BYTES STATUS CALLER"
--   totals               hash  bytes, bytes:CALLER, jobs by status, each lane's last claim;
--                              `unreplicated`, below; `adoption`, `removed` and `purged`, in tidy.lua
--   workers              zset  "LANE PROCESSES NAME" by when its heartbeat lapses
--   queued               zset  ids of the jobs that no worker has begun, by time of creation
--   durations            hash  KIND:BOUND, how many jobs took at most so long; KIND:ms, their sum
--   events:CALLER        stream  the ends of jobs

local args = cjson.decode(ARGV[1])
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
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
    end
  end
end

local function drop(id)
  local _, _, caller = ledger_entry(id)
  if caller then
    redis.call('ZREM', key('ended:' .. caller), id)
    redis.call('HSET', key('totals'), 'removed', digits(now))
  end
  record_usage(id, 0, nil)
  redis.call('ZREM', key('ended'), id)
  redis.call('UNLINK', record_key(id), data_key(id))
end

-- Everyone who has ever had a job here.
local function all_callers()
  local callers = {}
  for _, total in ipairs(redis.call('HKEYS', key('totals'))) do
    callers[#callers + 1] = string.match(total, '^bytes:(.*)')
  end
  return callers
end

-- Note that a job was accepted with no replica's word for it. Of two copies of the store, the one
-- with the later note may hold the only copy of a job; see deploy/redis.yml.
local function note_unreplicated()
  redis.call('HSET', key('totals'), 'unreplicated', digits(now))
end

local function index_if_ended(id)
  if is_live(get(id, 'status')) then return end
  for _, index in ipairs({key('ended'), key('ended:' .. get(id, 'caller'))}) do
    redis.call('ZADD', index, number(id, 'expires'), id)
  end
end

-- Every write is flushed to disk, so a job that is read often is touched only once a second.
local function touch(id, always)
  local expires = math.ceil(now / 1000) + args.ttl
  if not always and expires <= number(id, 'expires') then return end
  redis.call('HSET', record_key(id), 'expires', math.max(expires, number(id, 'expires')))
  index_if_ended(id)
end

-- The job's kind, and its tag as JSON.
local function kind_and_tag(id)
  if get(id, 'kind') then return get(id, 'kind'), get(id, 'tag') end
  return older_kind_and_tag(get(id, 'request') or '')
end

-- As `Layout` in record.py.
local function layout_of(id) return get(id, 'layout') or older_layout(number(id, 'stride')) end

-- The id of the last event that the feed was given, even if it has been dropped since.
local function last_event_id(events)
  local facts = redis.call('EXISTS', events) == 1 and redis.call('XINFO', 'STREAM', events) or {}
  for index = 1, #facts, 2 do
    if facts[index] == 'last-generated-id' then return facts[index + 1] end
  end
  return '0-0'
end

-- Each event names the one before it, so that a reader can tell when it has missed some.
local function record_event(id, status)
  local caller, kind, tag = get(id, 'caller'), kind_and_tag(id)
  local events = key('events:' .. caller)
  redis.call('XADD', events, 'MAXLEN', '~', args.most_events, '*', 'status', status, 'job_id', id,
    'kind', kind, 'tag', tag, 'previous', last_event_id(events))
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
end

local function release_chunk(id, chunk)
  for _, field in ipairs({'lane:', 'sent:', 'holder:', 'tries:', 'missed:'}) do
    redis.call('HDEL', record_key(id), field .. chunk)
  end
  redis.call('ZREM', key('tasks'), id .. ':' .. chunk)
end

-- The lane of each chunk that is waiting, queued or running, by the chunk's number.
local function chunks_in_flight(id)
  local lanes = {}
  for _, field in ipairs(redis.call('HKEYS', record_key(id))) do
    local chunk = string.match(field, '^lane:(%d+)')
    if chunk then lanes[chunk] = get(id, field) end
  end
  return lanes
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
