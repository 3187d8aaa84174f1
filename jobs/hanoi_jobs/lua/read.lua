-- The caller's job, or some of its stored data.
if not (args.by_worker and checked_status(args.id) or status_if_callers(args.id)) then return nil end
touch(args.id)
if not args.names then return view(args.id) end
local found = {}
for index, name in ipairs(args.names) do found[index] = redis.call('HGET', data_key(args.id), name) end
return found
