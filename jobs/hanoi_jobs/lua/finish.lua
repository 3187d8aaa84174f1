-- Store a chunk's result. That is the same whoever computes it, so the first to arrive is kept.
local id, chunk = args.id, args.chunk
if not lane_in_flight(id, chunk) then return nil end
local record, data = record_key(id), data_key(id)

redis.call('HDEL', data, 'in:' .. chunk)
redis.call('HSET', data, 'out:' .. chunk, ARGV[2])
release_chunk(id, chunk)

if layout_of(id) == 'single' then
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

local stored = redis.call('HINCRBY', record, 'stored', #ARGV[2] + args.overhead)
if redis.call('HINCRBY', record, 'finished', 1) == number(id, 'chunks') then
  redis.call('HSET', record, 'done', get(id, 'total'))
  conclude(id, 'succeeded')
  return true
end

local needed = number(id, 'overhead') + stored
if needed > ledger_entry(id) then record_usage(id, needed, get(id, 'status')) end
touch(id)
hold_next_chunks(id)
callers_to_serve[get(id, 'caller')] = true
return true
