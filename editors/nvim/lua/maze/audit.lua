--- The common wrong solutions that pass a file, as a list to pick from.
local client = require('maze.client')
local message = require('maze.message')

local M = {}

---@class maze.Audit
---@field title string
---@field mistakes { name: string, summary: string, status: 'missed'|'undecided'|'caught', slow: boolean }[]
---@field limits? string

---@param buf integer
---@param audit maze.Audit
local function offer(buf, audit)
  local notes = audit.limits or 'The cases reach every limit.'
  local choices = { { label = 'Add cases that reject all of these' } }
  local slow = 0
  for _, mistake in ipairs(audit.mistakes) do
    if mistake.status ~= 'caught' and mistake.slow then
      slow = slow + 1
    elseif mistake.status ~= 'caught' then
      table.insert(choices, { label = mistake.summary, names = { mistake.name } })
    end
  end
  if slow > 0 then
    notes = ('Slow solutions that pass: %d. `maze-lsp gen` makes tests for them. %s'):format(
      slow,
      notes
    )
  end
  if #choices == 1 then
    message.info('The tests reject every common solution that gives wrong answers. ' .. notes)
    return
  end
  vim.ui.select(choices, {
    prompt = ('These wrong solutions pass. Pick one to add a case that rejects it. %s'):format(
      notes
    ),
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
