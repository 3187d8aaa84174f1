-- End a chunk of a growing job: store its data and the job's new state, and hand out the next chunk.
local id, chunk = args.id, args.chunk
if not lane_in_flight(id, chunk) then return nil end
local record, data = record_key(id), data_key(id)

local stored = number(id, 'stored')
for index, name in ipairs(args.names) do
  local old = redis.call('HSTRLEN', data, name)
  stored = stored + #ARGV[index + 1] + (old > 0 and -old or args.overhead)
end
local needed, caller = number(id, 'overhead') + stored, get(id, 'caller')
if needed > ledger_entry(id) then
  local room = make_room(id, caller, needed, number(id, 'capacity'), number(id, 'share'))
  if room == 'again' then return room end
  if room == 'store-full' then
    conclude(id, 'failed', args.store_full)
    return nil
  end
  record_usage(id, needed, get(id, 'status'))
end

for index, name in ipairs(args.names) do redis.call('HSET', data, name, ARGV[index + 1]) end
release_chunk(id, chunk)
redis.call('HSET', record, 'stored', digits(stored), 'facts', args.facts, 'total', args.total,
  'done', args.ready, 'ready', args.ready, 'ends_at', args.ms_left and digits(now + args.ms_left) or '')
if not args.next_lane then
  conclude(id, args.problem and 'failed' or 'succeeded', args.problem)
  return true
end
hold_back(id, redis.call('HINCRBY', record, 'chunks', 1) - 1, args.next_lane)
touch(id, true)
callers_to_serve[caller] = true
redis.call('PUBLISH', key('grown:' .. id), '')
return true
