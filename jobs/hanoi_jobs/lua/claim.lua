-- Give a worker the lease on a chunk, unless the message is stale or a copy.
local id, chunk = args.id, args.chunk
if lane_in_flight(id, chunk) ~= args.lane then return nil end
if get(id, 'holder:' .. chunk) or not get(id, 'sent:' .. chunk) then return nil end

if redis.call('HINCRBY', record_key(id), 'tries:' .. chunk, 1) > args.max_attempts then
  conclude(id, 'failed', args.problem)
  return nil
end
redis.call('HSET', record_key(id), 'holder:' .. chunk, args.holder)
redis.call('HSET', key('totals'), 'claimed:' .. args.lane, get(id, 'sent:' .. chunk))
review_in(id, chunk, args.lease)
if get(id, 'status') == 'queued' then
  redis.call('HSET', record_key(id), 'started', digits(now))
  record_usage(id, ledger_entry(id), 'running')
end
return {view(id), redis.call('HGET', data_key(id), 'in:' .. chunk)}
