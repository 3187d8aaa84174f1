-- Add a caller's events from a backup. A feed takes none that is older than its last.
-- Each of `events` is an id, and then names and values.
for _, event in ipairs(args.events) do redis.pcall('XADD', key('events:' .. args.caller), unpack(event)) end
-- So that the caller is known, even if it has no job.
redis.call('HINCRBY', key('totals'), 'bytes:' .. args.caller, 0)
