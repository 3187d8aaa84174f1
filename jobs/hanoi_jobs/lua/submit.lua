-- Make a job, unless it is there already. Expired results are dropped to make room.
local id = args.id
local status = checked_status(id)
if is_live(status) or status == 'succeeded' then
  touch(id)
  return {'found', view(id)}
end

local live = redis.call('ZCARD', list_key(args.caller, 'queued'))
  + redis.call('ZCARD', list_key(args.caller, 'running'))
if live >= args.max_live then return {'too-many-jobs'} end

local room = make_room(id, args.caller, args.reserve, args.capacity, args.share)
if room == 'again' then return room end
if room == 'store-full' then return {room} end

drop(id)
redis.call('HSET', record_key(id), 'format', args.format, 'caller', args.caller,
  'request', args.request, 'lane', args.lane, 'total', args.total, 'stride', args.stride,
  'chunks', args.chunks, 'overhead', args.overhead, 'created', digits(now), 'done', 0, 'leading', 0,
  'facts', args.facts, 'kind', args.kind, 'tag', args.tag, 'layout', args.layout,
  'total_is_exact', args.total_is_exact and 1 or 0,
  'room', digits(args.bytes_allowed), 'capacity', digits(args.capacity), 'share', digits(args.share))
for index = 2, #ARGV do redis.call('HSET', data_key(id), 'in:' .. (index - 2), ARGV[index]) end
record_usage(id, args.reserve, 'queued')
if not args.is_replicated then note_unreplicated() end
hold_next_chunks(id)
touch(id, true)
if args.chunks == 0 then
  redis.call('HSET', record_key(id), 'started', digits(now))
  conclude(id, 'succeeded')
end
return {'created', view(id)}
