-- Add a job from a backup, unless the store has it in as good a state. No other job is dropped.
-- The blobs are `record_blobs` names and values of the record, and then those of the data.
local id = args.id
local present = checked_status(id)
if present and (is_live(present) or present == 'succeeded' or args.status ~= 'succeeded') then
  return 'present'
end
local stored = tonumber(redis.call('HGET', key('totals'), 'bytes') or 0) - (ledger_entry(id) or 0)
if stored + args.bytes > args.capacity then return 'store-full' end

drop(id)
for place = 2, #ARGV, 2 do
  local hash = place <= args.record_blobs and record_key(id) or data_key(id)
  redis.call('HSET', hash, ARGV[place], ARGV[place + 1])
end
record_usage(id, args.bytes, args.status)
note_unreplicated()
touch(id, true)
if args.lacks_its_event then record_event(id, args.status) end
for chunk, lane in pairs(is_live(args.status) and chunks_in_flight(id) or {}) do
  release_chunk(id, chunk)
  hold_back(id, chunk, lane)
end
return 'restored'
