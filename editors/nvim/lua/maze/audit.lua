--- The common wrong solutions that pass a file, as a list to pick from.
local client = require('maze.client')
local message = require('maze.message')

local M = {}

---@class maze.Audit
---@field title string
---@field mistakes { name: string, summary: string, status: 'missed'|'undecided'|'caught', slow: boolean }[]
---@field summary string
---@field notes string

---@param buf integer
---@param audit maze.Audit
local function offer(buf, audit)
  local choices = { { label = 'Add cases that reject all of these' } }
  for _, mistake in ipairs(audit.mistakes) do
    if mistake.status ~= 'caught' and not mistake.slow then
      table.insert(choices, { label = mistake.summary, names = { mistake.name } })
    end
  end
  if #choices == 1 then
    message.info(audit.summary .. ' ' .. audit.notes)
    return
  end
  vim.ui.select(choices, {
    prompt = ('%s Pick one to add a case that rejects it. %s'):format(audit.summary, audit.notes),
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
