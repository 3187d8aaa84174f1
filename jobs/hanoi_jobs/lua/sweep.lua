-- Record a worker's heartbeat, and send lost chunks again.
redis.call('ZREMRANGEBYSCORE', key('workers'), '-inf', digits(now))
redis.call('ZADD', key('workers'), digits(now + args.lease), args.worker)

-- Queues are first in, first out. So a message that nobody claimed has left its queue if that is
-- empty or a later one has been claimed; otherwise it is only waiting, and a copy would pile up.
local function has_left_its_queue(id, chunk, lane)
  local claimed = tonumber(redis.call('HGET', key('totals'), 'claimed:' .. lane) or 0)
  return redis.call('LLEN', args.queues[lane]) == 0 or claimed > number(id, 'sent:' .. chunk)
end

local resent = 0
local due = redis.call('ZRANGE', key('tasks'), '-inf', digits(now), 'BYSCORE', 'LIMIT', 0, 1000)
for _, task in ipairs(due) do
  local id, chunk, lane = parse_task(task)
  if not lane then
    redis.call('ZREM', key('tasks'), task)
    if not get(id, 'status') then drop(id) end
  elseif not get(id, 'sent:' .. chunk) then
    hold_back(id, chunk, lane)
  elseif get(id, 'holder:' .. chunk) or get(id, 'missed:' .. chunk) then
    send(id, chunk, lane)
    resent = resent + 1
  elseif has_left_its_queue(id, chunk, lane) then
    -- A worker may be about to claim it, so it counts as lost only at a second look.
    redis.call('HSET', record_key(id), 'missed:' .. chunk, 1)
    review_in(id, chunk, args.lease / 4)
  else
    review_in(id, chunk, args.lease / 4)
  end
end
return resent
