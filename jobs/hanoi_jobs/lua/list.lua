-- A window of the caller's jobs, the newest first, and how many there are.
local index, rows = list_key(args.caller, args.status), {}
if args.count > 0 then
  local last = args.offset + args.count - 1
  for _, id in ipairs(redis.call('ZRANGE', index, args.offset, last, 'REV')) do
    if checked_status(id) then table.insert(rows, view(id)) end
  end
end
return {redis.call('ZCARD', index), rows}
