--- The known mistakes that a file misses, as a list to pick from.
local client = require('maze.client')
local message = require('maze.message')

local M = {}

---@class maze.Audit
---@field title string
---@field mistakes { name: string, summary: string, status: 'missed'|'undecided'|'caught' }[]
---@field limits? string

---@param buf integer
---@param audit maze.Audit
local function offer(buf, audit)
  local limits = audit.limits or 'Every limit is reached.'
  local choices = { { label = 'Add cases that catch all of these' } }
  for _, mistake in ipairs(audit.mistakes) do
    if mistake.status ~= 'caught' then
      table.insert(choices, { label = mistake.summary, names = { mistake.name } })
    end
  end
  if #choices == 1 then
    message.info('No known mistake slips through. ' .. limits)
    return
  end
  vim.ui.select(choices, {
    prompt = ('These wrong solutions pass this file. Pick one to catch it. %s'):format(limits),
    kind = 'maze.audit',
    format_item = function(choice)
      return choice.label
    end,
  }, function(choice)
    if choice then
      client.execute(buf, 'maze-lsp.catchMistakes', { choice.names })
    end
  end)
end

---@param buf integer
function M.show(buf)
  client.request(
    buf,
    'maze/audit',
    {},
    client.or_warn(function(audit)
      offer(buf, audit)
    end)
  )
end

return M
