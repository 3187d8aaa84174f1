if in_flight(args.id, args.chunk) then conclude(args.id, 'failed', args.problem) end
