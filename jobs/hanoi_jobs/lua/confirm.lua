-- Whether the job is here. It always writes, since a WAIT covers only its own connection's writes.
if not checked_status(args.id) then return nil end
touch(args.id, true)
return true
