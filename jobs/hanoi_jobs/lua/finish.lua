-- A chunk's result is the same whoever computes it, so the first to arrive is kept.
local id, chunk = args.id, args.chunk
if not lane_in_flight(id, chunk) then return nil end

redis.call('HSET', data_key(id), 'out:' .. chunk, ARGV[2])
redis.call('HDEL', data_key(id), 'in:' .. chunk)
redis.call('EXPIRE', data_key(id), kept_seconds)
redis.call('HDEL', record_key(id), 'lane:' .. chunk, 'sent:' .. chunk, 'holder:' .. chunk,
  'tries:' .. chunk)
redis.call('ZREM', key('tasks'), id .. ':' .. chunk)

if number(id, 'stride') == 0 then
  redis.call('HSET', record_key(id), 'done', args.items, 'total', args.items)
else
  redis.call('HINCRBY', record_key(id), 'done', args.items)
end
if next(args.counts) then
  local counts = cjson.decode(get(id, 'counts') or '{}')
  for name, count in pairs(args.counts) do counts[name] = (counts[name] or 0) + count end
  redis.call('HSET', record_key(id), 'counts', cjson.encode(counts))
end
while redis.call('HEXISTS', data_key(id), 'out:' .. number(id, 'leading')) == 1 do
  redis.call('HINCRBY', record_key(id), 'leading', 1)
end

local stored = redis.call('HINCRBY', record_key(id), 'stored', args.bytes)
if redis.call('HINCRBY', record_key(id), 'finished', 1) == number(id, 'chunks') then
  conclude(id, 'succeeded')
  return true
end
local needed = number(id, 'overhead') + stored
if needed > ledger_entry(id) then record_usage(id, needed, get(id, 'status')) end
touch(id)
hold_next_chunks(id)
callers_to_serve[get(id, 'caller')] = true
return true
