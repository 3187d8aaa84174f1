-- Put before every script, after common.lua: which results go when their room is needed.

local ROOM_BATCH = 2000

-- Add to `leavers` the expired results of an index, the least recently used first, until they
-- free `bytes`. Return how many bytes are still lacking, which is 0 or less if none are.
local function choose_leavers(leavers, index, bytes)
  local offset = 0
  while bytes > 0 do
    local ids = redis.call('ZRANGE', index, offset, offset + ROOM_BATCH - 1, 'WITHSCORES')
    if #ids == 0 then break end
    for place = 1, #ids, 2 do
      local id = ids[place]
      if bytes <= 0 or ids[place + 1] * 1000 > now then return bytes end
      local size, status = ledger_entry(id)
      if size and not is_live(status) and not leavers.has[id] then
        leavers.has[id], leavers.bytes, bytes = true, leavers.bytes + size, bytes - size
        table.insert(leavers.ids, id)
      end
    end
    offset = offset + ROOM_BATCH
  end
  return bytes
end

-- Make room for the job to hold `bytes` in all. Return 'made', 'store-full', or 'again' if the
-- script must be run once more, since dropping them all in one call would stall Redis.
-- Nothing is dropped unless that will be enough.
local function make_room(id, caller, bytes, capacity, share)
  local function excess(total, most)
    local before = tonumber(redis.call('HGET', key('totals'), total) or 0)
    return before - (ledger_entry(id) or 0) + bytes - most
  end
  local leavers = {ids = {}, has = {[id] = true}, bytes = 0}
  -- Only its own results help a caller that is over its share.
  local own_excess = share < capacity and excess('bytes:' .. caller, share) or 0
  if choose_leavers(leavers, key('ended:' .. caller), own_excess) > 0
    or choose_leavers(leavers, key('ended'), excess('bytes', capacity) - leavers.bytes) > 0 then
    return 'store-full'
  end
  for place = 1, math.min(#leavers.ids, ROOM_BATCH) do drop(leavers.ids[place]) end
  return #leavers.ids > ROOM_BATCH and 'again' or 'made'
end
