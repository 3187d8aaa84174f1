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

local function after_submit(total)
  local used = tonumber(redis.call('HGET', key('totals'), total) or 0)
  return used - (ledger_entry(id) or 0) + args.reserve
end

local function fits()
  return after_submit('bytes') <= args.capacity
    and after_submit('bytes:' .. args.caller) <= args.share
end

-- Bounded, so that one submit cannot stall Redis. The caller's retry carries on.
for _ = 1, 5000 do
  if fits() then break end
  local oldest = redis.call('ZRANGE', key('ended'), '-inf', math.floor(now / 1000), 'BYSCORE',
    'LIMIT', 0, 1)[1]
  if not oldest then break end
  drop(oldest)
end
if not fits() then return {'store-full'} end

drop(id)
redis.call('HSET', record_key(id), 'format', args.format, 'caller', args.caller,
  'request', args.request, 'lane', args.lane, 'total', digits(args.total), 'stride', args.stride,
  'chunks', args.chunks, 'overhead', args.overhead, 'created', digits(now), 'done', 0, 'leading', 0)
for index = 2, #ARGV do redis.call('HSET', data_key(id), 'in:' .. (index - 2), ARGV[index]) end
record_usage(id, args.reserve, 'queued')
hold_next_chunks(id)
touch(id, true)
if args.chunks == 0 then conclude(id, 'succeeded') end
return {'created', view(id)}
