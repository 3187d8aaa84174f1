local id, chunk = args.id, args.chunk
-- A lapsed lease can be taken back, as long as no other worker has claimed the chunk.
if not in_flight(id, chunk) or (get(id, 'holder:' .. chunk) or args.holder) ~= args.holder then
  return nil
end
if args.move_to then
  redis.call('HINCRBY', job(id), 'tries:' .. chunk, -1)
  hold_back(id, chunk, args.move_to)
  return true
end
redis.call('HSET', job(id), 'holder:' .. chunk, args.holder)
review_in(id, chunk, args.lease)
if number(id, 'stride') == 0 and args.done > number(id, 'done') then
  redis.call('HSET', job(id), 'done', args.done, 'total', math.max(number(id, 'total'), args.done + 1))
end
touch(id)
return true
