local id = args.id
local status = open(id)
if is_live(status) or status == 'succeeded' then
  touch(id)
  return {'found', view(id)}
end

local live = redis.call('ZCARD', list(args.caller, 'queued'))
  + redis.call('ZCARD', list(args.caller, 'running'))
if live >= args.max_live then return {'too-many-jobs'} end

local function after_submit(total)
  return tonumber(redis.call('HGET', key('totals'), total) or 0) - (entry(id) or 0) + args.reserve
end

local function fits()
  return after_submit('bytes') <= args.budget and after_submit('bytes:' .. args.caller) <= args.share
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
redis.call('HSET', job(id), 'format', args.format, 'caller', args.caller, 'request', args.request,
  'lane', args.lane, 'total', whole(args.total), 'stride', args.stride, 'chunks', args.chunks,
  'overhead', args.overhead, 'created', whole(now), 'done', 0, 'leading', 0)
for place = 2, #ARGV do redis.call('HSET', data(id), 'in:' .. (place - 2), ARGV[place]) end
book(id, args.reserve, 'queued')
feed(id)
touch(id, true)
if args.chunks == 0 then conclude(id, 'succeeded') end
return {'created', view(id)}
