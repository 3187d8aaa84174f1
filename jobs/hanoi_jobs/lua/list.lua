-- A window of the caller's jobs, the newest first, and how many there are; or those that `ids` names.
local index, ids, rows = list_key(args.caller, args.status), args.ids or {}, {}
if not args.ids and args.count > 0 then
  ids = redis.call('ZRANGE', index, args.offset, args.offset + args.count - 1, 'REV')
end
for _, id in ipairs(ids) do
  if checked_status(id) then table.insert(rows, view(id)) end
end
return {redis.call('ZCARD', index), rows}
