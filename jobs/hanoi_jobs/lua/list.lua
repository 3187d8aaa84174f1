local index, rows = list(args.caller, args.status), {}
if args.count > 0 then
  for _, id in ipairs(redis.call('ZRANGE', index, args.offset, args.offset + args.count - 1, 'REV')) do
    if open(id) then table.insert(rows, view(id)) end
  end
end
return {redis.call('ZCARD', index), rows}
