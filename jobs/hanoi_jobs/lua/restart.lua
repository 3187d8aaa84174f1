-- Turn an unfinished job of an older format into a growing job that has just begun.
local id = args.id
if not lane_in_flight(id, args.chunk) then return nil end
for chunk in pairs(chunks_in_flight(id)) do release_chunk(id, chunk) end
local kind, tag = kind_and_tag(id)
redis.call('UNLINK', data_key(id))
redis.call('HDEL', record_key(id), 'planner', 'counts')
redis.call('HSET', record_key(id), 'format', args.format, 'layout', 'growing', 'kind', kind,
  'tag', tag, 'total', 0, 'done', 0, 'ready', 0, 'leading', 0, 'stored', 0, 'facts', '{}',
  'ends_at', '')
record_usage(id, number(id, 'overhead'), get(id, 'status'))
-- A new number, so that no message about an old chunk is taken for this one.
hold_back(id, redis.call('HINCRBY', record_key(id), 'chunks', 1) - 1, 'short')
return true
