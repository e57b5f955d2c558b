--- What the plugin says to the user.
local M = {}

--- Whether our last words were a passing line.
local is_flashing = false
--- Until then, the last message may still be being read.
local fresh_until = 0
local READING_MS = 4000

---@return boolean
function M.is_fresh()
  return vim.uv.now() < fresh_until
end

--- Shows a passing line, cut to fit so that it never waits for Enter.
---@param text string
function M.flash(text)
  local line = vim.fn.strtrans(text)
  local fitting = vim.fn.matchstr(line, ('^.*\\%%<%dv'):format(math.max(vim.v.echospace, 2)))
  vim.api.nvim_echo({ { fitting } }, false, {})
  is_flashing, fresh_until = text ~= '', 0
end

--- Wipes the passing line, but never a message that has taken its place.
function M.end_flash()
  if is_flashing then
    M.flash('')
  end
end

---@param text string
---@param level integer
local function notify(text, level)
  is_flashing, fresh_until = false, vim.uv.now() + READING_MS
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
