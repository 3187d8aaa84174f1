-- Fail the job, if the chunk is still wanted.
if lane_in_flight(args.id, args.chunk) then conclude(args.id, 'failed', args.problem) end
