-- The time, and the caller's events after a cursor. As a script, it is refused by a stale replica.
return {now, redis.call('XRANGE', key('events:' .. args.caller), '(' .. args.after, '+', 'COUNT', args.count)}
