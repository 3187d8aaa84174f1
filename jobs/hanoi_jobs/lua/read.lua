-- The caller's job, or one of its stored chunks.
if not status_if_callers(args.id) then return nil end
touch(args.id)
if args.chunk then return redis.call('HGET', data_key(args.id), 'out:' .. args.chunk) end
return view(args.id)
