-- Cancel the caller's job, and remove it if asked.
local status = status_if_callers(args.id)
if not status then return nil end
if is_live(status) then conclude(args.id, 'cancelled') end
local row = view(args.id)
if args.remove then drop(args.id) end
return row
