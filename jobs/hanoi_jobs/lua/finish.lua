-- A chunk's result is the same whoever computes it, so the first to arrive is kept.
local id, chunk = args.id, args.chunk
if not in_flight(id, chunk) then return nil end

redis.call('HSET', data(id), 'out:' .. chunk, ARGV[2])
redis.call('HDEL', data(id), 'in:' .. chunk)
redis.call('EXPIRE', data(id), keep)
redis.call('HDEL', job(id), 'lane:' .. chunk, 'sent:' .. chunk, 'holder:' .. chunk, 'tries:' .. chunk)
redis.call('ZREM', key('tasks'), id .. ':' .. chunk)

if number(id, 'stride') == 0 then
  redis.call('HSET', job(id), 'done', args.items, 'total', args.items)
else
  redis.call('HINCRBY', job(id), 'done', args.items)
end
if next(args.counts) then
  local counts = cjson.decode(get(id, 'counts') or '{}')
  for name, count in pairs(args.counts) do counts[name] = (counts[name] or 0) + count end
  redis.call('HSET', job(id), 'counts', cjson.encode(counts))
end
while redis.call('HEXISTS', data(id), 'out:' .. number(id, 'leading')) == 1 do
  redis.call('HINCRBY', job(id), 'leading', 1)
end

local stored = redis.call('HINCRBY', job(id), 'stored', args.bytes)
if redis.call('HINCRBY', job(id), 'finished', 1) == number(id, 'chunks') then
  conclude(id, 'succeeded')
  return true
end
local needed = number(id, 'overhead') + stored
if needed > entry(id) then book(id, needed, get(id, 'status')) end
touch(id)
feed(id)
stirred[get(id, 'caller')] = true
return true
