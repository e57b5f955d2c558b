--- The counts of each buffer's cases, from `maze/status`.
local M = {}

---@class maze.Status
---@field uri string
---@field yes integer
---@field no integer
---@field invalid integer
---@field unknown integer
---@field solving integer

---@param status maze.Status
---@return string
local function describe(status)
  local parts = { status.yes .. ' YES', status.no .. ' NO' }
  if status.invalid > 0 then
    table.insert(parts, status.invalid .. ' INVALID')
  end
  if status.unknown > 0 then
    table.insert(parts, status.unknown .. ' UNKNOWN')
  end
  if status.solving > 0 then
    table.insert(parts, 'solving ' .. status.solving)
  end
  return table.concat(parts, ' · ')
end

---@param buf integer
---@param status? maze.Status
function M.set(buf, status)
  vim.b[buf]._maze_status = status and describe(status)
  vim.cmd.redrawstatus({ bang = true })
end

---@param buf integer
---@return string
function M.text(buf)
  return vim.b[buf]._maze_status or ''
end

return M
