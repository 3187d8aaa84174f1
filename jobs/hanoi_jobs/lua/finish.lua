-- Store a chunk's result. That is the same whoever computes it, so the first to arrive is kept.
local id, chunk, stage = args.id, args.chunk, args.stage
if not lane_in_flight(id, chunk) then return nil end
local record, data = record_key(id), data_key(id)

local function remove(name)
  local size = redis.call('HSTRLEN', data, name)
  return redis.call('HDEL', data, name) * (size + args.overhead)
end

-- The inputs that came with the submit were never part of `stored`.
local added = -remove('in:' .. chunk)
if chunk == 0 or not get(id, 'planner') then added = 0 end
for index, name in ipairs(args.names) do
  redis.call('HSET', data, name, ARGV[index + 1])
  added = added + #ARGV[index + 1] + args.overhead
end
redis.call('EXPIRE', data, kept_seconds)
redis.call('HDEL', record, 'lane:' .. chunk, 'sent:' .. chunk, 'holder:' .. chunk, 'tries:' .. chunk,
  'missed:' .. chunk)
redis.call('ZREM', key('tasks'), id .. ':' .. chunk)

if number(id, 'stride') == 0 then
  redis.call('HSET', record, 'total', args.items)
else
  redis.call('HINCRBY', record, 'done', args.items)
end
if next(args.counts) then
  local counts = cjson.decode(get(id, 'counts') or '{}')
  for name, count in pairs(args.counts) do counts[name] = (counts[name] or 0) + count end
  redis.call('HSET', record, 'counts', cjson.encode(counts))
end
local leading = number(id, 'leading')
while redis.call('HEXISTS', data, 'out:' .. leading) == 1 do leading = leading + 1 end
if leading > number(id, 'leading') then redis.call('PUBLISH', key('grown:' .. id), '') end
redis.call('HSET', record, 'leading', leading)

if stage then
  for _, name in ipairs(stage.used_up) do added = added - remove(name) end
  local chunks = redis.call('HINCRBY', record, 'chunks', stage.chunks)
  local planner = stage.has_planner and chunks - 1 or chunks
  redis.call('HSET', record, 'total', stage.total, 'facts', stage.facts, 'planner', planner)
end
local stored = redis.call('HINCRBY', record, 'stored', digits(added))
if redis.call('HINCRBY', record, 'finished', 1) == number(id, 'chunks') then
  redis.call('HSET', record, 'done', get(id, 'total'))
  conclude(id, 'succeeded')
  return true
end

local needed = number(id, 'overhead') + math.max(stored, stage and stage.reserve or 0)
if needed > ledger_entry(id) then
  local caller = get(id, 'caller')
  if stage and not make_room(id, caller, needed, number(id, 'capacity'), number(id, 'share')) then
    conclude(id, 'failed', args.problem)
    return nil
  end
  record_usage(id, needed, get(id, 'status'))
end
touch(id)
hold_next_chunks(id)
callers_to_serve[get(id, 'caller')] = true
return true
