-- Extend a lease and note its progress, or give the chunk up to another lane.
local id, chunk = args.id, args.chunk
-- A lapsed lease can be taken back, as long as no other worker has claimed the chunk.
local holder = get(id, 'holder:' .. chunk)
if not lane_in_flight(id, chunk) or (holder and holder ~= args.holder) then return nil end
if args.move_to then
  give_up(id, chunk, args.move_to)
  return true
end
redis.call('HSET', record_key(id), 'holder:' .. chunk, args.holder)
review_in(id, chunk, args.lease)
-- Only a job of one chunk shows that chunk's progress.
if layout_of(id) == 'single' then
  if args.done > number(id, 'done') then
    local total = math.max(number(id, 'total'), args.done + 1)
    redis.call('HSET', record_key(id), 'done', args.done, 'total', total)
  end
  redis.call('HSET', record_key(id), 'ends_at', args.ms_left and digits(now + args.ms_left) or '')
end
touch(id)
return true
