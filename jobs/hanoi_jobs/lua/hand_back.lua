-- Queue again the chunks that a stopped worker held. Its attempts at them do not count.
local handed_back = 0
for _, task in ipairs(redis.call('ZRANGE', key('tasks'), 0, -1)) do
  local id, chunk, lane = parse_task(task)
  local holder = lane and get(id, 'holder:' .. chunk)
  if holder and string.match(holder, '^(.*) ') == args.worker_name then
    give_up(id, chunk, lane)
    handed_back = handed_back + 1
  end
end
return handed_back
