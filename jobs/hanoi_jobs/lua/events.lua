-- The time, the caller's events after a cursor, and the last event's id if there are none.
-- As a script, it is refused by a stale replica.
local events = key('events:' .. args.caller)
local rows = redis.call('XRANGE', events, '(' .. args.after, '+', 'COUNT', args.count)
return {now, rows, #rows == 0 and last_event_id(events)}
