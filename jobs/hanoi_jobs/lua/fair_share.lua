-- Put before every script, after common.lua: whose chunks go to the queue, and when.
-- A queue is first in, first out, so each caller may have only a few chunks in it or running.
--
--   waiting:LANE:CALLER  zset  ID:N, held back, by when it is due
--   sent:LANE:CALLER     zset  ID:N, queued or running, by time of sending

local outbox = {}

local function share_key(name, lane, caller) return key(name .. ':' .. lane .. ':' .. caller) end

-- The job's id, the chunk, and its lane, which is false unless the chunk is still wanted.
local function parse_task(task)
  local id, chunk = string.match(task, '(%x+):(%d+)')
  return id, tonumber(chunk), is_live(get(id, 'status')) and get(id, 'lane:' .. chunk)
end

-- How many chunks one caller may have queued or running in a lane. Short chunks get three for each
-- process, so that no process waits for its next one. Long chunks get one: they run so long that
-- the wait does not matter, and a queued one would stand in front of other callers.
local function allowance(lane)
  local processes = 0
  for _, worker in ipairs(redis.call('ZRANGE', key('workers'), digits(now), '+inf', 'BYSCORE')) do
    processes = processes + tonumber(string.match(worker, '^' .. lane .. ' (%d+)') or 0)
  end
  return lane == 'long' and math.max(1, processes) or math.max(4, 3 * processes)
end

local function add_to_share(name, id, chunk, lane, score)
  local index = share_key(name, lane, get(id, 'caller'))
  redis.call('ZADD', index, 'NX', digits(score), id .. ':' .. chunk)
  review_in(id, chunk, args.lease / 4)
end

-- Smaller jobs go first, but nothing is passed by a chunk that came a minute later.
local function hold_back(id, chunk, lane)
  redis.call('HSET', record_key(id), 'lane:' .. chunk, lane)
  redis.call('HDEL', record_key(id), 'sent:' .. chunk, 'holder:' .. chunk)
  add_to_share('waiting', id, chunk, lane, now + 1000 * math.min(60, number(id, 'chunks')))
  callers_to_serve[get(id, 'caller')] = true
end

-- Put a claimed chunk back through no fault of its own, so that the attempt does not count.
local function give_up(id, chunk, lane)
  redis.call('HINCRBY', record_key(id), 'tries:' .. chunk, -1)
  hold_back(id, chunk, lane)
end

local function send(id, chunk, lane)
  redis.call('HSET', record_key(id), 'sent:' .. chunk, digits(now))
  redis.call('HDEL', record_key(id), 'holder:' .. chunk, 'missed:' .. chunk)
  add_to_share('sent', id, chunk, lane, now)
  table.insert(outbox, {id, chunk, lane})
end

-- A job's chunks are taken up a few at a time, as earlier ones finish.
local function hold_next_chunks(id)
  local stop = math.min(number(id, 'chunks'), number(id, 'finished') + allowance('short'))
  for chunk = number(id, 'next'), stop - 1 do
    hold_back(id, chunk, get(id, 'lane'))
    redis.call('HSET', record_key(id), 'next', chunk + 1)
  end
end

-- Both indexes are checked against the records, so that however a chunk ends, it stops counting
-- against its caller's allowance.
local function send_waiting_chunks(caller, lane)
  local sent, waiting = share_key('sent', lane, caller), share_key('waiting', lane, caller)
  for _, task in ipairs(redis.call('ZRANGE', sent, 0, -1)) do
    local id, chunk, own_lane = parse_task(task)
    if own_lane ~= lane or not get(id, 'sent:' .. chunk) then redis.call('ZREM', sent, task) end
  end
  local most = allowance(lane)
  while redis.call('ZCARD', sent) < most do
    local task = redis.call('ZPOPMIN', waiting)[1]
    if not task then return end
    local id, chunk, own_lane = parse_task(task)
    if own_lane == lane and not get(id, 'sent:' .. chunk) then send(id, chunk, lane) end
  end
end

-- Runs a script's body, and returns the tasks to publish and then the body's result.
local function then_send_waiting_chunks(body)
  local result = body()
  for caller in pairs(callers_to_serve) do
    send_waiting_chunks(caller, 'short')
    send_waiting_chunks(caller, 'long')
  end
  return {outbox, result or false}
end
