-- Put before every script, after common.lua: whose chunks go to the queue, and when.
-- A queue is first in, first out, so each caller may have only a few chunks in it or running.
--
--   waiting:LANE:CALLER  zset  ID:N, held back, by turn
--   sent:LANE:CALLER     zset  ID:N, queued or running, by time of sending

local outbox = {}

local function turns(name, lane, caller) return key(name .. ':' .. lane .. ':' .. caller) end

local function parse(task)
  local id, chunk = string.match(task, '(%x+):(%d+)')
  return id, tonumber(chunk), is_live(get(id, 'status')) and get(id, 'lane:' .. chunk)
end

-- Enough to keep every process busy. A long chunk gains nothing from a spare behind it.
local function places(lane)
  local processes = 0
  for _, worker in ipairs(redis.call('ZRANGE', key('workers'), whole(now), '+inf', 'BYSCORE')) do
    processes = processes + tonumber(string.match(worker, '^' .. lane .. ' (%d+)') or 0)
  end
  return lane == 'long' and math.max(1, processes) or math.max(4, 3 * processes)
end

local function join(name, id, chunk, lane, score)
  local index = turns(name, lane, get(id, 'caller'))
  redis.call('ZADD', index, 'NX', whole(score), id .. ':' .. chunk)
  redis.call('EXPIRE', index, keep)
  review_in(id, chunk, args.lease / 2)
end

-- Smaller jobs go first, but nothing is passed by a chunk that came a minute later.
local function hold_back(id, chunk, lane)
  redis.call('HSET', job(id), 'lane:' .. chunk, lane)
  redis.call('HDEL', job(id), 'sent:' .. chunk, 'holder:' .. chunk)
  join('waiting', id, chunk, lane, now + 1000 * math.min(60, number(id, 'chunks')))
  stirred[get(id, 'caller')] = true
end

local function send(id, chunk, lane)
  redis.call('HSET', job(id), 'sent:' .. chunk, whole(now))
  redis.call('HDEL', job(id), 'holder:' .. chunk)
  join('sent', id, chunk, lane, now)
  table.insert(outbox, {id, chunk, lane})
end

local function feed(id)
  local stop = math.min(number(id, 'chunks'), number(id, 'finished') + places('short'))
  for chunk = number(id, 'next'), stop - 1 do
    hold_back(id, chunk, get(id, 'lane'))
    redis.call('HSET', job(id), 'next', chunk + 1)
  end
end

-- Both indexes are checked against the records, so no way for a chunk to end can leak a place.
local function release(caller, lane)
  local sent, waiting = turns('sent', lane, caller), turns('waiting', lane, caller)
  for _, task in ipairs(redis.call('ZRANGE', sent, 0, -1)) do
    local id, chunk, own_lane = parse(task)
    if own_lane ~= lane or not get(id, 'sent:' .. chunk) then redis.call('ZREM', sent, task) end
  end
  local most = places(lane)
  while redis.call('ZCARD', sent) < most do
    local task = redis.call('ZPOPMIN', waiting)[1]
    if not task then return end
    local id, chunk, own_lane = parse(task)
    if own_lane == lane and not get(id, 'sent:' .. chunk) then send(id, chunk, lane) end
  end
end

-- Runs a script's body, and returns the tasks to publish and then the body's result.
local function with_turns(body)
  local result = body()
  for caller in pairs(stirred) do
    release(caller, 'short')
    release(caller, 'long')
  end
  return {outbox, result or false}
end
