-- Put before every script: what formats 1 and 2 did not store by name, from what they did store.

-- The kind and the tag were the first and the last member of the request.
local function older_kind_and_tag(request)
  return string.match(request, '^{"kind": "([^"]*)"'), string.match(request, ', "tag": (.*)}$') or 'null'
end

local function older_layout(stride) return stride == 0 and 'single' or 'even' end

