-- Take over what older releases stored, and delete what is past `retention`. Return 'again' while
-- there is more to do, and otherwise whether Redis's log should be rewritten.
local totals, BATCH = key('totals'), 1000
if redis.call('EXISTS', totals) == 0 then return false end

-- Releases up to 1.2.0 put a time limit on every key. Whenever one of them writes, it puts one on
-- some of these, so their work is noticed even if they run beside us.
local function lift_shared_limits()
  local lifted = 0
  for _, name in ipairs({'totals', 'ledger', 'tasks', 'workers', 'ended', 'queued', 'durations'}) do
    lifted = lifted + redis.call('PERSIST', key(name))
  end
  return lifted > 0
end

local function adopt_caller(caller)
  local names = {'events', 'list', 'ended', 'waiting:short', 'waiting:long', 'sent:short', 'sent:long'}
  for _, name in ipairs(names) do
    redis.call('PERSIST', key(name .. ':' .. caller))
  end
  for _, status in ipairs(args.statuses) do redis.call('PERSIST', list_key(caller, status)) end
end

local function adopt_job(id)
  -- A record whose time ran out left its line in the ledger.
  if not get(id, 'status') then return drop(id) end
  redis.call('PERSIST', record_key(id))
  redis.call('PERSIST', data_key(id))
  index_if_ended(id)
end

-- `adoption` is where the scan of the ledger has come to, or 'done'.
local cursor = not lift_shared_limits() and redis.call('HGET', totals, 'adoption')
if not cursor then
  for _, caller in ipairs(all_callers()) do adopt_caller(caller) end
end
if cursor ~= 'done' then
  local next_cursor, lines = unpack(redis.call('HSCAN', key('ledger'), cursor or 0, 'COUNT', BATCH))
  for place = 1, #lines, 2 do adopt_job(lines[place]) end
  redis.call('HSET', totals, 'adoption', next_cursor == '0' and 'done' or next_cursor)
  return 'again'
end
if not args.retention then return false end

-- A job expires `ttl` after its last use, so the index by expiry is also one by last use.
local latest_expiry = math.floor(now / 1000) - args.retention + args.ttl
local unused = redis.call('ZRANGE', key('ended'), '-inf', latest_expiry, 'BYSCORE', 'LIMIT', 0, BATCH)
for _, id in ipairs(unused) do drop(id) end
if #unused == BATCH then return 'again' end
local oldest_kept = digits(math.max(0, now - 1000 * args.retention))
for _, caller in ipairs(all_callers()) do
  if redis.call('XTRIM', key('events:' .. caller), 'MINID', oldest_kept) > 0 then
    redis.call('HSET', totals, 'removed', digits(now))
  end
end

-- Redis's log holds what was deleted until it is rewritten, which is too costly to do each time.
local removed, purged = unpack(redis.call('HMGET', totals, 'removed', 'purged'))
removed, purged = tonumber(removed or 0), tonumber(purged or 0)
if removed <= purged or now < purged + args.purge_ms then return false end
redis.call('HSET', totals, 'purged', digits(now))
return true
