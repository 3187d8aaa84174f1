-- Of a stretch of the caller's jobs, the newest first: those of a kind or tag, and where it ended.
-- The stretch goes by time, so jobs that come or go meanwhile do not shift the next one.
local index, ids = list_key(args.caller, args.status), {}
local last = redis.call('ZRANGE', index, args.before, '-inf', 'BYSCORE', 'REV',
  'LIMIT', args.count, 1, 'WITHSCORES')[2]
for _, id in ipairs(redis.call('ZRANGE', index, args.before, last or '-inf', 'BYSCORE', 'REV')) do
  local kind, tag = kind_and_tag(id)
  if kind and kind == (args.kind or kind) and tag == (args.tag or tag) then table.insert(ids, id) end
end
return {ids, last or false}
