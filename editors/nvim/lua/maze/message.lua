--- What the plugin says to the user.
local text_width = require('maze.text_width')

local M = {}

--- Whether our last message was a flash: a temporary line that stays out of the message history.
local is_flashing = false
--- The time up to which the user may still be reading our last message.
local reading_until = 0
--- Long enough to read a line or two before progress takes their place.
local READING_MS = 4000

---@return boolean
function M.is_being_read()
  return vim.uv.now() < reading_until
end

--- Shows a temporary line, cut to fit so that it never waits for Enter.
---@param text string
function M.flash(text)
  local line = text_width.cut(vim.fn.strtrans(text), vim.v.echospace)
  vim.api.nvim_echo({ { line } }, false, {})
  is_flashing = text ~= ''
  reading_until = 0
end

--- Clears the temporary line, but never a message that has taken its place.
function M.end_flash()
  if is_flashing then
    M.flash('')
  end
end

---@param text string
---@param level integer
local function notify(text, level)
  is_flashing = false
  reading_until = vim.uv.now() + READING_MS
  -- Without a redraw, a message that follows another waits for Enter.
  vim.cmd.redraw()
  vim.notify(text, level, { title = 'maze-lsp' })
end

---@param text string
function M.info(text)
  notify(text, vim.log.levels.INFO)
end

--- Never of level ERROR, which inside an autocommand becomes a stack trace.
---@param text string
function M.warn(text)
  notify(text, vim.log.levels.WARN)
end

return M
