if not open_own(args.id) then return nil end
touch(args.id)
if args.chunk then return redis.call('HGET', data(args.id), 'out:' .. args.chunk) end
return view(args.id)
